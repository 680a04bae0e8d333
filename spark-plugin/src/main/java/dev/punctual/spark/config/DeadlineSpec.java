package dev.punctual.spark.config;

import dev.punctual.input.BadInputException;
import dev.punctual.input.Durations;
import dev.punctual.report.Text;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Pattern;

/** A deadline as a user gives it. Its {@code toString} is a form that {@link #parse} reads. */
public sealed interface DeadlineSpec {
  String INSTANT_EXAMPLE = "2030-06-01T06:00:00+02:00";
  String ACCEPTED_FORMS =
      "Give a duration such as %s, or an instant with its offset such as %s"
          .formatted(Durations.EXAMPLES, INSTANT_EXAMPLE);

  /** When something that began at {@code start} is due. */
  Instant dueFor(Instant start);

  /** Counted from the start of each query. */
  record After(Duration duration) implements DeadlineSpec {
    public After {
      if (duration.compareTo(Duration.ofMillis(1)) < 0 || duration.toDays() > 3650) {
        throw new BadInputException(
            "A deadline of %s is not between 1ms and ten years. %s"
                .formatted(duration.isZero() ? "0" : duration, ACCEPTED_FORMS));
      }
    }

    @Override
    public Instant dueFor(Instant start) {
      return start.plus(duration);
    }

    @Override
    public String toString() {
      return Durations.format(duration);
    }
  }

  /** The same for every query. */
  record At(Instant instant) implements DeadlineSpec {
    private static final Pattern CLOCK_TIME =
        Pattern.compile("(?i)\\d:\\d\\d|\\d ?[ap]m\\b|\\d{4}-\\d\\d-\\d\\d");
    private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59Z");

    public At {
      if (instant.isBefore(Instant.EPOCH) || instant.isAfter(LATEST)) {
        throw new BadInputException(
            "A deadline at %s is not in the years 1970 to 9999. %s"
                .formatted(instant, ACCEPTED_FORMS));
      }
    }

    private static At parse(String text) {
      try {
        return new At(ZonedDateTime.parse(text.replaceFirst(" (?=\\d)", "T")).toInstant());
      } catch (DateTimeParseException e) {
        String fault =
            CLOCK_TIME.matcher(text).find()
                ? "is ambiguous: a time needs a valid date and its offset from UTC"
                : "is not a deadline";
        throw new BadInputException(
            "'%s' %s. %s".formatted(Text.shortened(text, 80), fault, ACCEPTED_FORMS), e);
      }
    }

    @Override
    public Instant dueFor(Instant start) {
      return instant;
    }

    @Override
    public String toString() {
      return instant.toString();
    }
  }

  /** Reads a duration or an instant, or throws {@link BadInputException}. */
  static DeadlineSpec parse(String text) {
    String bare = Setting.unquoted(text);
    return Durations.tryParse(bare).<DeadlineSpec>map(After::new).orElseGet(() -> At.parse(bare));
  }

  /** Like {@link #parse}, for a setting: nothing or {@code none} means no deadline. */
  static Optional<DeadlineSpec> parseSetting(String text) {
    String bare = Setting.unquoted(text);
    return bare.isEmpty() || bare.equalsIgnoreCase("none")
        ? Optional.empty()
        : Optional.of(parse(bare));
  }
}
