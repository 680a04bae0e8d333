package dev.punctual.spark;

import dev.punctual.input.Durations;
import java.time.Duration;
import java.time.Instant;

/**
 * When a running query with a deadline, or the whole application, is expected to finish.
 *
 * @param query as in its {@link Outcome}
 * @param earliest with {@code latest}, a range that holds the true finish about nine times in ten
 * @param chance of meeting the deadline, from 0 to 1
 * @param waiting the part of its remaining time that it will spend behind other work
 * @param partial whether the cost of some stage is a mere guess, as on a query's first run
 */
public record Forecast(
    String query,
    Instant deadline,
    Instant earliest,
    Instant expected,
    Instant latest,
    double chance,
    Duration waiting,
    boolean partial) {

  public static final double AT_RISK_BELOW = 0.5;

  /** Whether it is more likely to miss its deadline than to meet it. */
  public boolean atRisk() {
    return chance < AT_RISK_BELOW;
  }

  @Override
  public String toString() {
    Duration margin = Duration.between(expected, deadline);
    // The expected time allows for error and the wait does not, so half of the lateness will do.
    boolean queued = waiting.multipliedBy(2).compareTo(margin.abs()) > 0;
    String cause =
        queued
            ? "; it waits " + Durations.format(waiting) + " for slots that other work has"
            : "; its own work needs more time than is left";
    return "%s has a %d%% chance of meeting its deadline, and should finish %s %s%s%s"
        .formatted(
            query,
            Math.round(100 * chance),
            Durations.format(margin),
            margin.isNegative() ? "late" : "early",
            margin.isNegative() ? cause : "",
            partial ? " (a partial forecast: some of its stages have never run)" : "");
  }
}
