package dev.punctual.system;

import static dev.punctual.system.support.TestSpark.await;
import static dev.punctual.system.support.TestSpark.deadline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.punctual.spark.DeadlineListener;
import dev.punctual.spark.Forecast;
import dev.punctual.spark.Outcome;
import dev.punctual.spark.ui.Source;
import dev.punctual.spark.ui.Tab;
import dev.punctual.system.support.Gate;
import dev.punctual.system.support.HistoryServer;
import dev.punctual.system.support.Logs;
import dev.punctual.system.support.NewestSparkOnly;
import dev.punctual.system.support.TestSpark;
import dev.punctual.system.support.Web;
import dev.punctual.system.support.Work;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Pattern;
import javax.management.ObjectName;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What machines and operators are told: metrics, listeners, outcomes, pages and event logs. */
@Timeout(120)
class ReportsIT {
  private static final String UI = "spark.ui.enabled=true";
  private static final String ANY_PORT = "spark.ui.port=0";
  private static final String METRICS = "driver.plugin.dev.punctual.spark.PunctualPlugin.";
  private static final String OUR_EVENT = "{\"Event\":\"dev.punctual.";

  @TempDir Path folder;

  /** Named in a setting. */
  public static final class Broken implements DeadlineListener {
    @Override
    public void onMissed(Outcome outcome) {
      throw new IllegalStateException("broken");
    }
  }

  @Test
  void aMissBehindOtherWorkReachesEveryoneWithItsCause() throws Exception {
    BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    var stuck = new CountDownLatch(1);
    try (var spark =
        new TestSpark(
            "local[1]",
            UI,
            ANY_PORT,
            "spark.punctual.listeners=no.such.Class, " + Broken.class.getName(),
            "spark.metrics.namespace=test",
            "spark.metrics.conf.*.sink.jmx.class=org.apache.spark.metrics.sink.JmxSink",
            "spark.metrics.conf.*.sink.prometheusServlet.class=org.apache.spark.metrics.sink.PrometheusServlet",
            "spark.metrics.conf.*.sink.prometheusServlet.path=/metrics/prometheus")) {
      spark.punctual().addListener(waitingFor(stuck));
      spark.punctual().addListener(recording(heard));
      spark.punctual().deadline("1h").run(() -> Work.empty(spark.rdds(), 1).count());
      var gate = new Gate(folder, "batch");
      var batch = spark.submit("batch", () -> Work.gated(spark.rdds(), 1, gate).count());
      spark.awaitLaunches("batch", 1);
      var urgent =
          spark.submit("urgent", () -> Work.empty(spark.rdds(), 1).count(), deadline("2s"));

      await("it to be overdue", () -> prometheus(spark, "running_overdue_Value") == 1);
      assertThat(prometheus(spark, "running_atRisk_Value")).isOne();
      gate.open();
      batch.get();
      urgent.get();
      assertThat(List.of(heard.take(), heard.take())).containsExactly("met", "missed QUEUE");

      var never = new Gate(folder, "never");
      var hopeless =
          spark.submit(
              "hopeless", () -> Work.gated(spark.rdds(), 5000, never).count(), deadline("30s"));
      assertThat(heard.take()).isEqualTo("at risk");
      spark.rdds().cancelAllJobs();
      assertThatThrownBy(hopeless::get).hasMessageContaining("cancelled");
      assertThat(heard.take()).isEqualTo("failed");
      never.open();

      assertThat(Logs.containing("Cause: queue (it waited ")).hasSize(1);
      assertThat(Logs.containing("ERROR Punctual goes on without a listener")).hasSize(1);
      for (String counter :
          List.of("queries_met", "queries_missed", "cause_queue", "queries_failed")) {
        assertThat(prometheus(spark, counter + "_Count")).as(counter).isOne();
      }
      assertThat(prometheus(spark, "queries_warned_Count")).isPositive();
      assertThat(prometheus(spark, "cause_skew_Count")).isZero();
      assertThat(prometheus(spark, "running_queries_Value")).isZero();
      await("the broken listener", () -> prometheus(spark, "listeners_lostCalls_Count") == 1);
      assertThat(jmx("cause.queue", "Count")).isEqualTo(1L);
      assertThat(jmx("healthy", "Value")).isEqualTo(1L);

      List<Row> rows = spark.punctual().outcomesTable(spark.sql()).collectAsList();
      assertThat(rows)
          .extracting(row -> row.getAs("verdict") + " " + row.getAs("cause"))
          .containsExactly("MET null", "MISSED QUEUE", "CANCELLED null");
      assertThat(rows.get(1).<Double>getAs("margin_seconds")).isNegative();
      assertThat(rows.get(1).<Double>getAs("queue_seconds")).isGreaterThan(1);
      stuck.countDown();
    }
  }

  @Test
  void theTabObeysSparksRulesAndAStockHistoryServerOpensItsLog() throws Exception {
    Path logs = Files.createDirectory(folder.resolve("logs"));
    try (var stock = new HistoryServer(logs, false)) {
      String application;
      try (var spark =
          new TestSpark(
              "local[2]",
              UI,
              ANY_PORT,
              "spark.acls.enable=true",
              "spark.ui.view.acls=alice",
              "spark.redaction.string.regex=card-\\d+",
              "spark.eventLog.enabled=true",
              "spark.eventLog.compress=false",
              "spark.eventLog.rolling.enabled=false",
              "spark.eventLog.dir=" + logs.toUri())) {
        application = spark.sql().sparkContext().applicationId();
        spark.rdds().setCallSite("find card-4111");
        var deadline = spark.punctual().deadline("1h");
        deadline.run(() -> Work.shuffled(spark.rdds(), 1, 1).count());
        assertThat(deadline.outcomes().get(0).query())
            .isEqualTo("Job 0 (find *********(redacted))");
        spark.rdds().clearCallSite();
        Work.empty(spark.rdds(), 1).count();

        for (String page : List.of("/?show=all", "/query/?id=job-0", "/script/?")) {
          String address = ui(spark) + "/punctual" + page;
          assertThat(Web.get(address + "&doAs=alice").statusCode()).isEqualTo(200);
          assertThat(Web.get(address + "&doAs=bob").statusCode()).isEqualTo(403);
        }
        for (String page : List.of("/", "/query/?id=job-0")) {
          String html =
              Web.get(ui(spark) + "/punctual" + page, "X-Forwarded-Context", "/gateway").body();
          assertThat(html).contains("find *********(redacted)").doesNotContain("card-", "Job 1");
          assertThat(
                  Pattern.compile("(?:href|src)='([^']*)'")
                      .matcher(html)
                      .results()
                      .map(link -> link.group(1)))
              .isNotEmpty()
              .allMatch(link -> link.startsWith("/gateway/"));
        }
        assertThat(Web.get(ui(spark) + "/punctual/query/?id=job-1").body())
            .contains("no such query");
      }

      assertThat(Files.readAllLines(logs.resolve(application)))
          .filteredOn(line -> line.startsWith(OUR_EVENT))
          .singleElement()
          .satisfies(
              line ->
                  assertThat(line)
                      .contains("\"version\":1")
                      .doesNotContain("card-")
                      .hasSizeLessThan(1200));
      String server = stock.await(application);
      assertThat(Web.get(server + "/history/" + application + "/jobs/").body())
          .contains("Completed Jobs (2)")
          .doesNotContain("/punctual/\"");
      assertThat(stock.output())
          .contains("Drop unrecognized event")
          .doesNotContain("Malformed line");
    }
  }

  @Test
  @NewestSparkOnly
  void withTheTabOffOrBrokenQueriesAndOutcomesGoOn() throws IOException {
    String application;
    try (var spark =
        new TestSpark(
            "local[1]",
            UI,
            ANY_PORT,
            "spark.punctual.ui.enabled=false",
            "spark.eventLog.enabled=true",
            "spark.eventLog.compress=false",
            "spark.eventLog.rolling.enabled=false",
            "spark.eventLog.dir=" + folder.toUri())) {
      application = spark.sql().sparkContext().applicationId();
      assertThat(Web.get(ui(spark) + "/jobs/").body())
          .contains("Spark Jobs")
          .doesNotContain("/punctual/\"");

      Tab.attach(spark.sql().sparkContext().ui().get(), broken(Source.class));
      assertThat(Web.get(ui(spark) + "/punctual/").statusCode()).isEqualTo(500);
      spark.punctual().deadline("1h").run(() -> Work.empty(spark.rdds(), 1).count());

      assertThat(spark.punctual().outcomesTable(spark.sql()).collectAsList()).hasSize(1);
      assertThat(Web.get(ui(spark) + "/jobs/").body()).contains("Completed Jobs (1)");
    }
    assertThat(folder.resolve(application)).content().doesNotContain(OUR_EVENT);
  }

  private static <T> T broken(Class<T> type) {
    InvocationHandler failing =
        (proxy, method, arguments) -> {
          throw new NoSuchMethodError("broken");
        };
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, failing));
  }

  private static String ui(TestSpark spark) {
    String address = spark.sql().sparkContext().uiWebUrl().get();
    assertThat(address).startsWith("http://127.0.0.1:");
    return address;
  }

  private static long prometheus(TestSpark spark, String metric) {
    String name = "metrics_test_" + METRICS.replace('.', '_') + metric + "{";
    return Web.get(ui(spark) + "/metrics/prometheus/")
        .body()
        .lines()
        .filter(line -> line.startsWith(name))
        .map(line -> Long.parseLong(line.substring(line.indexOf(' ') + 1)))
        .findFirst()
        .orElseThrow();
  }

  private static Object jmx(String metric, String attribute) throws Exception {
    var server = ManagementFactory.getPlatformMBeanServer();
    var names =
        server.queryNames(new ObjectName("metrics:name=test." + METRICS + metric + ",*"), null);
    return server.getAttribute(names.iterator().next(), attribute);
  }

  private static DeadlineListener waitingFor(CountDownLatch latch) {
    return new DeadlineListener() {
      @Override
      public void onMet(Outcome outcome) {
        await("the end of the test", () -> latch.getCount() == 0);
      }
    };
  }

  private static DeadlineListener recording(BlockingQueue<String> heard) {
    return new DeadlineListener() {
      @Override
      public void onAtRisk(Forecast forecast) {
        // Whether the query with two seconds is warned in time depends on the machine.
        if (forecast.query().startsWith("Job 3")) {
          heard.add("at risk");
        }
      }

      @Override
      public void onMet(Outcome outcome) {
        heard.add("met");
      }

      @Override
      public void onMissed(Outcome outcome) {
        heard.add("missed " + outcome.cause().orElseThrow());
      }

      @Override
      public void onFailed(Outcome outcome) {
        heard.add("failed");
      }
    };
  }
}
