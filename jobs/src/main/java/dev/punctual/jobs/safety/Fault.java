package dev.punctual.jobs.safety;

/** All that a run can suffer. Each plays the run's jobs, and makes sure that it took place. */
enum Fault {
  BATCH_AHEAD(JobFaults::batchAhead),
  CANCELLED_JOB(JobFaults::cancelled),
  DOOMED_JOBS(JobFaults::doomed),
  BARRIER(JobFaults::barrier),
  RESOURCE_PROFILE(JobFaults::resourceProfile),

  FAILING_TASKS(TaskFaults::failing),
  LOST_SHUFFLE_FILE(TaskFaults::lostShuffleFile),
  STRAGGLER(TaskFaults::straggler),
  EXCLUDED_EXECUTOR(TaskFaults::badExecutor),
  EXCLUDED_EVERYWHERE(TaskFaults::cornered),

  CRASHED_EXECUTOR(ExecutorFaults::crashed),
  KILLED_EXECUTOR(ExecutorFaults::killed),
  DECOMMISSIONED_EXECUTOR(ExecutorFaults::decommissioned),
  NO_EXECUTORS(ExecutorFaults::scaledToZero),

  DROPPED_EVENTS(DriverFaults::droppedEvents),
  CLOCK_JUMP(DriverFaults::clockJump),
  POLICY_HOARDS(DriverFaults::policyHoards),
  POLICY_THROWS(DriverFaults::policyThrows),
  POLICY_HANGS(DriverFaults::policyHangs),
  HISTORY_FULL(run -> DriverFaults.badHistory(run, "No space left on device")),
  HISTORY_READ_ONLY(run -> DriverFaults.badHistory(run, "Read-only file system")),
  HISTORY_SLOW(run -> DriverFaults.badHistory(run, "too slow to wait for"));

  private interface Injection {
    void into(Run run) throws Exception;
  }

  @SuppressWarnings("ImmutableEnumChecker") // None has state.
  private final Injection injection;

  Fault(Injection injection) {
    this.injection = injection;
  }

  void inject(Run run) throws Exception {
    injection.into(run);
  }

  boolean endsInFallback() {
    return this == POLICY_THROWS || this == POLICY_HANGS;
  }
}
