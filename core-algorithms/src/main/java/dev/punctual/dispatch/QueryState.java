package dev.punctual.dispatch;

import java.util.List;

/**
 * An unfinished query as a policy sees it.
 *
 * @param deadline infinite if it has none
 * @param importance what meeting its deadline is worth, beside others; 1 is usual
 * @param lastProgress when it arrived or a stage of it last finished
 * @param stages the unfinished stages, parents first
 * @param microBatch whether it is part of a stream, whose next batch cannot start before its end
 */
public record QueryState(
    long id,
    double deadline,
    double importance,
    double lastProgress,
    List<StageState> stages,
    boolean microBatch) {
  public QueryState {
    stages = List.copyOf(stages);
  }

  /** A query that is no part of a stream. */
  public QueryState(
      long id, double deadline, double importance, double lastProgress, List<StageState> stages) {
    this(id, deadline, importance, lastProgress, stages, false);
  }

  /** A query of the usual importance. */
  public QueryState(long id, double deadline, double lastProgress, List<StageState> stages) {
    this(id, deadline, 1, lastProgress, stages);
  }

  public QueryState withDeadline(double time) {
    return new QueryState(id, time, importance, lastProgress, stages, microBatch);
  }

  /** Whether the cost of some stage is backed by no measurement. */
  public boolean hasGuesses() {
    return stages.stream().anyMatch(stage -> stage.work().isGuess());
  }

  public boolean hasDeadline() {
    return deadline < Double.POSITIVE_INFINITY;
  }
}
