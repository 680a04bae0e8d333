package dev.punctual.jobs.bench;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** The queries of a benchmark, by name. */
interface Suite {
  /** What they are, as the start of a sentence. */
  String title();

  /** Those that get a deadline; at least one. */
  List<String> urgent();

  List<String> batch();

  default List<String> all() {
    return Stream.concat(urgent().stream(), batch().stream()).toList();
  }

  /** Arrivals and deadlines of its own, if it has them. */
  default List<Arrival> recorded() {
    return List.of();
  }

  /** Readies a new application for them. */
  void open(SparkSession spark) throws IOException;

  /** Runs one to its last row, and returns a digest of its answer. */
  String run(SparkSession spark, String query);

  /** Makes any data that is missing, and returns whether it had to. */
  default boolean prepare(SparkSession spark) {
    return false;
  }
}
