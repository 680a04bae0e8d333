package dev.punctual.cli.graph;

import dev.punctual.cli.common.OutputFile;
import dev.punctual.cli.common.Progress;
import dev.punctual.cli.common.SweepOptions;
import dev.punctual.compare.Comparison;
import dev.punctual.compare.ComparisonReport;
import dev.punctual.compare.EnergyExperiments;
import dev.punctual.compare.EwarpExperiments;
import dev.punctual.compare.IheftExperiments;
import dev.punctual.compare.Outcome;
import dev.punctual.compare.Study;
import dev.punctual.generate.Parameter;
import dev.punctual.generate.Recipe;
import dev.punctual.input.BadInputException;
import dev.punctual.model.TaskGraph;
import dev.punctual.plan.Budget;
import dev.punctual.plan.PlanOptions;
import dev.punctual.plan.Planners;
import dev.punctual.report.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "compare",
    description = "Runs planners over the same graphs and scores them.",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class CompareCommand implements Callable<Integer> {
  private static final List<String> USUAL_PLANNERS =
      List.of("heft", "iheft", "cpop", "peft", "auto");
  private static final int USUAL_COUNT = 10;
  private static final int PAPERS_COUNT = 100;
  private static final long ENERGY_STEPS = 5_000_000;

  enum Paper {
    IHEFT,
    ENERGY,
    EWARP
  }

  private interface Runner {
    Outcome run(Comparison comparison, Study study);
  }

  @Spec CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "Graph files, as for plan.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--generate",
      paramLabel = "FAMILY",
      description = "Use generated graphs instead.")
  @Nullable String family;

  @Option(
      names = "--paper",
      paramLabel = "NAME",
      description = "Run a paper's experiments instead: iheft, energy or ewarp.")
  @Nullable Paper paper;

  @Option(
      names = {"-a", "--algorithms", "--algorithm"},
      split = ",",
      paramLabel = "A",
      description = "Planners, or all. Default: heft,iheft,cpop,peft,auto, or the paper's.")
  List<String> algorithms = new ArrayList<>();

  @Option(
      names = "--count",
      paramLabel = "N",
      description = "Generated graphs for each setting. Default: 10, or the paper's.")
  @Nullable Integer count;

  @Option(
      names = "--vary",
      paramLabel = "NAME=X,Y",
      description = "Repeat for each value of a parameter, as in ccr=0.5,1,2.")
  @Nullable String vary;

  @Mixin RecipeOptions parameters;
  @Mixin GraphOptions graphs;
  @Mixin SearchOptions search;
  @Mixin SweepOptions sweep;

  @Option(names = "--csv", description = "Print CSV.")
  boolean csv;

  @Option(names = "--html", paramLabel = "FILE", description = "Also write a page with plots.")
  @Nullable Path html;

  @Override
  public Integer call() throws IOException, InterruptedException {
    checkCombination();
    OutputFile page = html == null ? null : new OutputFile(html, graphs.inputs(files));
    if (sweep.isAsked()) {
      return sweep.run(spec, spark -> report(spark::compare, page).toTable());
    }
    report(CompareCommand::runHere, page);
    return 0;
  }

  private ComparisonReport report(Runner runner, @Nullable OutputFile page) throws IOException {
    ComparisonReport report =
        paper == null
            ? new ComparisonReport(
                List.of(runner.run(comparison(planners(USUAL_PLANNERS)), study())))
            : switch (paper) {
              case IHEFT -> runPaper(runner, countOr(PAPERS_COUNT));
              case ENERGY -> runEnergy();
              case EWARP -> runEwarp(countOr(EwarpExperiments.PAPERS_COUNT));
            };
    PrintWriter out = spec.commandLine().getOut();
    if (csv) {
      report.writeCsv(out);
    } else {
      report.writeText(out);
    }
    out.flush();
    if (page != null) {
      page.write(file -> file.write(report.toHtml()));
    }
    return report;
  }

  private void checkCombination() {
    boolean ofFiles = !files.isEmpty() && paper != Paper.ENERGY;
    if (Stream.of(ofFiles, family != null, paper != null).filter(b -> b).count() != 1) {
      throw new BadInputException("give either graph files, --generate FAMILY or --paper NAME");
    }
    if (family == null && (vary != null || parameters.anyGiven())) {
      throw new BadInputException("--vary and the parameters of graphs need --generate FAMILY");
    }
    if (files.isEmpty() ? graphs.needsFiles() : count != null) {
      throw new BadInputException(
          "--cluster, --bandwidth, --edges and --format go with files only, and --count without");
    }
    if (paper != null && graphs.processors != null) {
      throw new BadInputException("the paper sets its own processors; leave out --processors");
    }
    if (paper != null && paper != Paper.IHEFT && (!algorithms.isEmpty() || sweep.isAsked())) {
      throw new BadInputException("this paper's experiments take neither --algorithms nor Spark");
    }
  }

  private ComparisonReport runPaper(Runner runner, int each) {
    List<Outcome> outcomes = new ArrayList<>();
    for (Study study : IheftExperiments.scored(each, search.seed)) {
      outcomes.add(runner.run(comparison(planners(IheftExperiments.PLANNERS)), study));
    }
    // A search would only show its time limit, tens of thousands of times.
    outcomes.add(
        runner.run(
            comparison(IheftExperiments.PLANNERS), IheftExperiments.timed(each, search.seed)));
    return new ComparisonReport(outcomes)
        .conclude("Beside Wang, Huang and Deng (2012)", IheftExperiments.besideThePaper(outcomes));
  }

  private int countOr(int byDefault) {
    if (count != null && count < 1) {
      throw new BadInputException("the number of graphs is " + count + "; give 1 or more");
    }
    return count == null ? byDefault : count;
  }

  /** With a second for each of the paper's 1,620 cases, this would take half an hour. */
  private ComparisonReport runEnergy() {
    PlanOptions options = search.toPlanOptions(Budget.ofSteps(ENERGY_STEPS));
    int each = files.isEmpty() ? countOr(EnergyExperiments.PAPERS_COUNT) : files.size();
    IntFunction<TaskGraph> graph =
        i ->
            files.isEmpty()
                ? EnergyExperiments.standIn(search.seed + i)
                : graphs.readShape(files.get(i));
    return Progress.of(
        "Energy",
        (long) each * EnergyExperiments.SETTINGS,
        step -> EnergyExperiments.run(each, graph, options, step));
  }

  private ComparisonReport runEwarp(int each) {
    return Progress.of(
        "Reservations",
        (long) each * EwarpExperiments.SETTINGS,
        step -> EwarpExperiments.run(each, search.toPlanOptions(), step));
  }

  private Study study() {
    if (family == null) {
      return Study.of(
          Text.count(files.size(), "file"), files.size(), i -> graphs.read(files.get(i)));
    }
    Recipe recipe = parameters.toRecipe(family, graphs.processors);
    int each = countOr(USUAL_COUNT);
    if (vary == null) {
      return Study.of(recipe.toString(), each, i -> recipe.generate(search.seed + i));
    }
    String[] nameAndValues = vary.split("=", 2);
    try {
      String list = nameAndValues.length == 2 ? nameAndValues[1] : "";
      double[] values =
          Arrays.stream(list.split(",", -1)).mapToDouble(Double::parseDouble).toArray();
      return Study.varying(recipe, each, search.seed, Parameter.named(nameAndValues[0]), values);
    } catch (NumberFormatException e) {
      throw new BadInputException("--vary is '" + vary + "'; give one such as ccr=0.5,1,2", e);
    }
  }

  private List<String> planners(List<String> byDefault) {
    if (algorithms.stream().anyMatch("all"::equalsIgnoreCase)) {
      return Planners.names();
    }
    return algorithms.isEmpty()
        ? byDefault
        : algorithms.stream().map(name -> Planners.named(name).name()).distinct().toList();
  }

  private Comparison comparison(List<String> planners) {
    PlanOptions options = search.toPlanOptions();
    return new Comparison(
        planners.stream().map(Planners::named).toList(),
        sweep.isAsked() && search.threads == null ? options.withThreads(1) : options);
  }

  private static Outcome runHere(Comparison comparison, Study study) {
    return Progress.of(study.title(), study.graphCount(), step -> comparison.run(study, step));
  }
}
