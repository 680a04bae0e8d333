package dev.punctual.cli.bench;

import dev.punctual.cli.Home;
import dev.punctual.cli.SparkSubmit;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Runs urgent TPC-H queries beside batch ones, under Spark's modes and Punctual.")
public final class DemoCommand implements Callable<Integer> {
  @Option(names = "--seed", description = "Decides when urgent queries arrive. Default: 1.")
  private long seed = 1;

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<String> arguments =
        List.of(
            "--driver-java-options",
            "-Dpunctual.outcomes=error -Dlog4j2.configurationFile="
                + Home.conf("log4j2.properties").toUri(),
            "--properties-file",
            Home.conf("demo.conf").toString(),
            "--jars",
            Home.pluginJar().toUri().toString(),
            "--class",
            "dev.punctual.jobs.demo.Demo",
            Home.jobsJar().toString(),
            Long.toString(seed));
    return SparkSubmit.embedded().run(arguments, Map.of("SPARK_LOCAL_IP", "127.0.0.1"));
  }
}
