package dev.punctual.spark.backend;

import dev.punctual.spark.config.Settings;
import dev.punctual.spark.extract.Ending;
import dev.punctual.spark.extract.Event;
import dev.punctual.spark.extract.Origin;
import dev.punctual.spark.extract.PlanNode;
import dev.punctual.spark.hint.Marks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.SparkPlanInfo;
import org.apache.spark.sql.execution.metric.SQLMetricInfo;
import org.apache.spark.sql.execution.ui.SparkListenerSQLAdaptiveExecutionUpdate;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart;
import scala.Option;

/** Translates Spark SQL's events. It is loaded only once there are some, as SQL may be absent. */
final class SqlEvents {
  /** Whatever lies deeper in a plan is not predicted, and is planned when Spark submits it. */
  private static final int DEEPEST_PLAN = 500;

  private SqlEvents() {}

  static Optional<Event> translate(SparkListenerEvent event) {
    if (event instanceof SparkListenerSQLExecutionStart start) {
      Option<Object> root = start.rootExecutionId();
      Option<String> deadline = start.modifiedConfigs().get(Settings.DEADLINE);
      Origin origin =
          Origin.ofExecution(
              start.executionId(),
              root.isDefined() ? ((Number) root.get()).longValue() : start.executionId(),
              deadline.isDefined() ? deadline.get() : null,
              Portable.list(start, "jobTags", String.class));
      return Optional.of(
          new Event.ExecutionStarted(
              origin,
              start.time(),
              String.valueOf(start.description()),
              plan(start.sparkPlanInfo(), 0)));
    }
    if (event instanceof SparkListenerSQLAdaptiveExecutionUpdate update) {
      return Optional.of(
          new Event.PlanChanged(update.executionId(), plan(update.sparkPlanInfo(), 0)));
    }
    if (event instanceof SparkListenerSQLExecutionEnd end) {
      Option<Throwable> failure = end.executionFailure();
      Ending ending = failure.isDefined() ? CoreEvents.ending(failure.get()) : Ending.SUCCEEDED;
      return Optional.of(new Event.ExecutionEnded(end.executionId(), end.time(), ending));
    }
    return Optional.empty();
  }

  static boolean isRunning(long execution) {
    return SQLExecution.getQueryExecution(execution) != null;
  }

  /** The deadlines in the hints of a running execution. */
  static Optional<List<String>> hints(long execution) {
    return Optional.ofNullable(Marks.exist() ? SQLExecution.getQueryExecution(execution) : null)
        .map(running -> Marks.in(running.analyzed()));
  }

  private static PlanNode plan(SparkPlanInfo info, int depth) {
    List<SparkPlanInfo> children =
        depth < DEEPEST_PLAN ? Portable.list(info, "children", SparkPlanInfo.class) : List.of();
    List<PlanNode> nodes = new ArrayList<>();
    for (SparkPlanInfo child : children) {
      nodes.add(plan(child, depth + 1));
    }
    List<Long> metrics =
        Portable.list(info, "metrics", SQLMetricInfo.class).stream()
            .map(SQLMetricInfo::accumulatorId)
            .toList();
    return new PlanNode(info.nodeName(), info.simpleString(), metrics, nodes);
  }
}
