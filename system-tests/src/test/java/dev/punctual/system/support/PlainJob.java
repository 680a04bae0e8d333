package dev.punctual.system.support;

import org.apache.spark.sql.SparkSession;

/** Runs a query with a deadline and knows nothing else of Punctual. It must compile for Java 8. */
public final class PlainJob {
  private PlainJob() {}

  public static void main(String[] args) {
    SparkSession spark =
        SparkSession.builder()
            .config("spark.plugins", "dev.punctual.spark.PunctualPlugin")
            .config("spark.sql.extensions", "dev.punctual.spark.PunctualExtension")
            .config("spark.punctual.deadline", "1h")
            .config("spark.ui.port", "0")
            .getOrCreate();
    try {
      long sum =
          spark
              .sql("SELECT /*+ DEADLINE('1m') */ sum(id) FROM range(0, 100, 1, 4)")
              .first()
              .getLong(0);
      if (sum != 4950) {
        throw new AssertionError("The sum is " + sum);
      }
    } finally {
      spark.stop();
    }
  }
}
