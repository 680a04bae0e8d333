package dev.punctual.cli.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchCommandTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--policy fair-tunde | Did you mean 'fair-tuned'",
        "--sede 2 | Did you mean --seed",
        "--load 0.5,0.5 | different ones from 0.05 to 10",
        "--slack 6,3 | the smaller first",
        "--rounds 0 | from 1 to 1000",
        "--scale NaN | --scale is 'NaN'",
        "--stop-after 5 | is not a duration",
        "--master yarn | --data hdfs:",
        "--conf spark.master=yarn | --data hdfs:",
        "--master yran | give one such as yarn",
        "--deploy-mode cluster | leave out --deploy-mode",
        "--executor-memory | needs a value",
        "--master local[2] --slow-every 2 | needs executors",
        "--sql ~none | is not a folder",
        "--sql ~ --scale 1 | for TPC-H only",
        "--from ~none.json | there is no such file"
      })
  void badOptionsAreRefusedBeforeAnythingIsWritten(String options, String message) {
    assertThat(refusal("--out ~new " + options)).contains(message);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aFolderWithOtherFilesIsLeftAsItIs() throws IOException {
    Path theirs = Files.writeString(folder.resolve("results.json"), "mine");

    assertThat(refusal("--out ~")).contains("holds files that bench did not make");
    assertThat(folder.toFile().list()).containsExactly("results.json");
    assertThat(theirs).hasContent("mine");
  }

  private String refusal(String options) {
    var errors = new StringWriter();
    String[] words = ("bench " + options.replace("~", folder + "/")).split(" ");
    assertThat(Main.commandLine().setErr(new PrintWriter(errors)).execute(words))
        .as("%s", errors)
        .isEqualTo(2);
    return errors.toString();
  }
}
