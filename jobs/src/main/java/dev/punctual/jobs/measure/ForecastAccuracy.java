package dev.punctual.jobs.measure;

import dev.punctual.jobs.Contender;
import dev.punctual.jobs.tpch.TpchData;
import dev.punctual.jobs.tpch.TpchQueries;
import dev.punctual.spark.Deadline;
import dev.punctual.spark.Forecast;
import dev.punctual.spark.Outcome;
import dev.punctual.spark.Punctual;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.spark.sql.SparkSession;

/**
 * Has three users run random TPC-H queries from a cold start, and counts how often the first range
 * forecast for a query holds its true finish.
 *
 * <p>Usage: {@code ForecastAccuracy TPCH-FOLDER QUERIES SEED}.
 */
public final class ForecastAccuracy {
  private static final int USERS = 3;
  private static final int POLL_MILLIS = 10;

  private ForecastAccuracy() {}

  public static void main(String[] args) throws InterruptedException {
    ExecutorService users = Executors.newFixedThreadPool(USERS);
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      TpchData.register(spark, args[0]);
      Punctual punctual = Punctual.of(spark);
      Deadline deadline = punctual.deadline("5s");
      CompletableFuture<Void> all =
          CompletableFuture.allOf(
              new Random(Long.parseLong(args[2]))
                  .ints(Long.parseLong(args[1]), 1, TpchQueries.COUNT + 1)
                  .mapToObj(
                      query ->
                          CompletableFuture.runAsync(
                              () -> deadline.call(() -> TpchQueries.run(spark, query)), users))
                  .toArray(CompletableFuture<?>[]::new));
      Map<String, Forecast> first = new HashMap<>();
      while (!all.isDone()) {
        punctual.forecasts().forEach(forecast -> first.putIfAbsent(forecast.query(), forecast));
        Thread.sleep(POLL_MILLIS);
      }
      all.join();
      Contender.PUNCTUAL.requireInCharge(spark.sparkContext());
      report(first, deadline);
    } finally {
      users.shutdown();
    }
  }

  private static void report(Map<String, Forecast> first, Deadline deadline) {
    int judged = 0;
    int early = 0;
    int late = 0;
    for (Outcome outcome : deadline.outcomes()) {
      Forecast forecast = first.get(outcome.query());
      if (forecast != null) {
        judged++;
        early += outcome.end().isBefore(forecast.earliest()) ? 1 : 0;
        late += outcome.end().isAfter(forecast.latest()) ? 1 : 0;
      }
    }
    System.out.printf(
        "The 90%% range held the finish of %.1f%% of %d queries; %d ended before it and %d after.%n",
        100.0 * (judged - early - late) / judged, judged, early, late);
  }
}
