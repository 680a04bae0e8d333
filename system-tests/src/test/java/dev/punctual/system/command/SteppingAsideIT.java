package dev.punctual.system.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.spark.PunctualPlugin;
import dev.punctual.system.support.PlainJob;
import dev.punctual.system.support.TestSpark;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code system-tests/matrix} does the same on a real old Java and a real old Spark. */
class SteppingAsideIT {
  private static final int MAJOR_VERSION_AT = 7;
  private static final int JAVA_8 = 52;

  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"PunctualPlugin", "PunctualPlugin$SteppedAside", "PunctualExtension"})
  void whatSparkLoadsByNameIsCompiledForJava8(String type) throws IOException {
    assertThat((int) bytesOf("dev/punctual/spark/" + type)[MAJOR_VERSION_AT]).isEqualTo(JAVA_8);
  }

  @Test
  void aJavaThatCannotLoadPunctualGetsOneWarning() throws Exception {
    for (String type : List.of("dev/punctual/spark/Driver", "dev/punctual/spark/hint/HintRule")) {
      byte[] fromTheFuture = bytesOf(type);
      fromTheFuture[MAJOR_VERSION_AT] = Byte.MAX_VALUE;
      replace(type, fromTheFuture);
    }

    assertThat(onlyWarning()).contains("steps aside", "needs Java 17");
  }

  @Test
  void aSparkThatWouldNeverCallAnOverrideGetsOneWarning() throws Exception {
    String type = "org/apache/spark/scheduler/TaskSetManager";
    byte[] renamed =
        new String(bytesOf(type), ISO_8859_1)
            .replace("dequeueTaskHelper", "dequeueTaskWorker")
            .getBytes(ISO_8859_1);
    replace(type, renamed);

    assertThat(onlyWarning()).contains("steps aside");
  }

  private void replace(String type, byte[] replacement) throws IOException {
    Path file = folder.resolve(type + ".class");
    Files.createDirectories(file.getParent());
    Files.write(file, replacement);
  }

  /** Runs a job in a new JVM, with the replaced classes first on its path. */
  private String onlyWarning() throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of(
            "-Dspark.master=local",
            "-Dlog4j2.configurationFile=" + TestSpark.HOME.resolve("conf/log4j2.properties"),
            "-cp",
            folder + File.pathSeparator + System.getProperty("java.class.path"),
            PlainJob.class.getName()));
    Process job =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    List<String> log = job.inputReader().lines().toList();

    assertThat(job.waitFor()).as("%s", log).isZero();
    List<String> warnings =
        log.stream().filter(line -> line.matches(".*(WARN|ERROR) .*Punctual.*")).toList();
    assertThat(warnings).as("%s", log).hasSize(1);
    return warnings.get(0);
  }

  private static byte[] bytesOf(String type) throws IOException {
    try (InputStream in = PunctualPlugin.class.getResourceAsStream("/" + type + ".class")) {
      return in.readAllBytes();
    }
  }
}
