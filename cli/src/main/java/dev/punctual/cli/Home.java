package dev.punctual.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Where {@code bin/punctual} has built things. */
public final class Home {
  private Home() {}

  public static Path pluginJar() {
    return resolve("spark-plugin/target/punctual.jar");
  }

  public static Path jobsJar() {
    return resolve("jobs/target/punctual-jobs-bundle.jar");
  }

  public static Path cliJar() {
    return resolve("cli/target/punctual-cli.jar");
  }

  /** The libraries of the command line that a sweep's executors need, as URIs. */
  public static List<String> sweepJars() throws IOException {
    try (Stream<Path> jars = Files.list(resolve("cli/target/lib"))) {
      return jars.filter(
              jar ->
                  jar.getFileName()
                      .toString()
                      .matches(
                          "(core-algorithms|spark-plugin|jobs|picocli|progressbar|fastcsv|ejml)-.*"))
          .map(jar -> jar.toUri().toString())
          .sorted()
          .toList();
    }
  }

  static Path embeddedSpark() {
    return resolve("runtimes/spark-4.3/target");
  }

  public static Path conf(String file) {
    return resolve("conf/" + file);
  }

  private static Path resolve(String path) {
    return Path.of(System.getProperty("punctual.home", ""))
        .resolve(path)
        .toAbsolutePath()
        .normalize();
  }
}
