package dev.punctual.cli.graph;

import dev.punctual.cli.Main;
import dev.punctual.cli.common.Numbers;
import dev.punctual.cli.common.OutputFile;
import dev.punctual.cli.common.Terminal;
import dev.punctual.model.TaskGraph;
import dev.punctual.pass.TradeOff;
import dev.punctual.plan.Budget;
import dev.punctual.plan.Plan;
import dev.punctual.plan.PlanOptions;
import dev.punctual.plan.Planner;
import dev.punctual.plan.Planners;
import dev.punctual.report.Text;
import dev.punctual.report.TradeOffReport;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "tradeoff",
    description = {
      "Shows how much energy and money a task graph saves by finishing later.",
      "Here --time-limit is for each search, and is 300ms by default."
    },
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class TradeOffCommand implements Callable<Integer> {
  private static final int MOST_POINTS = 100;
  private static final Budget EACH_SEARCH = Budget.ofTime(Duration.ofMillis(300));

  @Spec CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "A graph with power or prices, as for plan.")
  Path file;

  @Option(
      names = {"-a", "--algorithm"},
      paramLabel = "A",
      description = "The planner of the fastest plan. Default: auto.")
  String algorithm = "auto";

  @Mixin GraphOptions graphs;

  @Option(
      names = "--deadline",
      paramLabel = "T",
      description = "Where the curve ends. Default: twice the fastest plan's makespan.")
  @Nullable String deadline;

  @Option(names = "--points", paramLabel = "N", description = "Deadlines to try. Default: 6.")
  int points = 6;

  @Mixin SearchOptions search;

  @Option(names = "--csv", description = "Print CSV.")
  boolean csv;

  @Option(names = "--html", paramLabel = "FILE", description = "Also write a page with the curves.")
  @Nullable Path html;

  @Override
  public Integer call() throws IOException {
    Numbers.within("--points", points, 2, MOST_POINTS);
    Planner planner = Planners.named(algorithm);
    PlanOptions options = search.toPlanOptions(EACH_SEARCH);
    PlanOptions limited =
        deadline == null ? options : options.withDeadline(PlanCommand.time(deadline));
    OutputFile page = html == null ? null : new OutputFile(html, graphs.inputs(List.of(file)));
    TaskGraph graph = graphs.read(file, TradeOff::check);
    Plan fastest = planner.plan(graph, options);
    double latest = limited.deadline().orElse(2 * fastest.makespan());
    if (!Plan.isWithin(fastest.makespan(), latest)) {
      Terminal.of(spec)
          .complain(
              "the fastest plan found takes %s; give a later --deadline"
                  .formatted(Text.number(fastest.makespan())));
      return Main.LIMIT_BROKEN;
    }
    var report = new TradeOffReport(TradeOff.curve(fastest, latest, points - 1, options));
    Terminal.of(spec).print(report.toTable(), csv);
    if (page != null) {
      page.write(writer -> writer.write(report.toHtml(GraphOptions.name(file))));
    }
    return 0;
  }
}
