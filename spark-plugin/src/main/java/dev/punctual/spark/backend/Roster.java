package dev.punctual.spark.backend;

import dev.punctual.dispatch.Dispatcher;
import dev.punctual.dispatch.Executor;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.apache.spark.SparkConf;
import org.apache.spark.resource.ResourceProfile;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.cluster.CoarseGrainedSchedulerBackend;
import org.apache.spark.scheduler.cluster.ExecutorData;
import org.apache.spark.scheduler.local.LocalSchedulerBackend;
import scala.Option;

/**
 * Keeps the dispatcher's executors equal to those that Spark offers slots on. It asks Spark's
 * backend and not the listener bus, whose events lag. Call it under the scheduler's lock.
 */
final class Roster {
  /** The name under which Scala exposes the backend's private map of executors. */
  private static final String EXECUTOR_DATA =
      CoarseGrainedSchedulerBackend.class.getName().replace('.', '$') + "$$executorDataMap";

  private final TaskSchedulerImpl scheduler;
  private final Dispatcher dispatcher;
  private final BigDecimal cpusPerTask;

  /** The tasks that an executor has GPUs or other resources for, if those run out before cores. */
  private final int mostSlots;

  Roster(TaskSchedulerImpl scheduler, Dispatcher dispatcher) {
    this.scheduler = scheduler;
    this.dispatcher = dispatcher;
    cpusPerTask = new BigDecimal(Portable.get(scheduler, "CPUS_PER_TASK").toString());
    SparkConf conf = scheduler.sc().conf();
    ResourceProfile profile = scheduler.sc().resourceProfileManager().defaultResourceProfile();
    String scarcest = profile.limitingResource(conf);
    mostSlots =
        scarcest.isEmpty() || scarcest.equals(ResourceProfile.CPUS())
            ? Integer.MAX_VALUE
            : profile.maxTasksPerExecutor(conf);
  }

  /** An executor that Spark is using. */
  Executor executor(String id) {
    if (dispatcher.executor(id) == null) {
      refresh();
    }
    return Objects.requireNonNullElseGet(
        dispatcher.executor(id), () -> dispatcher.addExecutor(id, 1));
  }

  void refresh() {
    Map<String, Integer> cores = coresByExecutor();
    for (Executor executor : dispatcher.executors()) {
      if (cores.remove(executor.id()) == null) {
        dispatcher.removeExecutor(executor.id());
      }
    }
    cores.forEach(
        (id, count) -> {
          int slots = BigDecimal.valueOf(count).divideToIntegralValue(cpusPerTask).intValue();
          dispatcher.addExecutor(id, Math.max(1, Math.min(mostSlots, slots)));
        });
  }

  /** Applies a function to an executor's host and attributes, which are empty if it has gone. */
  <T> T describe(String id, BiFunction<String, Map<String, String>, T> function) {
    Map<String, String> attributes = new HashMap<>();
    String host = "";
    if (scheduler.backend() instanceof CoarseGrainedSchedulerBackend cluster) {
      synchronized (cluster) {
        @SuppressWarnings("unchecked")
        var all = (scala.collection.Map<String, ExecutorData>) Portable.get(cluster, EXECUTOR_DATA);
        Option<ExecutorData> data = all.get(id);
        if (data.isDefined()) {
          host = data.get().executorHost();
          for (scala.Tuple2<?, ?> each :
              Portable.list(data.get(), "attributes", scala.Tuple2.class)) {
            attributes.put((String) each._1(), (String) each._2());
          }
        }
      }
    }
    return function.apply(host, attributes);
  }

  private Map<String, Integer> coresByExecutor() {
    Map<String, Integer> cores = new LinkedHashMap<>();
    if (scheduler.backend() instanceof LocalSchedulerBackend local) {
      cores.put("driver", local.totalCores());
    } else if (scheduler.backend() instanceof CoarseGrainedSchedulerBackend cluster) {
      // Spark takes the two locks in this order too: the scheduler's, then the backend's.
      synchronized (cluster) {
        for (scala.Tuple2<?, ?> entry : Portable.list(cluster, EXECUTOR_DATA, scala.Tuple2.class)) {
          String id = (String) entry._1();
          var data = (ExecutorData) entry._2();
          if (cluster.isExecutorActive(id) && !isExcluded(id, data.executorHost())) {
            cores.put(id, data.totalCores());
          }
        }
      }
    } else {
      throw new IllegalStateException(
          "Unknown scheduler backend " + scheduler.backend().getClass());
    }
    return cores;
  }

  private boolean isExcluded(String executor, String host) {
    var health = scheduler.healthTrackerOpt();
    return health.isDefined()
        && (health.get().isExecutorExcluded(executor) || health.get().isNodeExcluded(host));
  }
}
