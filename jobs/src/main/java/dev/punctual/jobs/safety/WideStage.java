package dev.punctual.jobs.safety;

import dev.punctual.jobs.Contender;
import dev.punctual.spark.config.Settings;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Future;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Runs one very wide stage of empty tasks under a deadline, while another thread keeps asking for
 * the scheduler's lock. A long wait for it would be a stall of every job.
 *
 * <p>Usage: {@code WideStage punctual|fifo [TASKS]}.
 */
public final class WideStage {
  private WideStage() {}

  public static void main(String[] args) throws Exception {
    Contender contender = Contender.valueOf(args[0].toUpperCase(Locale.ROOT));
    int tasks = args.length > 1 ? Integer.parseInt(args[1]) : 200_000;
    try (var spark = new JavaSparkContext(contender.conf())) {
      spark.setLocalProperty(Settings.DEADLINE, "1h");
      spark.parallelize(List.of(), 100).count();
      var waits = new DescriptiveStatistics();
      long began = System.nanoTime();
      Future<Long> rows = spark.parallelize(List.of(1, 2, 3), tasks).countAsync();
      while (!rows.isDone()) {
        long asked = System.nanoTime();
        synchronized (spark.sc().taskScheduler()) {
          waits.addValue((System.nanoTime() - asked) / 1e6);
        }
        Thread.sleep(10);
      }
      Run.expectEqual("The wide stage", rows.get(), 3L);
      contender.requireInCharge(spark.sc());
      System.out.printf(
          "%s: %,d tasks in %.1f s; waits for the lock: %.1f ms at the 99th percentile, %.0f ms at"
              + " most%n",
          contender.label(),
          tasks,
          (System.nanoTime() - began) / 1e9,
          waits.getPercentile(99),
          waits.getMax());
    }
  }
}
