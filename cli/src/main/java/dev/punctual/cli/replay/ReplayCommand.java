package dev.punctual.cli.replay;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.punctual.cli.common.FleetOptions;
import dev.punctual.cli.common.Sources;
import dev.punctual.cli.common.Terminal;
import dev.punctual.format.JsonInput;
import dev.punctual.input.BadInputException;
import dev.punctual.input.Durations;
import dev.punctual.policy.Policies;
import dev.punctual.replay.DeadlineRules;
import dev.punctual.replay.Recording;
import dev.punctual.replay.Replay;
import dev.punctual.replay.ReplayJson;
import dev.punctual.replay.ReplayResult;
import dev.punctual.replay.ReplaySummary;
import dev.punctual.replay.Scenario;
import dev.punctual.replay.Schedulings;
import dev.punctual.report.JsonOutput;
import dev.punctual.simulate.Fleet;
import dev.punctual.simulate.Simulator;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "replay",
    description = "Simulates event logs, a workload or a trace under other policies and clusters.",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ReplayCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "SOURCE",
      description =
          "An event log, or a folder or zip of them, at a path or Hadoop URI; a workload (.json); or Alibaba's batch_task.csv.")
  String source;

  @Option(
      names = "--policy",
      paramLabel = "P",
      split = ",",
      description = "fifo, fair, srpt, or any policy that runs live. Default: fifo,fair,punctual.")
  List<String> policies = new ArrayList<>();

  @Option(
      names = "--deadline",
      paramLabel = "T",
      description = "For the whole application, from its start, such as 45m.")
  @Nullable String deadline;

  @Option(
      names = "--query-deadline",
      paramLabel = "[NAME=]T",
      description =
          "For each query, or those with this name, from its start: a duration such as 90s, or a multiple of its time alone such as 3x. It may be repeated.")
  List<String> queryDeadlines = new ArrayList<>();

  @Mixin FleetOptions fleets;

  @Option(names = "--curve", description = "Also show finish time and cost against cluster size.")
  boolean curve;

  @Option(
      names = "--sizes",
      paramLabel = "N",
      split = ",",
      description = "The executor counts of the curve. Default: a quarter to four times as many.")
  List<Integer> sizes = new ArrayList<>();

  @Mixin Sources sources;

  @Option(names = "--together", description = "Replay all applications on one cluster.")
  boolean together;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Decides which free executor is offered first. Default: 1.")
  long seed = Simulator.DEFAULT_SEED;

  @Mixin ReplayFiles files;
  @Mixin Explanation explanation;
  @Mixin ReplayTable table;

  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  @Override
  public Integer call() throws IOException, InterruptedException {
    checkOptions();
    DeadlineRules rules = rules();
    if (table.isWanted()) {
      return table.run(this);
    }
    List<Supplier<Scenario>> found = sources.open(source, explanation::read);
    if (found.size() > 1 && !together) {
      return replayApart(found, rules);
    }
    List<Scenario> all = found.stream().map(one -> timed(one.get(), rules)).toList();
    ReplayResult result = replay(Scenario.together(all));
    explanation.explain(result, scenario -> timed(scenario, rules));
    PrintWriter out = spec.commandLine().getOut();
    try (JsonGenerator report = JsonOutput.to(out)) {
      print(result, report);
    }
    out.print(json ? "\n" : "");
    return 0;
  }

  ReplayResult replayAlone(Scenario scenario) {
    return replay(timed(scenario, rules()));
  }

  private DeadlineRules rules() {
    return new DeadlineRules(
        Optional.ofNullable(deadline).map(Durations::parse),
        queryDeadlines.stream().map(DeadlineRules.Rule::parse).toList());
  }

  void checkOptions() throws IOException {
    if (policies.isEmpty()) {
      policies =
          files.trace == null
              ? List.of("fifo", "fair", Policies.DEFAULT)
              : List.of(Policies.DEFAULT);
    }
    policies.forEach(Schedulings::create);
    if (files.trace != null && policies.size() > 1) {
      throw new BadInputException("--trace shows one policy; give just one to --policy");
    }
    sizes.forEach(size -> FleetOptions.checked("--sizes", size));
    if (table.isWanted() && explanation.isWanted()) {
      throw new BadInputException("--html and --baseline explain one run, and not a table of many");
    }
    List<Path> inputs =
        Stream.concat(Stream.of(Path.of(source)), Stream.ofNullable(fleets.cluster)).toList();
    files.prepare(inputs);
    explanation.prepare(inputs);
  }

  /** A damaged log is reported, and does not stop the others. */
  private int replayApart(List<Supplier<Scenario>> found, DeadlineRules rules) throws IOException {
    if (files.areWanted() || explanation.isWanted()) {
      throw new BadInputException(
          "%s holds %d applications; for --trace, --dag, --html or --baseline, choose one with --application or add --together"
              .formatted(source, found.size()));
    }
    int exitCode = 0;
    PrintWriter out = spec.commandLine().getOut();
    try (JsonGenerator report = JsonOutput.to(out)) {
      if (json) {
        report.writeStartObject();
        report.writeNumberField("version", JsonInput.VERSION);
        report.writeArrayFieldStart("applications");
      }
      for (Supplier<Scenario> one : found) {
        Scenario scenario;
        try {
          scenario = one.get();
        } catch (BadInputException e) {
          Terminal.of(spec).complain(String.valueOf(e.getMessage()));
          exitCode = CommandLine.ExitCode.USAGE;
          continue;
        }
        print(replay(timed(scenario, rules)), report);
        out.print(json ? "" : "\n");
      }
    }
    out.print(json ? "\n" : "");
    return exitCode;
  }

  /** Times alone come from the recorded cluster, so that deadlines are the same in each what-if. */
  private Scenario timed(Scenario scenario, DeadlineRules rules) {
    Fleet yardstick =
        scenario.recording().map(Recording::fleet).orElseGet(() -> fleets.fleetFor(scenario));
    return rules.applyTo(scenario, yardstick);
  }

  private ReplayResult replay(Scenario scenario) {
    var replay = new Replay(scenario, fleets.fleetFor(scenario), seed);
    files.writeDag(replay);
    List<Replay.Outcome> outcomes =
        policies.stream().map(policy -> files.run(replay, policy)).toList();
    List<Integer> counts = curve && sizes.isEmpty() ? replay.usualSizes() : sizes;
    return ReplayResult.of(replay, outcomes, replay.curve(policies, counts));
  }

  private void print(ReplayResult result, JsonGenerator report) throws IOException {
    if (json) {
      ReplayJson.write(result, report, explanation::writeJson);
    } else {
      new ReplaySummary(result).writeText(spec.commandLine().getOut());
      explanation.writeText(spec.commandLine().getOut());
    }
  }
}
