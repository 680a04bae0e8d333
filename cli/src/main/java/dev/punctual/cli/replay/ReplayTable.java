package dev.punctual.cli.replay;

import dev.punctual.cli.Main;
import dev.punctual.cli.common.SweepOptions;
import dev.punctual.cli.common.Terminal;
import dev.punctual.input.BadInputException;
import dev.punctual.jobs.sweep.Rows;
import dev.punctual.jobs.sweep.Sweeps;
import dev.punctual.replay.Replay;
import dev.punctual.replay.ReplayResult;
import dev.punctual.replay.Scenario;
import dev.punctual.report.Table;
import dev.punctual.simulate.Fleet;
import dev.punctual.simulate.Simulation;
import dev.punctual.spark.eventlog.LogScenario;
import dev.punctual.spark.eventlog.LogSource;
import dev.punctual.spark.eventlog.storage.LogFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Replays applications apart into one table, on this machine or as a Spark job. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ReplayTable {
  private static final List<String> FOR_REPORTS =
      List.of("--json", "--together", "--trace", "--dag", "--html", "--baseline");

  /**
   * Replays one log on an executor, which reads the same command line as the driver did.
   *
   * @param cluster the name under which the cluster file was shared, if there is one
   */
  private record OnExecutor(List<String> arguments, @Nullable String cluster)
      implements Rows.Maker {
    @Override
    public List<List<Object>> rowsOf(String path) throws IOException {
      var parsed = Main.commandLine().parseArgs(arguments.toArray(String[]::new));
      var command = (ReplayCommand) parsed.subcommand().commandSpec().userObject();
      command.fleets.cluster = cluster == null ? null : Sweeps.shared(cluster);
      command.checkOptions();
      return rows(command, LogScenario.of(findAgain(path).read(), command.sources.arrivals));
    }
  }

  @Option(names = "--csv", description = "Print a row for each application, policy and size.")
  boolean csv;

  @Mixin SweepOptions sweep;

  private int exitCode;

  boolean isWanted() {
    return sweep.isAsked() || csv;
  }

  int run(ReplayCommand command) throws IOException, InterruptedException {
    for (String option : FOR_REPORTS) {
      if (command.spec.commandLine().getParseResult().hasMatchedOption(option)) {
        throw new BadInputException(
            option + " does not go with --csv or --master, which make a table");
      }
    }
    if (sweep.isAsked()) {
      int ofSpark = sweep.run(command.spec, spark -> print(command, onSpark(command, spark)));
      return ofSpark == 0 ? exitCode : ofSpark;
    }
    List<Rows> all = new ArrayList<>();
    for (Supplier<Scenario> one : command.sources.open(command.source)) {
      all.add(Rows.of(command.source, unused -> rows(command, one.get())));
    }
    print(command, all);
    return exitCode;
  }

  private static List<Rows> onSpark(ReplayCommand command, Sweeps spark) {
    String source = command.source;
    String anywhere = LogFile.isUri(source) ? source : Path.of(source).toAbsolutePath().toString();
    List<String> paths = command.sources.logs(anywhere).stream().map(LogSource::path).toList();
    Path cluster = command.fleets.cluster;
    return spark.tabulate(
        paths,
        new OnExecutor(
            SweepOptions.arguments(command.spec), cluster == null ? null : spark.share(cluster)));
  }

  /** A log inside a zip is found through the zip. */
  private static LogSource findAgain(String path) {
    return LogSource.find(path.replaceFirst("(?is)(\\.zip)!.*", "$1")).stream()
        .filter(log -> log.path().equals(path))
        .findFirst()
        .orElseThrow(() -> new BadInputException(path + ": the executor finds no log there"));
  }

  private Table print(ReplayCommand command, List<Rows> all) throws IOException {
    var table =
        new Table(
            "application",
            "name",
            "start",
            "policy",
            "executors",
            "slots",
            "queries",
            "met",
            "missed",
            "finish",
            "executor-hours",
            "cost",
            "notes");
    var terminal = Terminal.of(command.spec);
    for (Rows one : all) {
      one.rows().forEach(row -> table.row(row.toArray()));
      if (!one.fault().isEmpty()) {
        terminal.complain(one.fault());
        exitCode = CommandLine.ExitCode.USAGE;
      }
    }
    terminal.print(table, csv);
    return table;
  }

  private static List<List<Object>> rows(ReplayCommand command, Scenario scenario) {
    ReplayResult result = command.replayAlone(scenario);
    Fleet fleet = result.replay().fleet();
    List<Replay.Point> points = result.curve();
    if (points.isEmpty()) {
      points =
          result.outcomes().stream()
              .map(outcome -> new Replay.Point(fleet.atPeak().size(), fleet.slots(), outcome))
              .toList();
    }
    return points.stream().map(point -> row(result.scenario(), point)).toList();
  }

  private static List<Object> row(Scenario scenario, Replay.Point point) {
    Simulation run = point.outcome().simulation();
    return List.of(
        scenario.id(),
        scenario.name(),
        scenario.start().toString(),
        point.outcome().policy(),
        (long) point.executors(),
        point.slots(),
        (long) run.jobs().size(),
        run.met(),
        run.missed(),
        run.finish(),
        run.executorHours(),
        run.cost(),
        String.join(" ", scenario.notes()));
  }
}
