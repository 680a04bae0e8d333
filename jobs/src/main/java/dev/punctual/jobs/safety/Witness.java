package dev.punctual.jobs.safety;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.ExceptionFailure;
import org.apache.spark.FetchFailed;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorExcludedForStage;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;

/** Notes what Spark reports during a run, as proof that its fault took place. */
final class Witness extends SparkListener {
  enum Sight {
    FAILED_TASK,
    FETCH_FAILURE,
    STAGE_RETRY,
    SPECULATIVE_COPY,
    EXCLUSION,
    EXECUTOR_LOSS
  }

  private final Set<Sight> seen = ConcurrentHashMap.newKeySet();

  boolean saw(Sight sight) {
    return seen.contains(sight);
  }

  @Override
  public void onStageSubmitted(SparkListenerStageSubmitted stage) {
    note(Sight.STAGE_RETRY, stage.stageInfo().attemptNumber() > 0);
  }

  @Override
  public void onTaskStart(SparkListenerTaskStart task) {
    note(Sight.SPECULATIVE_COPY, task.taskInfo().speculative());
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd task) {
    note(Sight.FAILED_TASK, task.reason() instanceof ExceptionFailure);
    note(Sight.FETCH_FAILURE, task.reason() instanceof FetchFailed);
  }

  @Override
  public void onExecutorExcludedForStage(SparkListenerExecutorExcludedForStage exclusion) {
    seen.add(Sight.EXCLUSION);
  }

  @Override
  public void onExecutorRemoved(SparkListenerExecutorRemoved executor) {
    seen.add(Sight.EXECUTOR_LOSS);
  }

  private void note(Sight sight, boolean happened) {
    if (happened) {
      seen.add(sight);
    }
  }
}
