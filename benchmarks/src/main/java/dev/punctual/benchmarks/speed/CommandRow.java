package dev.punctual.benchmarks.speed;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A run of {@code bin/punctual}, from start to exit. In its words, {@code @name} is one of the
 * {@link Inputs}, {@code >name} is a place to write to, and TASKS, JOBS and EPISODES are the
 * scale's.
 */
record CommandRow(String words) implements Row {
  /** An answer like any other: the deadline cannot be met. */
  private static final int LIMIT_BROKEN = 3;

  @Override
  public String title() {
    return "`" + words.replaceAll("[@>]|conf/clusters/", "") + "`";
  }

  @Override
  public Work work(Inputs inputs) throws IOException {
    List<String> command = new ArrayList<>(List.of("bin/punctual"));
    for (String word : words.split(" ", -1)) {
      command.add(filledIn(word, inputs).toString());
    }
    return () -> run(command);
  }

  @Override
  public Work baseline(Inputs inputs) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Scan.class.getName()));
    for (String input : inputNames()) {
      command.add(filledIn(input, inputs).toString());
    }
    return () -> run(command);
  }

  @Override
  public String baselineKey() {
    return inputNames().toString();
  }

  private List<String> inputNames() {
    return Stream.of(words.split(" ", -1)).filter(word -> word.startsWith("@")).toList();
  }

  private static Object filledIn(String word, Inputs inputs) throws IOException {
    return switch (word) {
      case "TASKS" -> inputs.scale.tasks;
      case "JOBS" -> inputs.scale.jobs;
      case "EPISODES" -> inputs.scale.episodes;
      default ->
          word.startsWith("@")
              ? inputs.file(word.substring(1))
              : word.startsWith(">") ? inputs.output(word.substring(1)) : word;
    };
  }

  private static int run(List<String> command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectOutput(Redirect.DISCARD).start();
    List<String> remarks = process.errorReader().lines().toList();
    int exitCode = process.waitFor();
    if (exitCode != 0 && exitCode != LIMIT_BROKEN) {
      throw new IOException(String.join(" ", command) + " failed: " + remarks);
    }
    return exitCode;
  }
}
