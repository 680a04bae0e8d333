package dev.punctual.spark.backend;

import dev.punctual.spark.live.TaskLog;
import org.apache.spark.Resubmitted$;
import org.apache.spark.Success$;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.scheduler.TaskInfo;

/** Feeds the {@link TaskLog}. It shares the tracker's queue, so both see events in one order. */
final class TaskListener extends SparkListener {
  private final TaskLog log;

  TaskListener(TaskLog log) {
    this.log = log;
  }

  @Override
  public void onStageSubmitted(SparkListenerStageSubmitted submitted) {
    StageInfo stage = submitted.stageInfo();
    if (log.watches(stage.stageId())) {
      log.submitted(
          stage.stageId(),
          stage.attemptNumber(),
          stage.numTasks(),
          CoreEvents.time(stage.submissionTime()));
    }
  }

  @Override
  public void onStageCompleted(SparkListenerStageCompleted completed) {
    StageInfo stage = completed.stageInfo();
    if (log.watches(stage.stageId())) {
      log.completed(
          stage.stageId(),
          stage.attemptNumber(),
          stage.failureReason().isEmpty(),
          CoreEvents.time(stage.completionTime()));
    }
  }

  @Override
  public void onTaskStart(SparkListenerTaskStart start) {
    if (log.watches(start.stageId())) {
      TaskInfo task = start.taskInfo();
      log.started(
          start.stageId(),
          start.stageAttemptId(),
          task.taskId(),
          new TaskLog.Task(
              task.partitionId(), task.executorId(), task.launchTime(), 0, false, 0, 0));
    }
  }

  /** A resubmission only repeats an earlier success, whose output was lost. */
  @Override
  public void onTaskEnd(SparkListenerTaskEnd end) {
    if (log.watches(end.stageId()) && end.reason() != Resubmitted$.MODULE$) {
      TaskInfo task = end.taskInfo();
      TaskMetrics metrics = end.taskMetrics();
      log.ended(
          end.stageId(),
          end.stageAttemptId(),
          task.taskId(),
          new TaskLog.Task(
              task.partitionId(),
              task.executorId(),
              task.launchTime(),
              task.finishTime(),
              end.reason() == Success$.MODULE$,
              metrics == null ? 0 : metrics.jvmGCTime(),
              metrics == null ? 0 : metrics.shuffleReadMetrics().fetchWaitTime()));
    }
  }
}
