package dev.punctual.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;

/** A way to run {@code spark-submit}: the user's own, or that of the embedded Spark. */
public final class SparkSubmit {
  private final Optional<Path> script;

  private SparkSubmit(Optional<Path> script) {
    this.script = script;
  }

  public static SparkSubmit embedded() {
    return new SparkSubmit(Optional.empty());
  }

  /** The one under {@code SPARK_HOME} or on the {@code PATH}, and otherwise the embedded one. */
  public static SparkSubmit find() {
    String path = System.getenv().getOrDefault("PATH", "");
    return new SparkSubmit(
        Stream.concat(
                variable("SPARK_HOME").map(home -> home.resolve("bin")).stream(),
                Arrays.stream(path.split(File.pathSeparator, -1)).map(Path::of))
            .map(folder -> folder.resolve("spark-submit"))
            .filter(Files::isExecutable)
            .findFirst());
  }

  public boolean isEmbedded() {
    return script.isEmpty();
  }

  /** Where Spark will look for its default settings. The file need not exist. */
  public Path defaultsFile() throws IOException {
    Path home =
        script.isPresent()
            ? script.get().toRealPath().resolve("../..").normalize()
            : Home.embeddedSpark();
    return variable("SPARK_CONF_DIR").orElse(home.resolve("conf")).resolve("spark-defaults.conf");
  }

  /** Runs it to its end, on this terminal, and returns its exit code. */
  public int run(List<String> arguments, Map<String, String> environment)
      throws IOException, InterruptedException {
    ProcessBuilder builder = prepare(arguments, environment);
    if (builder.command().isEmpty()) {
      return CommandLine.ExitCode.USAGE;
    }
    Process spark = builder.inheritIO().start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(spark)));
    return spark.waitFor();
  }

  /** Returns a process to start. It has no command if Spark's launcher refuses the arguments. */
  public ProcessBuilder prepare(List<String> arguments, Map<String, String> environment)
      throws IOException {
    var builder = new ProcessBuilder();
    builder.environment().putAll(environment);
    List<String> command = new ArrayList<>();
    if (script.isPresent()) {
      command.add(script.get().toAbsolutePath().toString());
      command.addAll(arguments);
    } else {
      builder.environment().put("SPARK_HOME", Home.embeddedSpark().toString());
      builder.environment().put("SPARK_SCALA_VERSION", "2.13");
      command.addAll(javaCommand(builder, arguments));
    }
    return builder.command(command);
  }

  /**
   * Asks Spark's launcher for the command, as Spark's scripts do: it prints a line, then words that
   * end in NUL. If it refuses the arguments it says why, and prints no word.
   */
  private static List<String> javaCommand(ProcessBuilder builder, List<String> arguments)
      throws IOException {
    List<String> launcher =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                Home.embeddedSpark().resolve("jars") + File.separator + "*",
                "org.apache.spark.launcher.Main",
                "org.apache.spark.deploy.SparkSubmit"));
    launcher.addAll(arguments);
    Process process =
        builder.command(launcher).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    List<String> words = List.of(output.substring(output.indexOf('\n') + 1).split("\0", -1));
    return words.subList(0, words.size() - 1);
  }

  /** An orchestrator that stops this process means to stop the application. */
  private static void stop(Process spark) {
    spark.destroy();
    spark.onExit().join();
  }

  private static Optional<Path> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty()).map(Path::of);
  }
}
