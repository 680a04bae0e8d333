package dev.punctual.cli.graph;

import dev.punctual.cli.Main;
import dev.punctual.cli.common.OutputFile;
import dev.punctual.cli.common.Terminal;
import dev.punctual.input.BadInputException;
import dev.punctual.input.Durations;
import dev.punctual.model.TaskGraph;
import dev.punctual.pass.Pass;
import dev.punctual.pass.Passes;
import dev.punctual.plan.Plan;
import dev.punctual.plan.PlanOptions;
import dev.punctual.plan.Planner;
import dev.punctual.plan.Planners;
import dev.punctual.report.PlanPage;
import dev.punctual.report.PlanReport;
import dev.punctual.report.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "plan", description = "Schedules task graphs.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class PlanCommand implements Callable<Integer> {

  @Spec CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "JSON, WfFormat, DOT, STG, DAX or CSV, plain or gzipped; - is standard input.")
  List<Path> files;

  @Option(
      names = {"-a", "--algorithm"},
      paramLabel = "A",
      description = "The planner, such as heft or peft. Default: auto.")
  String algorithm = "auto";

  @Mixin GraphOptions graphs;

  @Option(
      names = "--deadline",
      paramLabel = "T",
      description = "The latest finish: a number in the graph's unit, or a duration such as 90s.")
  @Nullable String deadline;

  @Option(names = "--budget", paramLabel = "B", description = "The most that the plan may cost.")
  @Nullable Double budget;

  @Option(
      names = "--pass",
      split = ",",
      paramLabel = "P",
      description =
          "Rework the plan by reassign, energy, cost, spare, ewarp or elastic. May be repeated.")
  List<String> passNames = new ArrayList<>();

  @Mixin SearchOptions search;

  @Option(names = "--json", description = "Print one line of JSON for each file.")
  boolean json;

  @Option(names = "--csv", description = "Print the schedule as CSV.")
  boolean csv;

  @Option(names = "--summary", description = "Print the figures without the schedule.")
  boolean summary;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Also write a page with a Gantt chart.")
  @Nullable Path html;

  @Override
  public Integer call() throws IOException {
    if ((json && csv) || (summary && (json || csv))) {
      throw new BadInputException("--json, --csv and --summary exclude each other; give one");
    }
    List<Pass> passes = passNames.stream().map(Passes::named).toList();
    Planner planner = Passes.after(Planners.named(algorithm), passes);
    PlanOptions options = options();
    OutputFile pageFile = html == null ? null : new OutputFile(html, graphs.inputs(files));
    PlanPage page = new PlanPage();
    int exitCode = 0;
    for (int i = 0; i < files.size(); i++) {
      TaskGraph graph = graphs.read(files.get(i), read -> passes.forEach(pass -> pass.check(read)));
      long began = System.nanoTime();
      Plan plan = planner.plan(graph, options);
      double millis = (System.nanoTime() - began) / 1e6;
      PlanReport report =
          new PlanReport(GraphOptions.name(files.get(i)), planner.name(), plan, millis);
      print(report, i == 0);
      if (pageFile != null) {
        page.add(report, options.deadline());
      }
      if (plan.verdict() != Plan.Verdict.MET) {
        Terminal.of(spec).complain(shortfall(report, options));
        exitCode = Main.LIMIT_BROKEN;
      }
    }
    if (pageFile != null) {
      pageFile.write(out -> out.write(page.toHtml()));
    }
    return exitCode;
  }

  private PlanOptions options() {
    PlanOptions options = search.toPlanOptions();
    if (deadline != null) {
      options = options.withDeadline(time(deadline));
    }
    return budget == null ? options : options.withMoneyBudget(budget);
  }

  static double time(String text) {
    try {
      return new BigDecimal(text.strip()).doubleValue();
    } catch (NumberFormatException notBare) {
      return Durations.parse(text).toNanos() / 1e9;
    }
  }

  private void print(PlanReport report, boolean first) throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      report.writeJson(out);
    } else if (csv) {
      report.writeCsv(out, first);
    } else {
      out.print(first ? "" : "\n");
      if (!summary) {
        report.writeTable(out);
        out.print('\n');
      }
      report.writeSummary(out);
    }
    out.flush();
  }

  private static String shortfall(PlanReport report, PlanOptions options) {
    Plan plan = report.plan();
    List<String> limits = new ArrayList<>();
    options.deadline().ifPresent(time -> limits.add("the deadline of " + Text.number(time)));
    options.moneyBudget().ifPresent(money -> limits.add("the budget of " + Text.number(money)));
    String wanted = String.join(" and ", limits);
    boolean priced = plan.schedule().graph().hasPrices();
    return "%s: %s. The best plan found takes %s%s."
        .formatted(
            report.source(),
            plan.verdict() == Plan.Verdict.IMPOSSIBLE
                ? "it is proven impossible to keep " + wanted
                : "no plan was found that keeps " + wanted + ", though one may exist",
            Text.number(plan.makespan()),
            priced ? " and costs " + Text.number(plan.schedule().cost()) : "");
  }
}
