package dev.punctual.jobs.safety;

import static dev.punctual.jobs.safety.Fault.BARRIER;
import static dev.punctual.jobs.safety.Fault.BATCH_AHEAD;
import static dev.punctual.jobs.safety.Fault.CANCELLED_JOB;
import static dev.punctual.jobs.safety.Fault.CLOCK_JUMP;
import static dev.punctual.jobs.safety.Fault.CRASHED_EXECUTOR;
import static dev.punctual.jobs.safety.Fault.DECOMMISSIONED_EXECUTOR;
import static dev.punctual.jobs.safety.Fault.DOOMED_JOBS;
import static dev.punctual.jobs.safety.Fault.DROPPED_EVENTS;
import static dev.punctual.jobs.safety.Fault.EXCLUDED_EVERYWHERE;
import static dev.punctual.jobs.safety.Fault.EXCLUDED_EXECUTOR;
import static dev.punctual.jobs.safety.Fault.FAILING_TASKS;
import static dev.punctual.jobs.safety.Fault.KILLED_EXECUTOR;
import static dev.punctual.jobs.safety.Fault.LOST_SHUFFLE_FILE;
import static dev.punctual.jobs.safety.Fault.NO_EXECUTORS;
import static dev.punctual.jobs.safety.Fault.POLICY_HOARDS;
import static dev.punctual.jobs.safety.Fault.RESOURCE_PROFILE;
import static dev.punctual.jobs.safety.Fault.STRAGGLER;

import java.util.List;
import org.apache.spark.SparkConf;

/** The ways in which the fault runs configure Spark, each with the nine faults that it suffers. */
enum Setup {
  PREEMPTING,
  FAIR,
  EXCLUDING,
  TWO_CPUS,
  ELASTIC;

  List<Fault> faults() {
    return switch (this) {
      case PREEMPTING ->
          List.of(
              CRASHED_EXECUTOR,
              LOST_SHUFFLE_FILE,
              FAILING_TASKS,
              BARRIER,
              RESOURCE_PROFILE,
              CANCELLED_JOB,
              DROPPED_EVENTS,
              CLOCK_JUMP,
              BATCH_AHEAD);
      case FAIR ->
          List.of(
              STRAGGLER,
              STRAGGLER,
              DECOMMISSIONED_EXECUTOR,
              LOST_SHUFFLE_FILE,
              DOOMED_JOBS,
              BARRIER,
              CANCELLED_JOB,
              CLOCK_JUMP,
              FAILING_TASKS);
      case EXCLUDING ->
          List.of(
              EXCLUDED_EXECUTOR,
              EXCLUDED_EXECUTOR,
              EXCLUDED_EXECUTOR,
              LOST_SHUFFLE_FILE,
              CANCELLED_JOB,
              DROPPED_EVENTS,
              POLICY_HOARDS,
              DECOMMISSIONED_EXECUTOR,
              RESOURCE_PROFILE);
      case TWO_CPUS ->
          List.of(
              STRAGGLER,
              RESOURCE_PROFILE,
              BARRIER,
              CRASHED_EXECUTOR,
              KILLED_EXECUTOR,
              LOST_SHUFFLE_FILE,
              FAILING_TASKS,
              DOOMED_JOBS,
              DROPPED_EVENTS);
      case ELASTIC ->
          List.of(
              NO_EXECUTORS,
              NO_EXECUTORS,
              EXCLUDED_EVERYWHERE,
              LOST_SHUFFLE_FILE,
              LOST_SHUFFLE_FILE,
              CANCELLED_JOB,
              DROPPED_EVENTS,
              CLOCK_JUMP,
              BATCH_AHEAD);
    };
  }

  SparkConf configure(SparkConf conf) {
    cores(conf, 1)
        .set("spark.decommission.enabled", "true")
        .set("spark.storage.decommission.enabled", "true")
        .set("spark.storage.decommission.replicationReattemptInterval", "500ms")
        // Spark would take a jump of the clock for missed heartbeats.
        .set("spark.network.timeout", "2d");
    return switch (this) {
      case PREEMPTING ->
          conf.set("spark.punctual.preempt", "true").set("spark.punctual.preemptible", "true");
      case FAIR -> speculating(conf).set("spark.scheduler.mode", "FAIR");
      case EXCLUDING -> excluding(conf).set("spark.punctual.reserve", "1");
      case TWO_CPUS -> cores(speculating(conf), 2);
      case ELASTIC ->
          excluding(conf)
              .set("spark.dynamicAllocation.enabled", "true")
              .set("spark.dynamicAllocation.executorIdleTimeout", "3s")
              .set("spark.dynamicAllocation.cachedExecutorIdleTimeout", "3s")
              .set("spark.dynamicAllocation.shuffleTracking.timeout", "3s")
              .set("spark.punctual.objective", "cost")
              .set("spark.punctual.executor.startUp", "2s");
    };
  }

  private static SparkConf cores(SparkConf conf, int perTask) {
    return conf.set("spark.task.cpus", Integer.toString(perTask))
        .set("spark.executor.cores", Integer.toString(perTask * Session.SLOTS / Session.EXECUTORS));
  }

  private static SparkConf speculating(SparkConf conf) {
    return conf.set("spark.speculation", "true")
        .set("spark.speculation.quantile", "0.5")
        .set("spark.speculation.multiplier", "1.5");
  }

  private static SparkConf excluding(SparkConf conf) {
    return conf.set("spark.excludeOnFailure.enabled", "true")
        .set("spark.excludeOnFailure.timeout", "1s")
        .set("spark.excludeOnFailure.stage.maxFailedTasksPerExecutor", "1");
  }
}
