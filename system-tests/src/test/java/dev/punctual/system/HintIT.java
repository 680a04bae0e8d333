package dev.punctual.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.spark.PunctualExtension;
import dev.punctual.system.support.Gate;
import dev.punctual.system.support.Logs;
import dev.punctual.system.support.TestSpark;
import dev.punctual.system.support.Work;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** SQL's DEADLINE hint. Each deadline is of whole hours, so an outcome shows which one held. */
class HintIT {
  private static final String HINT = "/*+ DEADLINE('3h') */";
  private static final String PLAIN = "SELECT id FROM numbers";
  private static final String HINTED = "SELECT " + HINT + " id FROM numbers";

  private static TestSpark spark;
  @TempDir private static Path folder;

  @BeforeAll
  static void startSpark() {
    spark =
        new TestSpark(
            "local[1]",
            "spark.sql.extensions=" + PunctualExtension.class.getName(),
            "spark.sql.shuffle.partitions=1",
            "spark.sql.warehouse.dir=" + folder);
    spark
        .sql()
        .range(0, 9, 1, 1)
        .selectExpr("id", "id % 3 AS k")
        .createOrReplaceTempView("numbers");
  }

  @AfterEach
  void resetSession() {
    sql("RESET spark.punctual.deadline");
    spark.drainEvents();
  }

  @AfterAll
  static void stopSpark() {
    spark.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT %s k FROM numbers ORDER BY id DESC LIMIT 2",
        "SELECT %s k FROM numbers GROUP BY 1 ORDER BY sum(id)",
        "WITH t AS (SELECT %s k FROM numbers ORDER BY id) SELECT max(k) FROM t",
        "SELECT id FROM numbers WHERE id = (SELECT %s max(k) FROM numbers)",
        "SELECT a.id FROM numbers a JOIN (SELECT %s id FROM numbers) b ON a.k = b.id ORDER BY 1"
      })
  void itCoversOneStatementAndChangesNeitherPlanNorResult(String statement) {
    Dataset<Row> hinted = sql(statement.formatted(HINT));
    Dataset<Row> plain = sql(statement.formatted(""));

    assertThat(plan(hinted)).isEqualTo(plan(plain));
    assertThat(hinted.collectAsList()).isNotEmpty().isEqualTo(plain.collectAsList());
    assertThat(hoursGiven()).containsExactly(3);
  }

  @Test
  void itCoversWrites() {
    sql("CREATE TABLE made USING csv AS " + HINTED).collectAsList();
    sql("INSERT INTO made SELECT /*+ DEADLINE('4h') */ id FROM numbers").toJSON().collectAsList();
    sql("INSERT INTO made " + PLAIN);
    sql("WITH t AS (" + PLAIN + ") INSERT INTO made SELECT /*+ DEADLINE(5h) */ id FROM t");
    sql(HINTED).write().format("noop").mode("append").save();

    assertThat(spark.sql().table("made").count()).isEqualTo(36);
    assertThat(hoursGiven()).containsExactly(3, 4, 5, 3);
  }

  @Test
  void itStaysWithItsDataFrameOnAnyThreadAndForEachRun() throws Exception {
    Dataset<Row> hinted = spark.start("analyst", () -> sql(HINTED)).get();
    sql(PLAIN).collectAsList();
    assertThat(hoursGiven()).isEmpty();

    hinted.collectAsList();
    spark.start("again", hinted::collectAsList).get();
    hinted.takeAsList(1);

    assertThat(hoursGiven()).containsExactly(3, 3, 3);
  }

  @Test
  void itReachesNeitherAViewsReadersNorTheDataFrameBelowIt() {
    sql("CREATE TEMPORARY VIEW written AS " + HINTED);
    sql(HINTED).createOrReplaceTempView("named");
    Dataset<Row> below = sql(PLAIN);
    Dataset<Row> above = below.hint("deadline", "5h");

    sql("SELECT * FROM written UNION ALL SELECT * FROM named").collectAsList();
    above.collectAsList();
    below.collectAsList();

    assertThat(hoursGiven()).containsExactly(5);
  }

  @Test
  void theEarliestOfHintsAndOtherDeadlinesHolds() {
    sql("SELECT /*+ deadline(7h), REPARTITION(2), DEADLINE('6h') */ id FROM numbers").count();
    sql("SET spark.punctual.deadline=4h");
    sql(HINTED).collectAsList();
    spark.punctual().deadline("2h").run(() -> sql(HINTED).collectAsList());
    sql("SET spark.punctual.deadline=1h");
    sql(HINTED).collectAsList();

    assertThat(hoursGiven()).containsExactly(6, 3, 2, 1);
  }

  @Test
  void aHintedQueryOvertakesBatchWork() throws Exception {
    var gate = new Gate(folder, "gate");
    Future<Long> batch = spark.submit("batch", Work.gated(spark.rdds(), 3, gate)::count);
    spark.awaitLaunches("batch", 1);
    Future<List<Row>> urgent = spark.submit("urgent", () -> sql(HINTED).collectAsList());

    gate.open();
    urgent.get();
    batch.get();

    assertThat(spark.launches("batch", "urgent").get(1).label()).isEqualTo("urgent");
  }

  @Test
  void aStreamHasItForEachMicroBatch() throws Exception {
    var source = spark.sql().readStream().format("rate-micro-batch").option("rowsPerBatch", 1);
    source.load().createOrReplaceTempView("events");

    sql("SELECT " + HINT + " value FROM events")
        .writeStream()
        .format("noop")
        .trigger(Trigger.AvailableNow())
        .start()
        .awaitTermination();

    assertThat(hoursGiven()).containsOnly(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"('soon')", "(30)", "", "('1h', '2h')", "(NULL)"})
  void aMalformedOneLogsOneErrorAndTheQueryRuns(String arguments) {
    assertThat(sql("SELECT /*+ DEADLINE" + arguments + " */ id FROM numbers").count()).isEqualTo(9);

    assertThat(hoursGiven()).isEmpty();
    assertThat(Logs.containing("ERROR"))
        .singleElement()
        .asString()
        .contains("runs without its DEADLINE hint", "1h30m");
  }

  private static Dataset<Row> sql(String statement) {
    return spark.sql().sql(statement);
  }

  /** The physical plan, from which fingerprints are made, without its running numbers. */
  private static String plan(Dataset<Row> query) {
    return query.queryExecution().executedPlan().toString().replaceAll("(#|id=)\\d+", "");
  }

  private static List<Integer> hoursGiven() {
    spark.drainEvents();
    return Logs.containing(", having run for ").stream()
        .map(line -> line.replaceFirst(".* met its deadline with (?:(\\d)h)?59m.*", "0$1"))
        .map(hours -> Integer.parseInt(hours) + 1)
        .toList();
  }
}
