package dev.punctual.spark;

import dev.punctual.input.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

/**
 * How a query with a deadline ended. Its {@code toString} is the line that is logged.
 *
 * @param query Spark's number for it, and its description or call site
 * @param cause present just if it counts as a miss: it finished late, or Punctual cancelled or
 *     refused it on account of its deadline
 * @param explanation the evidence for the cause; empty without one
 */
public record Outcome(
    String query,
    Verdict verdict,
    Instant start,
    Instant end,
    Instant deadline,
    Optional<Cause> cause,
    String explanation) {
  /** Only a query that succeeded can have met its deadline. */
  public enum Verdict {
    MET,
    MISSED,
    FAILED,
    CANCELLED,

    /** It could not have met its deadline, and the operator has such queries refused. */
    REFUSED
  }

  /** Why a query missed its deadline: the impossible, or else what cost it most time. */
  public enum Cause {
    /** It waited for slots. */
    QUEUE,
    /** None of its tasks ran or waited, as the driver planned, broadcast or committed. */
    DRIVER,
    /** A stage waited for its longest task. */
    SKEW,
    /** Tasks failed, were killed, or were lost with their executors. */
    RETRIES,
    /** Its work alone, on all slots, needs more time than it was given. */
    IMPOSSIBLE,
    /** Spark dropped events, or it had too many tasks to keep. */
    UNKNOWN;

    /** As in log lines and the names of metrics. */
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The time that was left at its end; negative if the deadline had passed. */
  public Duration margin() {
    return Duration.between(end, deadline);
  }

  @Override
  public String toString() {
    String margin = Durations.format(margin());
    String side = margin().isNegative() ? " after" : " before";
    String ending =
        switch (verdict) {
          case MET -> "met its deadline with " + margin + " to spare";
          case MISSED -> "missed its deadline by " + margin;
          case FAILED -> "failed " + margin + side + " its deadline";
          case REFUSED -> "was refused " + margin + side + " its deadline";
          case CANCELLED -> "was cancelled " + margin + side + " its deadline";
        };
    return "%s %s, having run for %s%s"
        .formatted(
            query,
            ending,
            Durations.format(Duration.between(start, end)),
            cause
                .map(found -> ". Cause: %s (%s)".formatted(found.label(), explanation))
                .orElse(""));
  }
}
