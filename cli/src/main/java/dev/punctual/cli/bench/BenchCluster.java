package dev.punctual.cli.bench;

import dev.punctual.cli.Home;
import dev.punctual.cli.SparkSubmit;
import dev.punctual.cli.common.SweepOptions;
import dev.punctual.cli.submit.SubmitArguments;
import dev.punctual.input.BadInputException;
import dev.punctual.input.Spelling;
import dev.punctual.jobs.bench.BenchOptions;
import dev.punctual.jobs.bench.LocalCluster;
import dev.punctual.jobs.bench.RunFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Where {@code bench} runs: on the master that it is given, or on a cluster that it starts. */
final class BenchCluster {
  private static final String JAVA_OPTIONS = "spark.driver.defaultJavaOptions";

  /** Never contacted. It makes spark-submit read the options for a standalone cluster. */
  private static final String NOT_YET_STARTED = "spark://127.0.0.1:0";

  /** Those of spark-submit's options that make sense here. Each takes a value. */
  private static final List<String> SPARK_OPTIONS =
      List.of(
          ("--conf -c --properties-file --extra-properties-file --jars --packages --exclude-packages"
                  + " --repositories --files --archives --name --driver-memory --driver-cores"
                  + " --driver-java-options --driver-library-path --driver-class-path"
                  + " --executor-memory --executor-cores --total-executor-cores --num-executors"
                  + " --queue --principal --keytab --proxy-user --deploy-mode")
              .split(" "));

  private static final List<String> SPARK_SWITCHES =
      List.of("--verbose", "-v", "--load-spark-defaults");

  @SuppressWarnings("NullAway.Init")
  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--master",
      paramLabel = "URL",
      description = "Default: a standalone cluster with two executors, started on this machine.")
  private @Nullable String master;

  @Parameters(
      paramLabel = "SPARK-SUBMIT-OPTIONS",
      description = "Such as --conf or --num-executors.")
  private List<String> sparkOptions = new ArrayList<>();

  boolean isInOneProcess() {
    return master().matches("local(\\[.*)?");
  }

  boolean isElsewhere() {
    return !master().isEmpty() && !master().startsWith("local");
  }

  /** All that makes one run's cluster differ from another's. */
  List<String> facts() throws IOException {
    List<String> facts = new ArrayList<>(sparkOptions);
    facts.add(master());
    facts.add(spark().defaultsFile().toString());
    facts.add(new TreeMap<>(submission(spark(), List.of(), List.of()).conf()).toString());
    return facts;
  }

  /** Runs the driver to its end, and returns its exit code. */
  int run(RunFolder folder, long stopAfterSeconds, BenchOptions options)
      throws IOException, InterruptedException {
    boolean own = master().isEmpty();
    List<String> javaOptions = new ArrayList<>();
    javaOptions.add("-Dpunctual.outcomes=error");
    javaOptions.add("-Dlog4j2.configurationFile=" + Home.conf("log4j2.properties").toUri());
    List<String> defaults = new ArrayList<>(List.of("--master", own ? NOT_YET_STARTED : master()));
    Map<String, String> environment = new HashMap<>();
    if (!isElsewhere()) {
      environment.put("SPARK_LOCAL_IP", "127.0.0.1");
      javaOptions.add("\"-Djava.io.tmpdir=" + Files.createDirectories(folder.file("tmp")) + '"');
    }
    if (own) {
      javaOptions.add(LocalCluster.JVM_OPTIONS + " -Xms768m");
    }
    String theirs = submission(spark(), List.of(), List.of()).conf().get(JAVA_OPTIONS);
    javaOptions.add(theirs == null ? "" : theirs);
    List<String> arguments = new ArrayList<>();
    Collections.addAll(
        arguments,
        folder.path().toString(),
        Boolean.toString(own),
        Long.toString(stopAfterSeconds));
    arguments.addAll(options.toArguments());
    Map<String, String> settings = Map.of(JAVA_OPTIONS, String.join(" ", javaOptions));
    return spark()
        .run(
            submission(spark(), defaults, arguments).withPlugin(Home.pluginJar(), settings),
            environment);
  }

  private SparkSubmit spark() {
    return master().isEmpty() ? SparkSubmit.embedded() : SparkSubmit.find();
  }

  /** The one that the command line names, directly or in a file; empty if none. */
  private String master() {
    String named =
        master != null
            ? master
            : submission(SparkSubmit.embedded(), List.of(), List.of())
                .conf()
                .getOrDefault("spark.master", "");
    return named.isEmpty() ? named : SweepOptions.checkMaster(named);
  }

  private SubmitArguments submission(SparkSubmit spark, List<String> before, List<String> after) {
    checkSparkOptions();
    List<String> all = new ArrayList<>(before);
    all.addAll(sparkOptions);
    Collections.addAll(all, "--deploy-mode", "client", "--class", "dev.punctual.jobs.bench.Bench");
    all.add(Home.jobsJar().toString());
    all.addAll(after);
    try {
      return new SubmitArguments(all, spark.defaultsFile());
    } catch (IOException e) {
      throw new BadInputException("Cannot find Spark's settings: " + e, e);
    }
  }

  /** Every word that is not ours is for Spark. */
  static final class TakeSparkOptions implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      command.parser().unmatchedOptionsArePositionalParams(true);
      return command;
    }
  }

  /** A misspelt option of ours would otherwise be refused by Spark, with Spark's usage. */
  private void checkSparkOptions() {
    for (var words = sparkOptions.iterator(); words.hasNext(); ) {
      String[] option = words.next().split("=", 2);
      if (SPARK_SWITCHES.contains(option[0])) {
        continue;
      }
      if (!SPARK_OPTIONS.contains(option[0])) {
        List<String> known =
            Stream.concat(spec.optionsMap().keySet().stream(), SPARK_OPTIONS.stream()).toList();
        throw new BadInputException(
            "bench has no option '%s'. Did you mean %s?"
                .formatted(option[0], Spelling.nearest(option[0], known)));
      }
      if (option.length == 1 && !words.hasNext()) {
        throw new BadInputException(option[0] + " needs a value");
      }
      String value = option.length == 1 ? words.next() : option[1];
      if (option[0].equals("--deploy-mode") && !value.equals("client")) {
        throw new BadInputException(
            "bench keeps its driver and results on this machine; leave out --deploy-mode");
      }
    }
  }
}
