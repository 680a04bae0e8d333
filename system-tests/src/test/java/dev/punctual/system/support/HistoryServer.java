package dev.punctual.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The History Server of the Spark under test, in a process of its own. */
public final class HistoryServer implements AutoCloseable {
  private static final Pattern BOUND =
      Pattern.compile("Bound HistoryServer to (\\S+), and started at \\S+:(\\d+)\\R");

  private final Process process;
  private final Path output;

  /** Settings are {@code key=value}. */
  public HistoryServer(Path logs, boolean withPunctual, String... settings) throws IOException {
    String spark = System.getenv("SPARK_HOME") + "/jars/*";
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m", "-cp"));
    command.add(
        withPunctual
            ? spark
                + File.pathSeparator
                + TestSpark.HOME.resolve("spark-plugin/target/punctual.jar")
            : spark);
    command.add("-Dspark.history.ui.port=0");
    command.add("-Dspark.history.fs.update.interval=1s");
    command.add("-Dspark.history.fs.logDirectory=" + logs.toUri());
    List.of(settings).forEach(setting -> command.add("-D" + setting));
    command.add("org.apache.spark.deploy.history.HistoryServer");
    output = Files.createTempFile(logs.getParent(), "history-server", ".txt");
    process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
  }

  /** Waits until it lists an application as completed, and returns its own address. */
  public String await(String application) {
    TestSpark.await(
        "the History Server", () -> !process.isAlive() || BOUND.matcher(output()).find());
    Matcher bound = BOUND.matcher(output());
    assertThat(bound.find()).as(output()).isTrue();
    assertThat(bound.group(1)).isEqualTo("127.0.0.1");
    String address = "http://127.0.0.1:" + bound.group(2);
    TestSpark.await(
        application + " to be listed",
        () ->
            Web.get(address + "/api/v1/applications?status=completed")
                .body()
                .contains(application));
    return address;
  }

  public String output() {
    try {
      return Files.readString(output);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
