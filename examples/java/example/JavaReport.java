package example;

import dev.punctual.spark.Deadline;
import dev.punctual.spark.Punctual;
import java.time.Duration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Gives a report 30 seconds, and prints how it fared. */
public final class JavaReport {
  private JavaReport() {}

  public static void main(String[] args) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    Dataset<Row> report = spark.range(1_000_000).selectExpr("sum(id) AS total");

    Deadline deadline = Punctual.of(spark).deadline(Duration.ofSeconds(30));
    Row row = deadline.call(report::first);

    System.out.println("The total is " + row.getLong(0));
    deadline.outcomes().forEach(System.out::println);
  }
}
