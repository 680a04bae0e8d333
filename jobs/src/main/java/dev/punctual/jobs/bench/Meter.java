package dev.punctual.jobs.bench;

import dev.punctual.jobs.ThreadCpu;
import dev.punctual.spark.Punctual;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorAdded;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/** Measures what an application uses between its own creation and {@link #stop}. */
final class Meter extends SparkListener {
  /**
   * In seconds, but for the count.
   *
   * @param executorSeconds for which executors were there, busy or not
   * @param busy slot time in tasks, speculative ones included
   * @param held slot time that Punctual left idle while tasks waited
   * @param schedulerCpu of the driver's threads that schedule: Spark's, and all of Punctual's
   */
  record Usage(double executorSeconds, double busy, double held, double schedulerCpu, long tasks) {}

  private static final String SCHEDULER_THREADS =
      "dag-scheduler-event-loop|dispatcher-CoarseGrainedScheduler|task-result-getter"
          + "|task-scheduler-speculation|punctual";

  private static final long EVENT_WAIT_MILLIS = 60_000;

  private final SparkContext spark;
  private final ThreadCpu schedulerCpu;
  private final double heldAtStart;
  private int executors;
  private long settledAt = System.currentTimeMillis();
  private long executorMillis;
  private long busyMillis;
  private long tasks;

  Meter(SparkContext spark) {
    this.spark = spark;
    awaitEvents();
    executors = spark.isLocal() ? 1 : spark.statusTracker().getExecutorInfos().length - 1;
    schedulerCpu = new ThreadCpu(SCHEDULER_THREADS);
    heldAtStart = held();
    spark.addSparkListener(this);
  }

  Usage stop() {
    awaitEvents();
    spark.removeSparkListener(this);
    double cpu = schedulerCpu.seconds();
    synchronized (this) {
      settle(System.currentTimeMillis(), 0);
      return new Usage(executorMillis / 1e3, busyMillis / 1e3, held() - heldAtStart, cpu, tasks);
    }
  }

  @Override
  public synchronized void onTaskEnd(SparkListenerTaskEnd end) {
    busyMillis += end.taskInfo().duration();
    tasks++;
  }

  @Override
  public void onExecutorAdded(SparkListenerExecutorAdded added) {
    settle(added.time(), 1);
  }

  @Override
  public void onExecutorRemoved(SparkListenerExecutorRemoved removed) {
    settle(removed.time(), -1);
  }

  private synchronized void settle(long now, int change) {
    executorMillis += executors * (now - settledAt);
    executors += change;
    settledAt = now;
  }

  private double held() {
    return Punctual.isLoaded(spark) ? Punctual.of(spark).heldIdleTime().toMillis() / 1e3 : 0;
  }

  private void awaitEvents() {
    try {
      spark.listenerBus().waitUntilEmpty(EVENT_WAIT_MILLIS);
    } catch (TimeoutException e) {
      throw new IllegalStateException("Spark's events are over a minute behind", e);
    }
  }
}
