package dev.punctual.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
  @TempDir Path folder;

  @Test
  void helpAndCompletionKnowEveryCommandThoughARunBuildsOnlyItsOwn() {
    assertThat(Ran.in(folder, "--help").out()).contains("tradeoff", "broker");
    assertThat(Ran.in(folder, "generate-completion").out()).contains("--query-deadline");
    assertThat(Ran.in(folder, "replai").err()).contains("punctual replay");
    assertThat(Ran.in(folder, "plan --help").out()).contains("punctual plan", "Exit codes");
  }

  @Test
  void theRehearsalRunsToItsEnd() throws IOException {
    Rehearsal.main(new String[] {folder.toString()});

    assertThat(folder.resolve("jobs.json")).isNotEmptyFile();
  }
}
