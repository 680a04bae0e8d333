package dev.punctual.cli.bench;

import dev.punctual.cli.Home;
import dev.punctual.cli.common.Sources;
import dev.punctual.format.WorkloadWriter;
import dev.punctual.input.BadInputException;
import dev.punctual.input.Durations;
import dev.punctual.jobs.bench.BenchOptions;
import dev.punctual.jobs.bench.BenchOptions.Kind;
import dev.punctual.jobs.bench.RunFolder;
import dev.punctual.jobs.bench.SqlFolder;
import dev.punctual.replay.Scenario;
import dev.punctual.report.Text;
import dev.punctual.simulate.Job;
import dev.punctual.spark.eventlog.LogScenario;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "bench",
    description = {
      "Measures deadlines met on a real cluster, under Spark's configurations and under Punctual.",
      "The same command resumes an interrupted run."
    },
    sortOptions = false,
    modelTransformer = BenchCluster.TakeSparkOptions.class)
public final class BenchCommand implements Callable<Integer> {
  private static final double DEFAULT_SCALE = 0.2;

  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  @Mixin private BenchCluster cluster = new BenchCluster();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The local folder for all that it writes. Default: punctual-bench.")
  private Path out = Path.of("punctual-bench");

  @Option(names = "--scale", paramLabel = "N", description = "Of TPC-H; 1 is 1 GB. Default: 0.2.")
  private @Nullable Double scale;

  @Option(
      names = "--data",
      paramLabel = "URI",
      description = "A folder for TPC-H's data, on any Hadoop file system. Default: --out.")
  private @Nullable String data;

  @Option(
      names = "--sql",
      paramLabel = "DIR",
      description = "Run these .sql files, those under batch/ without a deadline, after setup.sql.")
  private @Nullable Path sql;

  @Option(names = "--allow-writes", description = "Run SQL that may change data.")
  private boolean allowWrites;

  @Option(
      names = "--from",
      paramLabel = "SOURCE",
      description = "Re-enact an event log or a workload file.")
  private @Nullable String from;

  @Option(
      names = "--policy",
      paramLabel = "P",
      split = ",",
      description = "Default: fifo,fair,fair-tuned,fair-speculation,punctual.")
  private List<String> rivals =
      List.of("fifo", "fair", "fair-tuned", "fair-speculation", "punctual");

  @Option(
      names = "--load",
      paramLabel = "L",
      split = ",",
      description =
          "The share of slot time that queries need. Default: " + BenchOptions.DEFAULT_LOAD + ".")
  private List<Double> loads = List.of();

  @Option(
      names = "--slack",
      paramLabel = "LEAST,MOST",
      split = ",",
      hideParamSyntax = true,
      description =
          "Deadlines, as multiples of each query's time alone. Default: such that the best stock rival misses a quarter in replay.")
  private List<Double> slack = List.of();

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "For each rival and load. Default: 6.")
  private int rounds = 6;

  @Option(names = "--queries", paramLabel = "N", description = "Deadlines in a round. Default: 12.")
  private int queries = 12;

  @Option(names = "--slow-every", paramLabel = "N", description = "Emulate one slow executor in N.")
  private int slowEvery;

  @Option(names = "--slowdown", paramLabel = "X", description = "How much slower. Default: 3.")
  private @Nullable Double slowdown;

  @Option(names = "--seed", paramLabel = "N", description = "Decides the arrivals. Default: 1.")
  private long seed = 1;

  @Option(
      names = "--stop-after",
      paramLabel = "T",
      description = "Start no further Spark application after this long, and resume later.")
  private String stopAfter = "3650d";

  @Option(names = "--json", description = "Print the results as JSON.")
  private boolean json;

  @Override
  @SuppressWarnings("try") // The claim only has to stay open.
  public Integer call() throws IOException, InterruptedException {
    Path home = out.toAbsolutePath().normalize();
    BenchOptions options = options(home);
    long seconds = Durations.parse(stopAfter).toSeconds();
    String recording = from == null ? "" : recording(from);
    List<String> facts = new ArrayList<>(options.toArguments());
    facts.add(sql == null ? recording : SqlFolder.read(sql).toString());
    facts.addAll(cluster.facts());
    try (FileChannel claim = RunFolder.claim(home)) {
      facts.add(codeChecksum());
      RunFolder folder = RunFolder.of(home, facts);
      if (from != null) {
        folder.write(RunFolder.RECORDING, recording);
      }
      if (Files.exists(folder.file(RunFolder.TEXT))) {
        tell(
            "This run had already finished. To measure anew, change --seed or delete "
                + folder.path());
      } else {
        int exitCode = cluster.run(folder, seconds, options);
        if (exitCode != 0 || Files.notExists(folder.file(RunFolder.TEXT))) {
          return exitCode;
        }
      }
      var printer = spec.commandLine().getOut();
      printer.print(Files.readString(folder.file(json ? RunFolder.JSON : RunFolder.TEXT)));
      printer.flush();
      tell("Plots: " + folder.file(RunFolder.PAGE));
    }
    return 0;
  }

  private BenchOptions options(Path home) {
    boolean tpch = sql == null && from == null;
    refuseIf(sql != null && from != null, "--sql and --from are two workloads; give one");
    refuseIf(!tpch && (scale != null || data != null), "--scale and --data are for TPC-H only");
    refuseIf(allowWrites && sql == null, "--allow-writes is for --sql only");
    refuseIf(slowdown != null && slowEvery == 0, "--slowdown needs --slow-every");
    refuseIf(
        slowEvery != 0 && cluster.isInOneProcess(),
        "--slow-every needs executors; leave out --master to get two on this machine");
    refuseIf(
        tpch && data == null && cluster.isElsewhere(),
        "The cluster's executors need a place for TPC-H's data; add one, as in --data hdfs:///tmp");
    refuseIf(data != null && data.isBlank(), "--data is empty; give a folder");
    refuseIf(
        out.toString().matches("[a-zA-Z][\\w+.-]+:/.*"),
        "--out must be a local folder; TPC-H's data can go elsewhere with --data");
    Kind kind = tpch ? Kind.TPCH : sql != null ? Kind.SQL : Kind.RECORDED;
    String source =
        sql != null ? sql.toAbsolutePath().toString() : data != null ? data : "file:" + home;
    return new BenchOptions(
        kind,
        source,
        scale == null ? DEFAULT_SCALE : scale,
        allowWrites,
        rivals,
        loads,
        slack,
        rounds,
        queries,
        slowEvery,
        slowdown == null ? 3 : slowdown,
        seed);
  }

  /** The source's jobs as a workload file, which the driver can read wherever they came from. */
  private String recording(String source) throws IOException {
    var sources = new Sources();
    sources.arrivals = LogScenario.Arrivals.FIXED;
    List<Supplier<Scenario>> found = sources.open(source);
    refuseIf(
        found.size() != 1, source + " holds " + found.size() + " applications; give one's log");
    Scenario scenario = found.get(0).get();
    scenario.notes().forEach(note -> tell("punctual: warning: " + note));
    List<Job> jobs =
        scenario.jobs().stream()
            .filter(job -> job.work() > 0)
            .map(BenchCommand::notDueBeforeArrival)
            .toList();
    refuseIf(jobs.isEmpty(), source + " has no job with tasks");
    refuseIf(
        jobs.size() > BenchOptions.MOST_QUERIES,
        "%s has %d jobs, and the limit is %d; draw fewer with generate --from"
            .formatted(source, jobs.size(), BenchOptions.MOST_QUERIES));
    var text = new StringWriter();
    WorkloadWriter.write(jobs, text);
    return text.toString();
  }

  /** A log may hold a query that started after its deadline, which a workload file may not. */
  private static Job notDueBeforeArrival(Job job) {
    return job.due(Math.max(job.arrival(), job.deadline()), job.pacing().allowance());
  }

  /** Rounds of two versions must not mix. A rebuild of one changes only the dates in its jars. */
  private static String codeChecksum() throws IOException {
    long sum = 0;
    for (Path path : List.of(Home.pluginJar(), Home.jobsJar())) {
      try (var jar = new ZipFile(path.toFile())) {
        sum += jar.stream().mapToLong(ZipEntry::getCrc).sum();
      }
    }
    return Long.toString(sum);
  }

  private void tell(String line) {
    spec.commandLine().getErr().println(Text.printable(line));
  }

  private static void refuseIf(boolean wrong, String message) {
    if (wrong) {
      throw new BadInputException(message);
    }
  }
}
