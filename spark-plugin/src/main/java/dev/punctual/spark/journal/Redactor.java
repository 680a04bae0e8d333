package dev.punctual.spark.journal;

import dev.punctual.spark.eventlog.Secrets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a query's description fit to show: short, and without what Spark's settings hide. */
public final class Redactor {
  /** As Spark writes it. */
  private static final String HIDDEN = "*********(redacted)";

  private final List<Pattern> values;
  private final Optional<Pattern> keys;

  /** Takes Spark's settings, which give null where they have no value. */
  public Redactor(Function<String, @Nullable String> settings) {
    values =
        Stream.of("spark.redaction.string.regex", "spark.sql.redaction.string.regex")
            .map(settings)
            .filter(Objects::nonNull)
            .distinct()
            .map(Pattern::compile)
            .toList();
    keys = Optional.ofNullable(settings.apply("spark.redaction.regex")).map(Pattern::compile);
  }

  /** It cuts the text last, since a pattern may not match half of a secret. */
  public String redact(String description) {
    String text = description;
    for (Pattern value : values) {
      text = value.matcher(text).replaceAll(Matcher.quoteReplacement(HIDDEN));
    }
    return Secrets.summary(keys.isEmpty() ? text : Secrets.cutAtValueOf(keys.get(), text));
  }
}
