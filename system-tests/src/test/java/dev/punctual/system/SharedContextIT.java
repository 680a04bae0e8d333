package dev.punctual.system;

import static dev.punctual.system.support.TestSpark.await;
import static dev.punctual.system.support.TestSpark.deadline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.punctual.system.support.Gate;
import dev.punctual.system.support.Logs;
import dev.punctual.system.support.NewestSparkOnly;
import dev.punctual.system.support.Retained;
import dev.punctual.system.support.TestSpark;
import dev.punctual.system.support.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The reserve, the rules, the modes and refusal. */
class SharedContextIT {
  private static final String DASHBOARDS = "spark.scheduler.pool=dashboards";

  @TempDir private Path folder;

  /** apache/spark#27862: one query's long tasks would take every slot of a shared context. */
  @Test
  void aDashboardGetsADeadlineFromTheRulesAndASlotFromTheReserve() throws Exception {
    String rules = rules("[dashboards]\npool = dashboards\ndefaultDeadline = 59s");
    try (var spark = new TestSpark("local[4]", "spark.punctual.reserve=25%", rules)) {
      var gate = new Gate(folder, "gate");
      Future<Long> bulk = spark.submit("bulk", Work.gated(spark.rdds(), 8, gate)::count);
      spark.awaitLaunches("bulk", 3);
      Future<Long> unknown = spark.submit("unknown", Work.empty(spark.rdds(), 1)::count);

      assertThat(
              spark.start("dashboard", Work.shuffled(spark.rdds(), 1, 1)::count, DASHBOARDS).get())
          .isEqualTo(2000);

      assertThat(spark.launches("bulk", "unknown")).hasSize(3);
      assertThat(Logs.containing("met its deadline")).hasSize(1);
      assertThat(spark.punctual().reservedIdleTime()).isPositive();
      gate.open();
      assertThat(bulk.get() + unknown.get()).isEqualTo(9);
    }
    assertThat(Logs.containing("The reserve left")).hasSize(1);
  }

  @Test
  void tasksThatAreKnownToBeShortUseTheReserve() throws Exception {
    try (var spark =
        new TestSpark(
            "local[2]", "spark.punctual.reserve=1", "spark.punctual.reserve.shortTask=1m")) {
      var gate = new Gate(folder, "gate");
      Callable<Long> query = () -> spark.rdds().parallelize(List.of(1, 2), 2).count();
      query.call();
      Future<Long> bulk = spark.submit("bulk", Work.gated(spark.rdds(), 2, gate)::count);
      spark.awaitLaunches("bulk", 1);

      assertThat(query.call()).isEqualTo(2);

      assertThat(spark.launches("bulk")).hasSize(1);
      gate.open();
      assertThat(bulk.get()).isEqualTo(2);
    }
  }

  /** apache/spark#27862: FAIR cannot cap a pool. */
  @Test
  @NewestSparkOnly
  void aShareHoldsAgainstASessionAndABrokenFileUntilTheOperatorSwitchesOff() throws Exception {
    try (var spark = new TestSpark("local[4]", rules("[all]\nlargestShare = 50%"))) {
      var gate = new Gate(folder, "gate");
      Future<Long> greedy =
          spark.submit(
              "greedy",
              Work.gated(spark.rdds(), 4, gate)::count,
              deadline("1ms"),
              "spark.punctual.mode=off");
      spark.awaitLaunches("greedy", 2);

      rules("[all]\nlargestShare = all");
      await("the error", () -> !Logs.containing("ERROR").isEmpty());
      assertThat(spark.launches("greedy")).hasSize(2);

      rules("mode = off\n[all]\nlargestShare = 50%");
      spark.awaitLaunches("greedy", 4);

      gate.open();
      assertThat(greedy.get()).isEqualTo(4);
      assertThat(Logs.containing("ERROR"))
          .singleElement()
          .asString()
          .contains("line 2", "The last good rules stay");
      assertThat(Logs.containing("A session cannot change spark.punctual.mode")).hasSize(1);
    }
  }

  @Test
  void withoutItsRulesPunctualIsOffOrIfStrictDoesNotStart() {
    String missing = "spark.punctual.rules.file=" + folder.resolve("missing");
    new TestSpark("local[1]", missing).close();

    assertThat(Logs.containing("ERROR"))
        .singleElement()
        .asString()
        .contains("missing", "off until");
    assertThat(Logs.containing("in the mode off")).hasSize(1);
    assertThatThrownBy(() -> new TestSpark("local[1]", missing, "spark.punctual.strict=true"))
        .hasMessageContaining("spark.punctual.rules.file");
  }

  @Test
  void theShadowModeForecastsAndReportsButChangesNothing() throws Exception {
    try (var spark =
        new TestSpark(
            "local[2]",
            "spark.punctual.mode=shadow",
            "spark.punctual.reserve=1",
            "spark.punctual.cancelOnMiss=true")) {
      var gate = new Gate(folder, "gate");
      Future<Long> bulk = spark.submit("bulk", Work.gated(spark.rdds(), 4, gate)::count);
      spark.awaitLaunches("bulk", 2);
      Future<Long> urgent =
          spark.submit("urgent", Work.empty(spark.rdds(), 1)::count, deadline("1ms"));
      await("a forecast", () -> !spark.punctual().forecasts().isEmpty());
      await("the report", () -> !Logs.containing("would now be cancelled").isEmpty());

      gate.open();

      assertThat(bulk.get() + urgent.get()).isEqualTo(5);
      assertThat(spark.launches("bulk", "urgent").get(4).label()).isEqualTo("urgent");
      assertThat(Logs.containing("missed its deadline")).hasSize(1);
    }
  }

  @Test
  void aQueryThatIsKnownToNeedFarLongerIsRefusedBeforeItLaunches() throws Exception {
    try (var spark = new TestSpark("local[2]", "spark.punctual.refuse=true")) {
      IntFunction<Long> naps = tasks -> Work.naps(spark.rdds(), tasks, 100, "").count();
      spark.start("usual", () -> naps.apply(2), deadline("1h")).get();
      spark.drainEvents();

      Future<Long> hopeless = spark.start("hopeless", () -> naps.apply(10_000), deadline("30s"));

      assertThatThrownBy(hopeless::get)
          .hasMessageContainingAll("cannot meet its deadline", "spark.punctual.refuse");
      assertThat(spark.launches("hopeless")).isEmpty();
      await("its outcome", () -> Logs.containing("was refused").size() == 1);
    }
  }

  /** apache/kyuubi#7178: watching timeouts piled threads up in a long-lived server. */
  @Test
  @NewestSparkOnly
  void thousandsOfShortQueriesLeaveNoThreadAndNoStateBehind() throws Exception {
    try (var spark =
        new TestSpark(
            "local[2]",
            "spark.punctual.cancelOnMiss=true",
            "spark.punctual.ui.retainedQueries=1",
            rules("[all]\nlargestUserShare = 2"))) {
      runShortQueries(spark, 100);
      long threads = ourThreads();
      int retained =
          IntStream.range(0, 9).map(look -> Retained.by(spark.punctual())).min().orElseThrow();

      runShortQueries(spark, 2000);

      assertThat(Logs.containing("met its deadline")).hasSize(2100);
      assertThat(ourThreads()).isLessThanOrEqualTo(threads);
      await("state to be dropped", () -> Retained.by(spark.punctual()) < retained + 50);
    }
  }

  private static void runShortQueries(TestSpark spark, int count) {
    JavaRDD<Integer> rows = spark.rdds().parallelize(List.of(1), 1);
    for (int i = 0; i < count; i++) {
      spark.rdds().setLocalProperty("kyuubi.session.user", "user" + i);
      spark.punctual().deadline("1h").run(() -> Work.runCheaply(rows));
    }
    spark.drainEvents();
  }

  private static long ourThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().contains("punctual"))
        .count();
  }

  /** Writes the rules file, and returns the setting that names it. */
  private String rules(String text) throws IOException {
    return "spark.punctual.rules.file=" + Files.writeString(folder.resolve("rules.conf"), text);
  }
}
