package dev.punctual.jobs.measure;

import dev.punctual.jobs.Contender;
import dev.punctual.jobs.ThreadCpu;
import dev.punctual.jobs.tpch.TpchData;
import dev.punctual.jobs.tpch.TpchQueries;
import dev.punctual.spark.config.Settings;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;

/**
 * Measures what the plugin costs work that runs alone. Stock Spark and Punctual take turns in one
 * JVM, and each round compares neighbours in time, so that drift cancels out.
 *
 * <p>Usage: {@code Overhead ROUNDS DEADLINE WORK}. The deadline may be {@code none}. The work is a
 * number of empty tasks, or a folder of TPC-H data for all of its queries.
 */
public final class Overhead {
  private static final int WARM_UP_ROUNDS = 2;

  /** In seconds: the time on the clock, and the CPU time of Punctual's own threads. */
  private record Cost(double elapsed, double ownCpu) {}

  private Overhead() {}

  public static void main(String[] args) {
    String deadline = args[1];
    Function<SparkSession, Runnable> work =
        spark ->
            args[2].matches("\\d+")
                ? emptyTasks(spark, Integer.parseInt(args[2]))
                : tpch(spark, args[2]);
    var stock = new SummaryStatistics();
    var ratios = new SummaryStatistics();
    var ownCpu = new SummaryStatistics();
    for (int round = -WARM_UP_ROUNDS; round < Integer.parseInt(args[0]); round++) {
      List<Cost> costs =
          Contender.thereAndBack(Contender.FIFO, Contender.PUNCTUAL).stream()
              .map(contender -> measure(contender, deadline, work))
              .toList();
      double base = costs.get(0).elapsed() + costs.get(3).elapsed();
      if (round >= 0) {
        stock.addValue(base / 2);
        ratios.addValue((costs.get(1).elapsed() + costs.get(2).elapsed()) / base);
        ownCpu.addValue((costs.get(1).ownCpu() + costs.get(2).ownCpu()) / 2);
      }
    }
    double error = 2 * ratios.getStandardDeviation() / Math.sqrt((double) ratios.getN());
    System.out.printf(
        "Stock Spark %.3f s. Punctual %+.1f%% (two standard errors: %.1f%%),"
            + " with %.0f ms of CPU in its own threads%n",
        stock.getMean(), 100 * (ratios.getMean() - 1), 100 * error, 1000 * ownCpu.getMean());
  }

  private static Cost measure(
      Contender contender, String deadline, Function<SparkSession, Runnable> work) {
    try (SparkSession spark =
        SparkSession.builder().config(contender.conf()).appName("Overhead").getOrCreate()) {
      Runnable prepared = work.apply(spark);
      spark.sparkContext().setLocalProperty(Settings.DEADLINE, deadline);
      var cpu = new ThreadCpu("punctual");
      long began = System.nanoTime();
      prepared.run();
      var cost = new Cost((System.nanoTime() - began) / 1e9, cpu.seconds());
      contender.requireInCharge(spark.sparkContext());
      return cost;
    }
  }

  private static Runnable emptyTasks(SparkSession spark, int count) {
    var context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    context.parallelize(List.of(), 200).count();
    return context.parallelize(List.of(), count)::count;
  }

  private static Runnable tpch(SparkSession spark, String data) {
    TpchData.register(spark, data);
    return () ->
        IntStream.rangeClosed(1, TpchQueries.COUNT)
            .forEach(number -> TpchQueries.run(spark, number));
  }
}
