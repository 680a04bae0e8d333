package dev.punctual.cli.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.cli.Main;
import dev.punctual.cli.NightlyLog;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BaselineCommandTest {
  @TempDir Path folder;

  /** The runs take 2, 4, 6 and 20 seconds. */
  @BeforeEach
  void saveLogs() throws IOException {
    int[] records = {1000, 2000, 3000, 10_000};
    for (int day = 1; day <= records.length; day++) {
      new NightlyLog("nightly", day, 8, records[day - 1]).save(folder.resolve("logs/" + day));
    }
  }

  @Test
  void ranksTheCausesAndListsSettingsButNoSecret() {
    assertThat(run(0, "replay @logs/4 --baseline @logs/1"))
        .contains("This run took 20s, against 2s for app-1")
        .containsPattern("input size +\\+18s +job-0, stage 0: read 80,000 records, against 8,000")
        .containsPattern("spark.executor.memory +1g +4g")
        .doesNotContain(NightlyLog.SECRET, "unexplained");
    assertThat(run(0, "replay @logs/1 --baseline @logs/4 --json"))
        .contains("\"causes\":[{\"cause\":\"input\",\"added\":-18,")
        .doesNotContain(NightlyLog.SECRET);
  }

  @Test
  void aFolderGivesTheLastRunThatWasOnTimeOrElseTheMedian() {
    assertThat(run(0, "replay @logs/4 --baseline @logs --deadline 3s")).contains("2s for app-1");
    assertThat(run(0, "replay @logs/4 --baseline @logs --deadline 7s")).contains("6s for app-3");
    assertThat(run(0, "replay @logs/4 --baseline @logs")).contains("4s for app-2", "median of 3");
  }

  @Test
  void refusesWhatCannotBeCompared() {
    assertThat(run(2, "replay @logs/1 --baseline @logs")).contains("none of the 4 logs");
    assertThat(run(2, "replay @logs --baseline @logs/1")).contains("holds 4 applications");
    assertThat(run(2, "replay @logs --together --baseline @logs/1")).contains("one application");
    assertThat(run(2, "replay @logs/4 --baseline @logs/1 --html @logs/1"))
        .contains("also an input");
  }

  private String run(int exitCode, String command) {
    var text = new StringWriter();
    var out = new PrintWriter(text);
    String[] words =
        Arrays.stream(command.split(" "))
            .map(word -> word.replace("@", folder + "/"))
            .toArray(String[]::new);
    assertThat(Main.commandLine().setOut(out).setErr(out).execute(words)).isEqualTo(exitCode);
    return text.toString();
  }
}
