package dev.punctual.spark.live;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Tells the planning thread that something has changed. Signals that pile up count as one. */
public final class Wakeup {
  private final Semaphore signals = new Semaphore(0);
  private volatile boolean resting;

  /** For anything that may bring a deadline or a limit. */
  public void signal() {
    if (signals.availablePermits() == 0) {
      signals.release();
    }
  }

  /** For the progress of work that is already known, which matters only while there is a plan. */
  public void progressed() {
    if (!resting) {
      signal();
    }
  }

  /** Say that the rest is over before taking a snapshot, so that no progress is missed. */
  void setResting(boolean isResting) {
    resting = isResting;
  }

  void await(double seconds) throws InterruptedException {
    if (signals.tryAcquire((long) (seconds * 1e6), TimeUnit.MICROSECONDS)) {
      signals.drainPermits();
    }
  }
}
