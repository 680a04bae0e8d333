package dev.punctual.cli.size;

import dev.punctual.cli.Main;
import dev.punctual.cli.common.Numbers;
import dev.punctual.cli.common.PastRuns;
import dev.punctual.cli.common.Sources;
import dev.punctual.input.BadInputException;
import dev.punctual.size.Advice;
import dev.punctual.size.AdviceReport;
import dev.punctual.size.Requirement;
import dev.punctual.size.Sizer;
import dev.punctual.spark.config.DeadlineSpec;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "size",
    description = "Finds the smallest cluster on which an application meets its deadline.",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class SizeCommand implements Callable<Integer> {
  private static final int NAMES_SHOWN = 5;

  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "LOGS",
      arity = "1..*",
      description = "Event logs of its past runs, or folders or zips of them.")
  List<String> paths;

  @Option(
      names = "--deadline",
      paramLabel = "T",
      required = true,
      description =
          "A duration from its start, such as 45m, or an instant for a run that starts now.")
  String deadline;

  @Option(
      names = "--confidence",
      paramLabel = "P",
      description = "The share of runs that must be on time. Default: 90%%.")
  String confidence = "90%";

  @Option(
      names = "--growth",
      paramLabel = "X",
      description = "The input to plan for, as a multiple of that in the logs. Default: 1.")
  double growth = 1;

  @Option(
      names = "--margin",
      paramLabel = "P",
      description = "Added to simulated times for their error. Default: 10%%.")
  String margin = "10%";

  @Mixin Sources sources;

  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  @Override
  public Integer call() throws IOException {
    DeadlineSpec given = DeadlineSpec.parse(deadline);
    Instant now = Instant.now();
    Instant due = given.dueFor(now);
    if (!due.isAfter(now)) {
      throw new BadInputException(
          "--deadline " + given + " has passed; give a later one, or a duration");
    }
    var requirement =
        new Requirement(
            Duration.between(now, due).toMillis() / 1e3,
            Numbers.share("--confidence", confidence),
            growth,
            Numbers.share("--margin", margin));
    PastRuns past =
        PastRuns.read(
            paths.stream().flatMap(path -> sources.logs(path).stream()).toList(), sources.arrivals);
    requireOneApplication(past);
    Advice advice = Sizer.advise(past.runs(), requirement);
    var report =
        new AdviceReport(
            advice, Optional.of(due).filter(any -> given instanceof DeadlineSpec.At), past.notes());
    if (json) {
      report.writeJson(spec.commandLine().getOut());
    } else {
      report.writeText(spec.commandLine().getOut());
    }
    return advice.isEnough() ? 0 : Main.LIMIT_BROKEN;
  }

  /** Names that differ only in digits, as in a date, are those of one application. */
  private void requireOneApplication(PastRuns past) {
    List<String> names =
        past.runs().stream().map(run -> run.scenario().name()).distinct().sorted().toList();
    if (sources.name == null
        && names.stream().map(name -> name.replaceAll("\\d+", "0")).distinct().count() > 1) {
      throw new BadInputException(
          "The logs are of different applications, such as %s. Choose one with --application, or all with --application '*'"
              .formatted(String.join(", ", names.subList(0, Math.min(NAMES_SHOWN, names.size())))));
    }
  }
}
