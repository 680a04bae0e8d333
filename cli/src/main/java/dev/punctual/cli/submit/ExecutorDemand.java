package dev.punctual.cli.submit;

import dev.punctual.broker.DedicatedCluster.Grant;
import dev.punctual.input.BadInputException;
import dev.punctual.input.Memory;
import dev.punctual.simulate.Fleet;
import java.util.List;
import java.util.Map;

/**
 * The executors that an application asks for, by its Spark settings.
 *
 * @param cores for each executor; 0 for all that a worker has free
 */
record ExecutorDemand(
    int cores, long mebibytes, int coresPerTask, int mostCores, int mostExecutors) {

  private static final String MEMORY = "spark.executor.memory";
  private static final int NO_LIMIT = Integer.MAX_VALUE;

  static ExecutorDemand of(Map<String, String> conf) {
    boolean dynamic =
        Boolean.parseBoolean(conf.getOrDefault("spark.dynamicAllocation.enabled", "").strip());
    return new ExecutorDemand(
        count(conf, "spark.executor.cores", 0),
        mebibytes(conf.getOrDefault(MEMORY, "1g")),
        count(conf, "spark.task.cpus", 1),
        count(conf, "spark.cores.max", NO_LIMIT),
        dynamic ? count(conf, "spark.dynamicAllocation.maxExecutors", NO_LIMIT) : NO_LIMIT);
  }

  /** Returns what a standalone master would grant from these workers. */
  Grant on(List<StandaloneMaster.Worker> workers) {
    int granted = 0;
    int slots = 0;
    long executorsLeft = mostExecutors;
    for (StandaloneMaster.Worker worker : workers) {
      int free = Math.min(worker.cores(), mostCores - granted);
      int each = cores > 0 ? cores : Math.max(1, free);
      long executors =
          Math.min(executorsLeft, Math.min(free / each, worker.mebibytes() / mebibytes));
      executorsLeft -= executors;
      granted += (int) executors * each;
      slots += (int) executors * (each / coresPerTask);
    }
    return new Grant(slots, granted);
  }

  /** Returns all of the executors that a file states. */
  Grant on(Fleet fleet) {
    return new Grant(
        fleet.machines().stream().mapToInt(machine -> machine.slots() / coresPerTask).sum(),
        (int) fleet.slots());
  }

  private static int count(Map<String, String> conf, String key, int byDefault) {
    String text = conf.getOrDefault(key, "").strip();
    if (!text.isEmpty() && !text.matches("0*[1-9]\\d{0,9}")) {
      throw new BadInputException("%s is '%s'; give a whole number above 0".formatted(key, text));
    }
    return text.isEmpty() ? byDefault : (int) Math.min(NO_LIMIT, Long.parseLong(text));
  }

  private static long mebibytes(String text) {
    return Memory.mebibytes(text)
        .orElseThrow(
            () ->
                new BadInputException(
                    "%s is '%s'; give a size such as 4g".formatted(MEMORY, text)));
  }
}
