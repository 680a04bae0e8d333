package dev.punctual.spark.journal;

import static java.util.Objects.requireNonNull;

import dev.punctual.explain.Breakdown;
import dev.punctual.spark.Forecast;
import dev.punctual.spark.Outcome.Cause;
import dev.punctual.spark.Outcome.Verdict;
import dev.punctual.spark.extract.QueryId;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A query with a deadline, as it ended or as it stands. Times are milliseconds from its start.
 * Event logs hold these records under the names of their components, so none may be renamed.
 *
 * @param description redacted, and on one line
 * @param start in milliseconds since 1970
 * @param allowed the time from its start to its deadline
 * @param verdict none while it runs
 * @param cause only if it counts as a miss
 * @param forecast the latest; none once it has succeeded
 * @param atRiskAfter when it was first more likely to miss its deadline than to meet it
 * @param detail left out of a running query's report unless it is asked for
 */
public record QueryReport(
    QueryId id,
    String description,
    long start,
    long allowed,
    long elapsed,
    @Nullable Verdict verdict,
    @Nullable Cause cause,
    @Nullable Prospect firstForecast,
    @Nullable Prospect forecast,
    @Nullable Long atRiskAfter,
    @Nullable Detail detail) {

  public QueryReport {
    requireNonNull(id.kind());
    requireNonNull(description);
  }

  /** A {@link Forecast} in the query's own time. */
  public record Prospect(
      long earliest, long expected, long latest, double chance, long waiting, boolean partial) {}

  /**
   * What its stages and tasks did.
   *
   * @param seconds none if some of its tasks are unknown
   * @param slots the most that the cluster had meanwhile
   * @param stages parents first; at most {@link #MOST_STAGES}
   * @param executors those that ran its tasks, slowest first; at most {@link #MOST_EXECUTORS}
   */
  public record Detail(
      @Nullable Breakdown seconds,
      int slots,
      int stageCount,
      List<Stage> stages,
      int executorCount,
      List<Speed> executors) {
    public static final int MOST_STAGES = 200;
    public static final int MOST_EXECUTORS = 16;

    public Detail {
      stages = List.copyOf(stages);
      for (int i = 0; i < stages.size(); i++) {
        for (int parent : stages.get(i).parents) {
          Objects.checkIndex(parent, i);
        }
      }
      executors = List.copyOf(executors);
    }
  }

  /**
   * A stage that has run or is expected to.
   *
   * @param id Spark's; none while it is only predicted
   * @param parents positions in {@link Detail#stages}
   * @param planned as in the first forecast that had it
   */
  public record Stage(
      @Nullable Integer id,
      List<Integer> parents,
      int tasks,
      @Nullable Span planned,
      @Nullable Effort actual) {
    public Stage {
      parents = List.copyOf(parents);
    }
  }

  /** A stretch of time. */
  public record Span(long from, long to) {
    public long length() {
      return to - from;
    }
  }

  /**
   * What all attempts at a stage did.
   *
   * @param span from the launch of its first task; of no length if none has started
   * @param waited before that, from when the scheduler had its tasks
   * @param wasted the task attempts that failed, were killed, or did again what had been done
   * @param longestOn the executor of the longest task; empty if none has started
   */
  public record Effort(
      Span span,
      long waited,
      int attempts,
      int wasted,
      long meanTask,
      long longestTask,
      String longestOn) {}

  /** An executor's learned speed, where 1 is usual, and how many of the query's tasks it ran. */
  public record Speed(String executor, double speed, int tasks) {}

  /** The time left until its deadline; negative once that has passed. */
  public long margin() {
    return allowed - elapsed;
  }

  public boolean running() {
    return verdict == null;
  }

  /** Whether it runs, and has passed its deadline or will more likely than not. */
  public boolean atRisk() {
    return running()
        && (margin() < 0 || (forecast != null && forecast.chance < Forecast.AT_RISK_BELOW));
  }

  public @Nullable Breakdown seconds() {
    return detail == null ? null : detail.seconds;
  }

  public List<Stage> stages() {
    return detail == null ? List.of() : detail.stages;
  }

  public QueryReport withDescription(String text) {
    return new QueryReport(
        id,
        text,
        start,
        allowed,
        elapsed,
        verdict,
        cause,
        firstForecast,
        forecast,
        atRiskAfter,
        detail);
  }

  public QueryReport withCause(Cause found) {
    return new QueryReport(
        id,
        description,
        start,
        allowed,
        elapsed,
        verdict,
        found,
        firstForecast,
        forecast,
        atRiskAfter,
        detail);
  }
}
