package dev.punctual.system;

import static dev.punctual.system.support.TestSpark.STOCK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.punctual.dispatch.Policy;
import dev.punctual.spark.Deadline;
import dev.punctual.spark.Punctual;
import dev.punctual.spark.PunctualExtension;
import dev.punctual.system.support.Logs;
import dev.punctual.system.support.NoFallback;
import dev.punctual.system.support.TestSpark;
import dev.punctual.system.support.Work;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StartUpIT {
  @NoFallback.Expected
  @ParameterizedTest
  @CsvSource({
    "spark.punctual.policy=edff, Did you mean 'edf'",
    "spark.punctual.policy=com.example.Missing, ClassNotFoundException",
    "spark.punctual.model=/no/such.model, spark.punctual.model: /no/such.model: there is no such",
    "spark.punctual.application.deadline=06:00, ambiguous",
    "spark.punctual.strict=yes, neither true nor false"
  })
  void aBadSettingLogsOneErrorAndSparkSchedulesAsUsual(String setting, String explanation) {
    try (var spark = new TestSpark("local[1]", setting)) {
      Deadline deadline = spark.punctual().deadline("1s");

      assertThat(deadline.call(Work.empty(spark.rdds(), 3)::count)).isEqualTo(3);
      assertThat(spark.punctual().failure()).isPresent();
      assertThat(Logs.containing("ERROR")).singleElement().asString().contains(explanation);
    }
  }

  @Test
  void aBadSettingStopsAStrictSpark() {
    assertThatThrownBy(
            () ->
                new TestSpark("local[1]", "spark.punctual.strict=true", "spark.punctual.policy=x"))
        .hasMessageContainingAll("spark.punctual.strict", "spark.punctual.policy", "'x'");
  }

  @Test
  void anUnknownKeyGetsAWarningWithTheNearestRealOne() {
    try (var spark = new TestSpark("local[1]", "spark.punctual.polcy=edf")) {
      spark.sql().range(3).count();
      spark.drainEvents();

      assertThat(Logs.containing("WARN"))
          .singleElement()
          .asString()
          .contains("spark.punctual.policy?");
    }
  }

  @Test
  void theApplicationDeadlineCountsFromSubmissionAndBindsEveryQuery() {
    Instant submitted = Instant.ofEpochMilli(System.currentTimeMillis() - 60_000);
    try (var spark =
        new TestSpark(
            "local[1]",
            "spark.punctual.application.deadline=1h",
            "spark.app.submitTime=" + submitted.toEpochMilli())) {
      Deadline looser = spark.punctual().deadline("2h");

      looser.run(Work.empty(spark.rdds(), 1)::count);
      Work.empty(spark.rdds(), 1).count();

      assertThat(looser.outcomes().get(0).deadline()).isEqualTo(submitted.plusSeconds(3600));
      assertThat(Logs.containing("met its deadline")).hasSize(2);
    }
  }

  @Test
  void anApplicationDeadlineThatHasPassedGetsOneWarningEvenWhenStrict() {
    try (var spark =
        new TestSpark(
            "local[1]",
            "spark.punctual.strict=true",
            "spark.punctual.application.deadline=2020-01-01T06:00:00Z")) {
      assertThat(Work.empty(spark.rdds(), 2).count()).isEqualTo(2);
      spark.drainEvents();

      assertThat(Logs.containing("WARN")).singleElement().asString().contains("already passed");
    }
  }

  @Test
  void theApiSaysIfThePluginIsNotLoaded() {
    try (var spark = new TestSpark("local[1]", STOCK)) {
      assertThat(Punctual.isLoaded(spark.rdds().sc())).isFalse();
      assertThatThrownBy(spark::punctual)
          .hasMessageContainingAll("not loaded", "spark.plugins=dev.punctual.spark.PunctualPlugin");
    }
  }

  @Test
  void aHintSaysIfThePluginIsNotLoaded() {
    String extension = "spark.sql.extensions=" + PunctualExtension.class.getName();
    try (var spark = new TestSpark("local[1]", STOCK, extension)) {
      assertThat(spark.sql().sql("SELECT /*+ DEADLINE('1h') */ 1").columns()).hasSize(1);
      assertThat(Logs.containing("WARN")).singleElement().asString().contains("spark.plugins=");
    }
  }

  @Test
  void theseTestsRunThePackagedJarOnTheSparkThatTheyName() {
    try (var spark = new TestSpark("local[1]")) {
      assertThat(System.getenv("SPARK_HOME"))
          .contains("spark-" + spark.sql().version().substring(0, 3));
      assertThat(List.of(Punctual.class, Policy.class))
          .extracting(type -> type.getProtectionDomain().getCodeSource().getLocation().getPath())
          .allMatch(path -> path.endsWith("/punctual.jar"));
    }
  }

  @Test
  void noThreadOutlivesSpark() {
    new TestSpark("local[1]").close();

    TestSpark.await(
        "Punctual's threads to end",
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(t -> t.getName().contains("punctual")));
    assertThat(Logs.containing("WARN")).isEmpty();
  }
}
