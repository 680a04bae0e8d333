package dev.punctual.cli.common;

import dev.punctual.cli.Home;
import dev.punctual.cli.Main;
import dev.punctual.cli.SparkSubmit;
import dev.punctual.input.BadInputException;
import dev.punctual.jobs.sweep.ParquetFolder;
import dev.punctual.jobs.sweep.Sweeps;
import dev.punctual.report.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/**
 * Moves a command onto Spark. The same command line is given to {@code spark-submit}, so the driver
 * reads its options and prints its results with the same code as one machine does.
 */
public final class SweepOptions {
  /** A command's work on Spark, which ends in the table for {@code --parquet}. */
  public interface Work {
    Table run(Sweeps spark) throws IOException;
  }

  /** In the environment of the driver, so that it does not submit itself again. */
  private static final String IS_DRIVER = "PUNCTUAL_SWEEP_DRIVER";

  @Option(
      names = "--master",
      paramLabel = "URL",
      description = "Run as a Spark job, as on yarn, spark://HOST:7077 or local[8].")
  private @Nullable String master;

  @Option(names = "--conf", paramLabel = "KEY=VALUE", description = "A setting for that job.")
  private Map<String, String> conf = new LinkedHashMap<>();

  @Option(
      names = "--parquet",
      paramLabel = "DIR",
      description = "Have that job also write its results to a new folder.")
  private @Nullable String parquet;

  /** Whether the command is to {@link #run} on Spark. */
  public boolean isAsked() {
    if (master == null && (parquet != null || !conf.isEmpty())) {
      throw new BadInputException("--parquet and --conf need Spark; add --master 'local[*]'");
    }
    if (master != null) {
      checkMaster(master);
    }
    return master != null;
  }

  /** Spark would refuse any other only after its start, and with its own usage. */
  public static String checkMaster(String master) {
    if (!master.matches("yarn|local.*|(spark|k8s|mesos)://.+")) {
      throw new BadInputException(
          "--master is '%s'; give one such as yarn, spark://HOST:7077 or local[8]"
              .formatted(master));
    }
    return master;
  }

  /** Returns the command's exit code. */
  public int run(CommandSpec command, Work work) throws IOException, InterruptedException {
    if (System.getenv(IS_DRIVER) == null) {
      return submit(arguments(command));
    }
    try (Sweeps spark = Sweeps.start(command.qualifiedName())) {
      ParquetFolder folder = parquet == null ? null : spark.parquet(parquet);
      Table table = work.run(spark);
      if (folder != null) {
        folder.write(table);
      }
    }
    return 0;
  }

  /** The whole command line, as it was typed. */
  public static List<String> arguments(CommandSpec command) {
    return List.copyOf(command.root().commandLine().getParseResult().originalArgs());
  }

  private int submit(List<String> commandLine) throws IOException, InterruptedException {
    SparkSubmit spark = SparkSubmit.find();
    Map<String, String> settings = new LinkedHashMap<>();
    Map<String, String> environment = new HashMap<>(Map.of(IS_DRIVER, "true"));
    if (String.valueOf(master).startsWith("local")) {
      environment.put("SPARK_LOCAL_IP", "127.0.0.1");
      settings.put("spark.ui.enabled", "false");
      settings.put("spark.log.level", "ERROR");
    }
    if (spark.isEmbedded()) {
      settings.put(
          "spark.driver.defaultJavaOptions",
          "-Dlog4j2.configurationFile=" + Home.conf("log4j2.properties").toUri());
    }
    settings.put("spark.plugins", ""); // Punctual's own would bring a second copy of the core.
    settings.putAll(conf);
    List<String> jars = new ArrayList<>(Home.sweepJars());
    if (conf.containsKey("spark.jars")) {
      jars.add(conf.get("spark.jars"));
    }
    List<String> arguments = new ArrayList<>();
    arguments.addAll(List.of("--master", String.valueOf(master), "--deploy-mode", "client"));
    settings.forEach((key, value) -> arguments.addAll(List.of("--conf", key + "=" + value)));
    arguments.addAll(List.of("--jars", String.join(",", jars), "--class", Main.class.getName()));
    arguments.add(Home.cliJar().toString());
    arguments.addAll(commandLine);
    return spark.run(arguments, environment);
  }
}
