package dev.punctual.cli.submit;

import static java.util.Objects.requireNonNull;

import dev.punctual.cli.Home;
import dev.punctual.cli.Main;
import dev.punctual.cli.SparkSubmit;
import dev.punctual.cli.common.Terminal;
import dev.punctual.input.BadInputException;
import dev.punctual.spark.config.DeadlineSpec;
import dev.punctual.spark.config.Setting;
import dev.punctual.spark.config.Settings;
import dev.punctual.spark.status.StatusEcho;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "submit",
    description = {
      "Runs spark-submit with the plugin on, shows progress and a summary, and exits with its code.",
      "It uses the Spark under SPARK_HOME or on the PATH, and otherwise the embedded one."
    },
    modelTransformer = SubmitCommand.PassTheRest.class)
public final class SubmitCommand implements Callable<Integer> {
  /** Without it, spark-submit returns as soon as a standalone cluster has the driver. */
  private static final String STANDALONE_WAITS = "spark.standalone.submit.waitAppCompletion";

  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  @Option(
      names = "--deadline",
      paramLabel = "T",
      description =
          "For the whole application: a duration such as 1h30m, or an instant such as "
              + DeadlineSpec.INSTANT_EXAMPLE
              + ".")
  private @Nullable String deadline;

  @Option(
      names = "--fail-on-miss",
      description =
          "Exit with 3 if the application succeeded, but it or a query missed a deadline.")
  private boolean failOnMiss;

  @SuppressWarnings("NullAway.Init")
  @Mixin
  private ClusterChoice clusters;

  @Parameters(
      paramLabel = "SPARK-SUBMIT-ARGS",
      arity = "1..*",
      description = "Passed on unchanged.")
  private List<String> sparkArguments = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Map<String, String> added = new TreeMap<>();
    if (deadline != null) {
      added.put(Settings.APPLICATION_DEADLINE, DeadlineSpec.parse(deadline).toString());
    }
    SparkSubmit spark = SparkSubmit.find();
    var route = clusters.route(sparkArguments, spark.defaultsFile(), deadline, Terminal.of(spec));
    if (route.exitCode().isPresent()) {
      return route.exitCode().getAsInt();
    }
    var arguments = new SubmitArguments(route.arguments(), spark.defaultsFile());
    Settings settings = Settings.from(arguments.conf());
    arguments.conf().keySet().stream()
        .sorted()
        .flatMap(key -> Settings.warningFor(key).stream())
        .forEach(this::warn);
    if (spark.isEmbedded() && arguments.application().endsWith(".py")) {
      throw new BadInputException(
          "The embedded Spark runs only jars. Install PySpark, or point SPARK_HOME at a Spark");
    }
    Optional<String> statusFile = settings.get(Setting.STATUS_FILE);
    if (statusFile.isEmpty() && arguments.isClusterMode()) {
      String need =
          "in cluster mode, progress and outcome need --conf %s=PATH, on a file system that this machine shares with the driver"
              .formatted(Setting.STATUS_FILE);
      if (failOnMiss) {
        throw new BadInputException("--fail-on-miss cannot work: " + need);
      }
      warn(need);
      return spark.run(arguments.withPlugin(Home.pluginJar(), added), Map.of());
    }
    String location = statusFile.isPresent() ? statusFile.get() : temporaryFile();
    String run = settings.get(Setting.STATUS_RUN).orElse(UUID.randomUUID().toString());
    added.put(Setting.STATUS_FILE.key(), location);
    added.put(Setting.STATUS_RUN.key(), run);
    if (arguments.isClusterMode() && !arguments.conf().containsKey(STANDALONE_WAITS)) {
      added.put(STANDALONE_WAITS, "true");
    }
    var report = new SubmitReport(run, spec.commandLine().getErr());
    int exitCode;
    SubmitWatch watch = watch(location, spark, arguments, report);
    try (watch) {
      exitCode = spark.run(arguments.withPlugin(Home.pluginJar(), added), Map.of());
    }
    boolean missed = report.finish(exitCode);
    return exitCode == 0 && missed && failOnMiss ? Main.LIMIT_BROKEN : exitCode;
  }

  private static SubmitWatch watch(
      String location, SparkSubmit spark, SubmitArguments arguments, SubmitReport report)
      throws IOException {
    if (location.startsWith("file:")) {
      return SubmitWatch.of(
          Path.of(location.replaceFirst("^file:(//(localhost)?(?=/))?", "")), report::accept);
    }
    List<String> echo = arguments.forLocalTool(StatusEcho.class, Home.pluginJar(), location);
    return SubmitWatch.of(spark.prepare(echo, Map.of()), report::accept);
  }

  /** As Hadoop writes a path, which is without a URI's escapes. */
  private static String temporaryFile() throws IOException {
    Path file = Files.createTempDirectory("punctual").resolve("status.json");
    requireNonNull(file.getParent()).toFile().deleteOnExit();
    file.toFile().deleteOnExit();
    return "file:" + file;
  }

  private void warn(String warning) {
    Terminal.of(spec).complain("warning: " + warning);
  }

  /** Everything from the first word that is not ours belongs to Spark or to the application. */
  static final class PassTheRest implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      command.parser().unmatchedOptionsArePositionalParams(true).stopAtPositional(true);
      return command;
    }
  }
}
