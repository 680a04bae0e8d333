package dev.punctual.jobs.demo;

import static java.util.Objects.requireNonNull;

import dev.punctual.jobs.bench.Race;
import dev.punctual.jobs.tpch.TpchQueries;
import dev.punctual.simulate.Timing;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.SparkSession;

/**
 * A scenario that was played once.
 *
 * @param batchSeconds until the last batch user had finished
 */
record Round(List<Timing> urgent, double batchSeconds) {
  private static final AtomicInteger POOLS = new AtomicInteger();

  static Round play(SparkSession spark, Scenario scenario) {
    List<Timing> all =
        Race.run(
            spark.sparkContext(),
            List.copyOf(scenario.queries().keySet()),
            user -> "default",
            user ->
                requireNonNull(scenario.queries().get(user)).forEach(query -> run(spark, query)));
    return new Round(
        all.stream().filter(user -> Double.isFinite(user.deadline())).toList(),
        all.stream()
            .filter(user -> Double.isInfinite(user.deadline()))
            .mapToDouble(Timing::finish)
            .max()
            .orElse(0));
  }

  /** Runs one query with nothing beside it. */
  static Duration timeAlone(SparkSession spark, int query) {
    long began = System.nanoTime();
    run(spark, query);
    return Duration.ofNanos(System.nanoTime() - began);
  }

  /** FAIR breaks ties between pools by name, so names follow the order of submission. */
  private static void run(SparkSession spark, int query) {
    String pool = "query%06d".formatted(POOLS.incrementAndGet());
    spark.sparkContext().setLocalProperty("spark.scheduler.pool", pool);
    TpchQueries.run(spark, query);
  }
}
