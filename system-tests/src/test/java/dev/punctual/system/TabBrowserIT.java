package dev.punctual.system;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.punctual.system.support.TestSpark.await;
import static dev.punctual.system.support.TestSpark.deadline;

import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.punctual.system.support.Gate;
import dev.punctual.system.support.HistoryServer;
import dev.punctual.system.support.TestSpark;
import dev.punctual.system.support.Web;
import dev.punctual.system.support.Work;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The tab in Chromium: live, and then in a History Server with a store on disk. */
@Timeout(180)
class TabBrowserIT {
  private static final String MARKUP = "<img src=x onerror=alert(1)></script>&amp; 任务";

  @TempDir Path folder;
  private final List<String> incidents = new ArrayList<>();
  private Page page;

  @Test
  void showsAMissAndItsCauseLiveAndInHistory() throws Exception {
    Path logs = Files.createDirectory(folder.resolve("logs"));
    try (var history =
            new HistoryServer(
                logs,
                true,
                "spark.history.store.path=" + folder.resolve("store"),
                "spark.ui.contentSecurityPolicy.enabled=true");
        var playwright =
            Playwright.create(
                new Playwright.CreateOptions()
                    .setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))) {
      open(playwright);
      String application;
      try (var spark =
          new TestSpark(
              "local[1]",
              "spark.ui.enabled=true",
              "spark.ui.port=0",
              "spark.ui.contentSecurityPolicy.enabled=true",
              "spark.eventLog.enabled=true",
              "spark.eventLog.dir=" + logs.toUri())) {
        application = spark.sql().sparkContext().applicationId();
        String ui = spark.sql().sparkContext().uiWebUrl().get();
        Assertions.assertThat(ui).startsWith("http://127.0.0.1:");
        missBehindOtherWork(spark, ui);
        visit(ui, "live");
      }
      visit(history.await(application) + "/history/" + application, "history");
    }
    Assertions.assertThat(incidents).isEmpty();
  }

  private void missBehindOtherWork(TestSpark spark, String ui) throws Exception {
    page.navigate(ui + "/punctual/");
    assertThat(page.locator(".punctual")).containsText("No query has had a deadline yet");
    String sql = "SELECT id % 7, count(*) FROM range(0, 1000, 1, 2) GROUP BY 1";
    spark.punctual().deadline("1h").run(() -> spark.sql().sql(sql).collectAsList());
    var gate = new Gate(folder, "batch");
    var batch = spark.submit("batch", () -> Work.gated(spark.rdds(), 1, gate).count());
    spark.awaitLaunches("batch", 1);
    var urgent =
        spark.submit(
            "urgent",
            () -> spark.sql().sql(sql).collectAsList(),
            deadline("2s"),
            "spark.job.description=" + MARKUP);

    await("it to be overdue", () -> Web.get(ui + "/punctual/").body().contains("overdue"));
    page.reload();
    link("Query ").first().click();
    assertThat(page.locator(".punctual .dag")).containsText("to come");
    photograph("running");
    gate.open();
    batch.get();
    urgent.get();
    spark.drainEvents();
  }

  private void visit(String root, String kind) {
    page.navigate(root + "/environment/");
    page.locator(".navbar a", new Page.LocatorOptions().setHasText("Punctual")).click();
    Locator rows = page.locator(".punctual tr");
    assertThat(rows).hasCount(3);
    assertThat(rows.nth(1)).containsText(MARKUP);
    assertThat(rows.nth(1).locator(".tag")).hasText("missed");
    assertThat(rows.nth(2).locator(".tag")).hasText("met");
    photograph(kind + "-list");
    link("Missed (1)").click();
    assertThat(rows).hasCount(2);

    link("Query ").click();
    assertThat(page.locator(".punctual h2").first()).hasText("Why it missed: queue");
    assertThat(page.locator(".punctual p").first()).hasText(MARKUP);
    assertThat(page.locator(".punctual .dag a")).hasCount(2);
    // The script has run: two stages planned and run, three tasks, and the wait.
    assertThat(page.locator(".gantt-status")).hasText(Pattern.compile("^[89] bars$"));
    assertThat(page.locator(".gantt")).hasAttribute("data-to", Pattern.compile("\\d"));
    photograph(kind + "-query");

    String query = page.url();
    for (String selector : List.of(".punctual .dag a", ".punctual nav a:has-text('SQL ')")) {
      String address =
          (String)
              page.locator(selector)
                  .first()
                  .evaluate("a => new URL(a.getAttribute('href'), location).href");
      Assertions.assertThat(Web.get(address).body())
          .as("linked from " + query)
          .containsPattern("Details for (Stage|Query) \\d");
    }
  }

  private void open(Playwright playwright) {
    Path chromium =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
            .map(directory -> Path.of(directory, "chromium"))
            .filter(Files::isExecutable)
            .findFirst()
            .orElseThrow(() -> new AssertionError("there is no chromium on the PATH"));
    page =
        playwright
            .chromium()
            .launch(new BrowserType.LaunchOptions().setExecutablePath(chromium))
            .newPage();
    PlaywrightAssertions.setDefaultAssertionTimeout(20_000);
    page.setDefaultTimeout(60_000);
    page.onDialog(
        dialog -> {
          incidents.add("dialog: " + dialog.message());
          dialog.dismiss();
        });
    page.onPageError(this::incident);
    page.onConsoleMessage(
        message -> {
          if (message.type().equals("error")) {
            incident(message.text());
          }
        });
  }

  /** Spark's own pages are not under test. */
  private void incident(String what) {
    if (page.url().contains("/punctual/")) {
      incidents.add(what);
    }
  }

  private Locator link(String text) {
    return page.locator(".punctual a", new Page.LocatorOptions().setHasText(text));
  }

  private void photograph(String name) {
    Path file =
        Path.of(
            "screenshots",
            "spark-" + org.apache.spark.package$.MODULE$.SPARK_VERSION() + "-" + name + ".png");
    page.screenshot(new Page.ScreenshotOptions().setPath(file).setFullPage(true));
  }
}
