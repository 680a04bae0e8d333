package dev.punctual.spark.live;

import dev.punctual.dispatch.OpenStage;
import dev.punctual.estimate.TaskSizes;
import java.util.function.Supplier;

/** One attempt of a stage, as the backend hands it to the {@link PlanningLoop}. */
public final class Submission {
  final int sparkStage;
  final OpenStage stage;
  private final Supplier<TaskSizes> measure;
  private volatile boolean over;

  /** {@code measure} may be slow, and is never called under the scheduler's lock. */
  public Submission(int sparkStage, OpenStage stage, Supplier<TaskSizes> measure) {
    this.sparkStage = sparkStage;
    this.stage = stage;
    this.measure = measure;
  }

  /** The dispatcher's id for an attempt at a stage. */
  public static long taskSet(int stage, int attempt) {
    return (long) stage << 32 | attempt;
  }

  public OpenStage stage() {
    return stage;
  }

  /** Says that it will launch no more tasks. */
  public void markOver() {
    over = true;
  }

  boolean isOver() {
    return over;
  }

  TaskSizes measure() {
    return measure.get();
  }
}
