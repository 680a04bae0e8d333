package dev.punctual.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Where things are: in a checkout that {@code bin/punctual} has built, or in a release. */
public final class Home {
  private Home() {}

  public static Path pluginJar() {
    return built("spark-plugin", "lib").resolve("punctual.jar");
  }

  public static Path jobsJar() {
    return built("jobs", "lib").resolve("punctual-jobs-bundle.jar");
  }

  public static Path cliJar() {
    return built("cli", "lib/cli").resolve("punctual-cli.jar");
  }

  /** The libraries of the command line that a sweep's executors need, as URIs. */
  public static List<String> sweepJars() throws IOException {
    try (Stream<Path> jars = Files.list(cliJar().resolveSibling("lib"))) {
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
    return built("runtimes/spark-4.3", "lib/spark");
  }

  public static Path conf(String file) {
    return resolve("conf/" + file);
  }

  private static Path built(String module, String inRelease) {
    return resolve(Files.exists(resolve("pom.xml")) ? module + "/target" : inRelease);
  }

  private static Path resolve(String path) {
    return Path.of(System.getProperty("punctual.home", ""))
        .resolve(path)
        .toAbsolutePath()
        .normalize();
  }
}
