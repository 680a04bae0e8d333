package dev.punctual.spark.journal;

import dev.punctual.explain.Breakdown;
import dev.punctual.input.Durations;
import dev.punctual.report.Text;
import dev.punctual.spark.Outcome.Cause;
import dev.punctual.spark.Outcome.Verdict;
import dev.punctual.spark.config.Setting;
import dev.punctual.spark.journal.QueryReport.Detail;
import dev.punctual.spark.journal.QueryReport.Effort;
import dev.punctual.spark.journal.QueryReport.Prospect;
import dev.punctual.spark.journal.QueryReport.Speed;
import dev.punctual.spark.journal.QueryReport.Stage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Why a query missed its deadline, in words.
 *
 * @param finding the evidence, as a clause that starts in lower case
 * @param advice what would have helped, as sentences
 */
public record Diagnosis(Cause cause, String finding, List<String> advice) {

  /**
   * Chooses the cause of a miss. Only the wait before the deadline counts, since a query that is
   * late already is made to wait for others.
   */
  public static Cause causeOf(QueryReport query, double secondsQueuedInTime) {
    Breakdown seconds = query.seconds();
    Prospect forecast = query.forecast();
    if (query.allowed() <= 0) {
      return Cause.IMPOSSIBLE;
    }
    if (query.verdict() == Verdict.REFUSED && forecast != null) {
      boolean fitsAlone = forecast.expected() - forecast.waiting() <= query.allowed();
      return fitsAlone ? Cause.QUEUE : Cause.IMPOSSIBLE;
    }
    if (seconds == null) {
      return Cause.UNKNOWN;
    }
    // The rest of a cancelled query's work is unknown, so it is enough that work took most time.
    double limit = query.allowed() / (query.verdict() == Verdict.CANCELLED ? 2e3 : 1e3);
    if (seconds.work() > limit) {
      return Cause.IMPOSSIBLE;
    }
    return Stream.of(Cause.DRIVER, Cause.QUEUE, Cause.SKEW, Cause.RETRIES)
        .max(
            Comparator.comparingDouble(
                cause -> cause == Cause.QUEUE ? secondsQueuedInTime : cost(cause, seconds)))
        .orElseThrow();
  }

  /** Empty unless the query counts as a miss. */
  public static Optional<Diagnosis> of(QueryReport query) {
    return Optional.ofNullable(query.cause()).map(cause -> explain(query, cause));
  }

  private static Diagnosis explain(QueryReport query, Cause cause) {
    Detail detail = query.detail();
    Breakdown seconds = query.seconds();
    Prospect forecast = query.forecast();
    if (query.allowed() <= 0) {
      return new Diagnosis(
          cause,
          "its deadline had passed when it began",
          List.of("An earlier start, or a deadline that is a duration and not an instant."));
    }
    if (query.verdict() == Verdict.REFUSED && forecast != null) {
      return new Diagnosis(
          cause,
          "it was expected to take %s, with %s of waiting for slots"
              .formatted(time(forecast.expected()), time(forecast.waiting())),
          List.of("A deadline of %s or more.".formatted(time(forecast.latest()))));
    }
    if (detail == null || seconds == null) {
      return new Diagnosis(cause, "some of its tasks were not recorded", List.of());
    }
    String cost = time(millis(cost(cause, seconds)));
    Diagnosis diagnosis =
        switch (cause) {
          case QUEUE -> queue(cost);
          case DRIVER -> driver(cost);
          case SKEW -> skew(cost, detail);
          case RETRIES -> retries(cost, detail);
          case IMPOSSIBLE, UNKNOWN -> impossible(query, detail, seconds);
        };
    return query.verdict() == Verdict.MISSED && diagnosis.cause != Cause.IMPOSSIBLE
        ? diagnosis.with(query.margin() + millis(cost(cause, seconds)))
        : diagnosis;
  }

  private Diagnosis with(long marginWithoutIt) {
    List<String> all = new ArrayList<>(advice);
    all.add(
        (marginWithoutIt >= 0
                ? "Without that loss, it would have finished about %s early."
                : "That alone would not have been enough: it would still have been about %s late.")
            .formatted(time(marginWithoutIt)));
    return new Diagnosis(cause, finding, all);
  }

  private static Diagnosis queue(String cost) {
    return new Diagnosis(
        Cause.QUEUE,
        "it waited " + cost + " for slots",
        List.of(
            "If long tasks held the slots: %s or %s.".formatted(Setting.RESERVE, Setting.PREEMPT),
            "If other deadlines came first: a higher %s, or more executors."
                .formatted(Setting.IMPORTANCE)));
  }

  private static Diagnosis driver(String cost) {
    return new Diagnosis(
        Cause.DRIVER,
        "for " + cost + " none of its tasks ran or waited",
        List.of(
            "Less for the driver to do: it plans, generates code, lists files, builds broadcasts"
                + " and commits output. All that is slowest on a first run."));
  }

  private static Diagnosis skew(String cost, Detail detail) {
    Optional<Stage> worst =
        detail.stages().stream().max(Comparator.comparingLong(Diagnosis::unevenness));
    Effort effort = worst.map(Stage::actual).orElse(null);
    if (effort == null) {
      return new Diagnosis(Cause.SKEW, "uneven tasks cost " + cost, List.of());
    }
    Integer id = worst.orElseThrow().id();
    Optional<Speed> slow =
        detail.executors().stream()
            .filter(speed -> speed.executor().equals(effort.longestOn()) && speed.speed() < 1)
            .findFirst();
    return new Diagnosis(
        Cause.SKEW,
        "uneven tasks cost %s; in stage %d the longest took %s and the average %s"
            .formatted(cost, id, time(effort.longestTask()), time(effort.meanTask())),
        List.of(
            slow.map(
                    speed ->
                        "Replacing executor %s, which ran that task at speed %s, or spark.speculation."
                            .formatted(speed.executor(), Text.number(speed.speed())))
                .orElse(
                    "More even partitions in stage %d: more of them, a salted key, or a lower threshold for adaptive skew joins."
                        .formatted(id))));
  }

  private static Diagnosis retries(String cost, Detail detail) {
    int wasted = efforts(detail).mapToInt(Effort::wasted).sum();
    return new Diagnosis(
        Cause.RETRIES,
        "%s cost %s".formatted(Text.count(wasted, "wasted task attempt"), cost),
        List.of("Curing what made tasks fail or be killed. Their stages' pages give the errors."));
  }

  private static Diagnosis impossible(QueryReport query, Detail detail, Breakdown seconds) {
    String finding =
        "its work alone %s %s on %s, and %s was allowed"
            .formatted(
                query.verdict() == Verdict.MISSED ? "needs" : "had already taken",
                time(millis(seconds.work())),
                Text.count(detail.slots(), "slot"),
                time(query.allowed()));
    if (query.verdict() != Verdict.MISSED) {
      return new Diagnosis(Cause.IMPOSSIBLE, finding, List.of("A later deadline, or more slots."));
    }
    long alone = query.elapsed() - millis(seconds.queue());
    double room = query.allowed() - (alone - 1e3 * seconds.work());
    double scale = 1e3 * seconds.work() / Math.max(1, evenWork(detail, detail.slots()));
    int widest = detail.stages().stream().mapToInt(Stage::tasks).max().orElse(1);
    // Slots grow by a tenth at a time, which is as exact as this model deserves.
    String slots =
        IntStream.iterate(
                detail.slots() + 1,
                count -> count <= 1.1 * widest + 1,
                count -> count + 1 + count / 10)
            .filter(count -> scale * evenWork(detail, count) <= room)
            .mapToObj(count -> "Or about %d slots in place of %d.".formatted(count, detail.slots()))
            .findFirst()
            .orElse("More slots would not have been enough with these stages and tasks.");
    return new Diagnosis(
        Cause.IMPOSSIBLE,
        finding,
        List.of(
            "A deadline of %s or more, which is its time without any wait.".formatted(time(alone)),
            slots));
  }

  /** The time of all stages, one after another, in waves of equal tasks. */
  private static double evenWork(Detail detail, int slots) {
    double millis = 0;
    for (Stage stage : detail.stages()) {
      Effort effort = stage.actual();
      millis +=
          effort == null
              ? 0
              : Math.ceil((double) stage.tasks() / slots) * (double) effort.meanTask();
    }
    return millis;
  }

  private static long unevenness(Stage stage) {
    Effort effort = stage.actual();
    return effort == null ? -1 : effort.longestTask() - effort.meanTask();
  }

  private static Stream<Effort> efforts(Detail detail) {
    return detail.stages().stream().map(Stage::actual).filter(Objects::nonNull);
  }

  private static double cost(Cause cause, Breakdown seconds) {
    return switch (cause) {
      case QUEUE -> seconds.queue();
      case DRIVER -> seconds.driver();
      case SKEW -> seconds.skew();
      case RETRIES -> seconds.retries();
      case IMPOSSIBLE, UNKNOWN -> seconds.work();
    };
  }

  private static long millis(double seconds) {
    return Math.round(1e3 * seconds);
  }

  private static String time(long millis) {
    return Durations.format(Duration.ofMillis(millis));
  }
}
