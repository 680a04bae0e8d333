package dev.punctual.spark.backend;

import dev.punctual.spark.extract.Ending;
import dev.punctual.spark.extract.Event;
import dev.punctual.spark.extract.Origin;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.AccumulableInfo;
import org.apache.spark.scheduler.JobFailed;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.scheduler.TaskInfo;
import org.apache.spark.storage.RDDInfo;
import scala.Option;

/** Translates the events of Spark's scheduler. */
final class CoreEvents {
  private static final int MOST_CAUSES = 10;

  private CoreEvents() {}

  static Event jobStarted(SparkListenerJobStart start) {
    Properties properties = Objects.requireNonNullElseGet(start.properties(), Properties::new);
    return new Event.JobStarted(
        start.jobId(),
        Origin.ofJob(start.jobId(), properties::getProperty),
        start.time(),
        Portable.list(start, "stageInfos", StageInfo.class).stream()
            .map(CoreEvents::declared)
            .toList());
  }

  static Event jobEnded(SparkListenerJobEnd end) {
    Ending ending =
        end.jobResult() instanceof JobFailed failed ? ending(failed.exception()) : Ending.SUCCEEDED;
    return new Event.JobEnded(end.jobId(), end.time(), ending);
  }

  static Event stageSubmitted(StageInfo stage) {
    return new Event.StageSubmitted(
        stage.stageId(), stage.attemptNumber(), stage.numTasks(), time(stage.submissionTime()));
  }

  static Event stageCompleted(StageInfo stage) {
    return new Event.StageCompleted(
        stage.stageId(), stage.failureReason().isEmpty(), time(stage.completionTime()));
  }

  static Event taskSucceeded(SparkListenerTaskEnd end, boolean withMetricIds) {
    TaskInfo task = end.taskInfo();
    TaskMetrics metrics = end.taskMetrics();
    List<AccumulableInfo> updates =
        withMetricIds ? Portable.list(task, "accumulables", AccumulableInfo.class) : List.of();
    return new Event.TaskSucceeded(
        end.stageId(),
        end.stageAttemptId(),
        task.index(),
        task.executorId(),
        task.launchTime(),
        task.finishTime(),
        metrics.executorRunTime(),
        metrics.inputMetrics().recordsRead() + metrics.shuffleReadMetrics().recordsRead(),
        updates.stream().map(AccumulableInfo::id).toList());
  }

  static Ending ending(Throwable failure) {
    return Ending.ofError(
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
            .limit(MOST_CAUSES)
            .map(Throwable::toString)
            .collect(Collectors.joining("\n")));
  }

  private static Event.DeclaredStage declared(StageInfo stage) {
    List<RDDInfo> rdds = Portable.list(stage, "rddInfos", RDDInfo.class);
    return new Event.DeclaredStage(
        stage.stageId(),
        stage.name(),
        stage.numTasks(),
        Portable.list(stage, "parentIds", Integer.class),
        stage.shuffleDepId().isDefined(),
        rdds.stream().mapToInt(RDDInfo::id).max().orElse(-1),
        rdds.stream()
            .map(RDDInfo::scope)
            .filter(Option::isDefined)
            .map(scope -> scope.get().name())
            .collect(Collectors.toSet()));
  }

  static long time(Option<Object> time) {
    return time.isDefined() ? (Long) time.get() : System.currentTimeMillis();
  }
}
