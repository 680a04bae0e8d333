package dev.punctual.spark.backend;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Says when a task set must not be kept waiting, whatever the policy wants. Spark then chooses its
 * tasks. Call it under the scheduler's lock.
 */
final class Exemption {
  private static final Logger LOG = LoggerFactory.getLogger(Exemption.class);

  /** Well above the longest that a sound policy keeps every slot idle. */
  private static final int LONGEST_STANDSTILL_SECONDS = 10;

  private final Backend backend;
  private final SteeredTaskSet tasks;
  private double firstRefusal = Double.POSITIVE_INFINITY;
  private boolean stoodStill;

  Exemption(Backend backend, SteeredTaskSet tasks) {
    this.backend = backend;
    this.tasks = tasks;
  }

  /** Whether Spark will abort it unless it launches soon. Even the operator's limits then yield. */
  boolean isCornered() {
    return hasExclusions() && backend.scheduler.unschedulableTaskSetToExpiryTime().contains(tasks);
  }

  /**
   * With exclusions, the slot that it would wait for may never be offered. A stateful task that
   * waited could end up far from its state. And a pool's minimum share is a promise of Spark's.
   */
  boolean applies() {
    return stoodStill
        || hasExclusions()
        || tasks.admission().keepsState()
        || (!tasks.stage().isRanked() && SteeredRootPool.isBelowMinimumShare(tasks));
  }

  /** Notes that the dispatcher has refused it a slot. No directive can do so for ever. */
  void refused(double now) {
    firstRefusal = Math.min(firstRefusal, now);
    if (now - Math.max(firstRefusal, backend.idleSince()) > LONGEST_STANDSTILL_SECONDS) {
      stoodStill = true;
      LOG.warn(
          "The policy has kept stage {} waiting for {} seconds while nothing ran, so Spark places"
              + " its tasks",
          tasks.stageId(),
          LONGEST_STANDSTILL_SECONDS);
    }
  }

  private boolean hasExclusions() {
    var exclusions = tasks.taskSetExcludelistHelperOpt();
    return exclusions.isDefined() && !exclusions.get().execToFailures().isEmpty();
  }
}
