package dev.punctual.system.command;

import dev.punctual.system.support.TestSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One run of the built command line, in a folder of its own. */
record Command(int exitCode, String out, String err) {
  static Command run(Path folder, Map<String, String> environment, String... arguments)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Dpunctual.home=" + TestSpark.HOME,
                "-jar",
                TestSpark.HOME.resolve("cli/target/punctual-cli.jar").toString()));
    command.addAll(List.of(arguments));
    return of(folder, environment, command.toArray(String[]::new));
  }

  /** Runs any program, which sees nothing of the tests' own Spark. */
  static Command of(Path folder, Map<String, String> environment, String... command)
      throws IOException, InterruptedException {
    Path out = folder.resolve("out.txt");
    Path err = folder.resolve("err.txt");
    var builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder
        .environment()
        .keySet()
        .removeAll(List.of("SPARK_HOME", "SPARK_SCALA_VERSION", "CLASSPATH"));
    builder.environment().putAll(environment);
    int exitCode = builder.start().waitFor();
    return new Command(exitCode, Files.readString(out), Files.readString(err));
  }
}
