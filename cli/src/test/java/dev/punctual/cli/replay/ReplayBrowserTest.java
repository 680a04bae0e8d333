package dev.punctual.cli.replay;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import dev.punctual.cli.Main;
import dev.punctual.cli.NightlyLog;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("browser")
class ReplayBrowserTest {
  private static final String HOSTILE =
      "</script></title><img src=x onerror=alert(1)>'\" %s {data}";

  private final Playwright playwright =
      Playwright.create(
          new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
  private final List<String> incidents = new ArrayList<>();

  @TempDir Path folder;

  @AfterEach
  void nothingFailedRanOrLoaded() {
    playwright.close();
    Assertions.assertThat(incidents).isEmpty();
  }

  @Test
  void explainsALateRunWithHostileNamesAndShowsNoSecret() throws IOException {
    Page tab = open(new NightlyLog(HOSTILE, 2, 8, 5000));
    assertThat(tab.locator("h2").first()).containsText(HOSTILE);
    assertThat(tab.locator(".dag .critical title")).containsText(HOSTILE);
    assertThat(tab.locator("img")).hasCount(0);
    assertThat(tab.locator(".notice").first()).containsText("expect it to be off");
    assertThat(tab.locator(".bars").first()).containsText("input size+8s");
    assertThat(tab.locator("summary")).containsText("late by 7s");
    Assertions.assertThat(tab.content()).doesNotContain(NightlyLog.SECRET);

    Locator shown = tab.locator(".gantt:visible");
    assertThat(shown).hasCount(2);
    Assertions.assertThat(shown.first().boundingBox().y).isEqualTo(shown.last().boundingBox().y);
    shown.first().getByLabel("Zoom in").click();
    tab.getByText("fifo, simulated").click();
    assertThat(tab.locator(".gantt").nth(1)).isVisible();
    assertThat(shown.last()).hasAttribute("data-from", "2.5");
  }

  @Test
  void findsOneOfAHundredThousandTasks() throws IOException {
    Page tab = open(new NightlyLog("large", 2, 100_000, 10));
    Locator shown = tab.locator(".gantt:visible");
    assertThat(shown.locator(".gantt-status"))
        .hasText(new String[] {"100,000 tasks", "100,000 tasks"});
    shown.first().locator(".gantt-search").fill("task 77777");
    shown.first().locator(".gantt-search").press("Enter");
    assertThat(shown.first().locator(".gantt-status")).containsText("194.44 s to 194.45 s");
    Assertions.assertThat(tab.locator("*").count()).isLessThan(2000);
  }

  private Page open(NightlyLog log) throws IOException {
    Path page = folder.resolve("page.html");
    int exitCode =
        Main.commandLine()
            .setOut(new PrintWriter(Writer.nullWriter()))
            .execute(
                "replay",
                log.save(folder.resolve("late")).toString(),
                "--baseline="
                    + new NightlyLog(log.name(), 1, 8, 1000).save(folder.resolve("early")),
                "--deadline=3s",
                "--html=" + page);
    Assertions.assertThat(exitCode).isZero();
    Path chromium =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
            .map(directory -> Path.of(directory, "chromium"))
            .filter(Files::isExecutable)
            .findFirst()
            .orElseThrow();
    Page tab =
        playwright
            .chromium()
            .launch(new BrowserType.LaunchOptions().setExecutablePath(chromium))
            .newPage();
    tab.onPageError(incidents::add);
    tab.onConsoleMessage(message -> incidents.add(message.text()));
    tab.navigate(page.toUri().toString());
    tab.onRequest(request -> incidents.add(request.url()));
    tab.waitForSelector(".gantt[data-from]");
    return tab;
  }
}
