package dev.punctual.jobs.safety;

import dev.punctual.jobs.Contender;
import dev.punctual.spark.Punctual;
import dev.punctual.spark.config.Settings;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;

/**
 * Runs many small queries in one driver, and fails if its heap or its threads grow from the first
 * fifth to the end. By then Spark's UI has long been dropping old jobs.
 *
 * <p>Usage: {@code LongLife [QUERIES]}.
 */
public final class LongLife {
  private static final int CLIENTS = 3;
  private static final int READINGS = 10;
  private static final double MOST_GROWTH = 1.1;

  private record Reading(double heapMiB, int threads) {}

  private LongLife() {}

  public static void main(String[] args) throws Exception {
    int batch = (args.length > 0 ? Integer.parseInt(args[0]) : 100_000) / READINGS;
    SparkSession spark = SparkSession.builder().config(Contender.PUNCTUAL.conf()).getOrCreate();
    ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
    try {
      Reading[] readings = new Reading[READINGS];
      for (int i = 0; i < READINGS; i++) {
        List<Callable<Long>> queries =
            IntStream.range(i * batch, (i + 1) * batch)
                .<Callable<Long>>mapToObj(number -> () -> query(spark, number))
                .toList();
        for (Future<Long> rows : clients.invokeAll(queries)) {
          Run.expectEqual("A query", rows.get(), 2L);
        }
        readings[i] = read();
        System.out.printf(
            "%,7d queries  %6.1f MiB  %3d threads%n",
            (i + 1) * batch, readings[i].heapMiB(), readings[i].threads());
      }
      Contender.PUNCTUAL.requireInCharge(spark.sparkContext());
      Reading early = readings[1];
      Reading last = readings[READINGS - 1];
      if (last.heapMiB() > MOST_GROWTH * early.heapMiB()
          || last.threads() > MOST_GROWTH * early.threads()) {
        throw new AssertionError("The driver has grown from " + early + " to " + last);
      }
    } finally {
      clients.shutdown();
      spark.stop();
    }
  }

  /** A tenth are SQL. A deadline is missed, met, given through the API, or absent, in turn. */
  private static long query(SparkSession spark, int number) {
    var rdds = JavaSparkContext.fromSparkContext(spark.sparkContext());
    int turn = number / 10 % 4;
    rdds.setLocalProperty(Settings.DEADLINE, turn == 0 ? "1ms" : turn == 1 ? "1h" : null);
    rdds.setCallSite("query " + number);
    return turn == 2
        ? Punctual.of(spark).deadline("1m").call(() -> count(spark, rdds, number))
        : count(spark, rdds, number);
  }

  private static long count(SparkSession spark, JavaSparkContext rdds, int number) {
    return number % 10 == 0
        ? spark.range(0, 2, 1, 1).toDF("column" + number).collectAsList().size()
        : rdds.parallelize(List.of(1, 2), 1).count();
  }

  /** Spark's cleaner frees what one collection has found, for the next. */
  private static Reading read() throws InterruptedException {
    for (int collections = 0; collections < 4; collections++) {
      Thread.sleep(2000);
      ManagementFactory.getMemoryMXBean().gc();
    }
    return new Reading(
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1048576.0,
        ManagementFactory.getThreadMXBean().getThreadCount());
  }
}
