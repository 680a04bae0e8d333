package dev.punctual.cli.submit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubmitArgumentsTest {
  private static final String PLUGIN = "dev.punctual.spark.PunctualPlugin";

  @TempDir private Path folder;

  @Test
  void thePluginGoesAfterTheUsersOptionsAndBeforeTheApplication() {
    assertThat(submitted("--verbose --jars a.jar -c spark.plugins=Theirs app.jar --jars mine"))
        .isEqualTo(
            "--verbose --jars a.jar -c spark.plugins=Theirs"
                + " --jars a.jar,file:///p.jar --conf spark.plugins=Theirs,"
                + PLUGIN
                + " app.jar --jars mine");
  }

  @Test
  void jarsAndPluginsInTheDefaultsFileAreKept() throws IOException {
    Files.writeString(
        folder.resolve("defaults"), "spark.jars d.jar\r\nspark.plugins  Site, " + PLUGIN);

    assertThat(submitted("app.py"))
        .isEqualTo("--jars d.jar,file:///p.jar --conf spark.plugins=Site," + PLUGIN + " app.py");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--deadline 06:00 app.jar | is ambiguous",
        "--deadline soon app.jar | 800ms, 90s or 1h30m",
        "--deadline 1h --conf spark.punctual.policy=edff app.jar | Did you mean 'edf'",
        "--conf=spark.punctual.deadline=90 app.jar | spark.punctual.deadline: '90'",
        "--master local --deadline 1h app.jar | Put --deadline before",
        "--deadline 1h --master local | Name the application",
        "--fail-on-miss --deploy-mode cluster app.jar | spark.punctual.status.file=PATH",
        "--conf spark.punctual.reserve=0.5 app.jar | such as 25%",
        "--properties-file missing.conf app.jar | missing.conf"
      })
  void badInputIsRefusedBeforeSparkStarts(String arguments, String explanation) {
    var err = new StringWriter();

    int exitCode =
        Main.commandLine().setErr(new PrintWriter(err)).execute(("submit " + arguments).split(" "));

    assertThat(exitCode).isEqualTo(2);
    assertThat(err.toString()).contains(explanation);
  }

  @Test
  void aLocalToolGetsTheApplicationsAccessToFilesAndNothingElse() {
    String line =
        "--master yarn --deploy-mode cluster -c spark.hadoop.a=b --conf spark.x=y --keytab=k --class A app.jar";
    var arguments = new SubmitArguments(List.of(line.split(" ")), folder.resolve("defaults"));

    assertThat(String.join(" ", arguments.forLocalTool(String.class, Path.of("p.jar"), "hdfs:/s")))
        .isEqualTo(
            "-c spark.hadoop.a=b --keytab=k --master local --deploy-mode client --class java.lang.String p.jar hdfs:/s");
  }

  private String submitted(String line) {
    var arguments = new SubmitArguments(List.of(line.split(" ")), folder.resolve("defaults"));
    return String.join(" ", arguments.withPlugin(Path.of("/p.jar"), Map.of()));
  }
}
