package dev.punctual.spark.backend;

import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.TaskSchedulerImpl;

/**
 * Has Spark offer declined slots again. Left alone, a cluster would do so only once a second, and
 * local mode never.
 *
 * <p>A round of offers costs executors times task sets, and shares a queue with the reports of
 * finished tasks. If rounds were asked for faster than Spark makes them, that queue would never
 * drain. So the more offers a round declines, the later the next one comes.
 */
final class Reviver {
  private static final long DELAY_NANOS = 25_000_000;
  private static final long PAUSE_NANOS_PER_OFFER = 20_000;
  private static final long LONGEST_PAUSE_NANOS = 1_000_000_000;

  /** A round that declines no more than this may be repeated at once. */
  private static final int FEW_OFFERS = 500;

  private final SparkContext context;
  private final ScheduledExecutorService timer;
  private final AtomicBoolean declined = new AtomicBoolean();
  private final AtomicBoolean scheduled = new AtomicBoolean();

  /** The most offers that one round has declined since the last revival. */
  private final AtomicInteger widestRound = new AtomicInteger();

  private volatile long revivedAt = System.nanoTime();

  /** Guarded by the scheduler's lock, as are the three methods that use it. */
  private int declinedInRound;

  Reviver(SparkContext context, ScheduledExecutorService timer) {
    this.context = context;
    this.timer = timer;
  }

  void beginRound() {
    declinedInRound = 0;
  }

  void declined() {
    declinedUntilFurtherNotice();
    reviveSoon();
  }

  /** For a refusal that mere time does not end. The next directive has the slot offered again. */
  void declinedUntilFurtherNotice() {
    if (++declinedInRound > FEW_OFFERS) {
      widestRound.accumulateAndGet(declinedInRound, Math::max);
    }
    declined.set(true);
  }

  /** Only sends a message, so it may be called under any lock. */
  void reviveIfDeclined() {
    long pause = Math.min(LONGEST_PAUSE_NANOS, widestRound.get() * PAUSE_NANOS_PER_OFFER);
    if (System.nanoTime() - revivedAt < pause) {
      reviveSoon();
    } else if (declined.getAndSet(false) && !context.isStopped()) {
      revivedAt = System.nanoTime();
      widestRound.set(0);
      try {
        ((TaskSchedulerImpl) context.taskScheduler()).backend().reviveOffers();
      } catch (RuntimeException e) {
        declined.set(true);
        reviveSoon();
      }
    }
  }

  private void reviveSoon() {
    if (scheduled.compareAndSet(false, true)) {
      var unused = timer.schedule(this::reviveAsScheduled, DELAY_NANOS, TimeUnit.NANOSECONDS);
    }
  }

  private void reviveAsScheduled() {
    scheduled.set(false);
    reviveIfDeclined();
  }
}
