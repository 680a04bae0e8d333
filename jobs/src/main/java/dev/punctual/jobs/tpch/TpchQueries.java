package dev.punctual.jobs.tpch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** TPC-H's queries in Spark SQL, adapted from the ones that the data generator ships. */
public final class TpchQueries {
  public static final int COUNT = 22;

  /** Reports that someone waits for, over one to three tables. */
  public static final List<Integer> SHORT = List.of(6, 12, 14, 3);

  /** Aggregations of all line items, which serve as batch work. */
  public static final List<Integer> HEAVY = List.of(1, 18);

  /** The scale at which {@link #answer} holds. */
  public static final double ANSWER_SCALE = 0.01;

  private TpchQueries() {}

  /** One statement over the views of {@link TpchData#register}; numbers start at 1. */
  public static String sql(int number) {
    return resource(number, "sql")
        .replaceAll("decimal '([\\d.]+)'", "$1")
        .replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)")
        .replace(";", "");
  }

  public static List<Row> run(SparkSession spark, int number) {
    return spark.sql(sql(number)).collectAsList();
  }

  /** The generator's published answer, as rows of text. Its numbers are rounded. */
  public static List<List<String>> answer(int number) {
    return resource(number, "result").lines().map(row -> List.of(row.split("\\|"))).toList();
  }

  /** The file without its first line, which is a comment for another engine. */
  private static String resource(int number, String suffix) {
    try (InputStream file =
        TpchTable.class.getResourceAsStream("queries/q" + number + "." + suffix)) {
      if (file == null) {
        throw new IllegalArgumentException("TPC-H has queries 1 to " + COUNT + ", not " + number);
      }
      String text = new String(file.readAllBytes(), UTF_8);
      return text.substring(text.indexOf('\n') + 1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
