package dev.punctual.benchmarks.speed;

import dev.punctual.format.GraphFile;
import dev.punctual.model.NamedGraphBuilder;
import dev.punctual.model.TaskGraph;
import dev.punctual.model.Validator;
import dev.punctual.pass.Passes;
import dev.punctual.plan.Budget;
import dev.punctual.plan.LowerBound;
import dev.punctual.plan.Plan;
import dev.punctual.plan.PlanOptions;
import dev.punctual.plan.Planners;
import dev.punctual.replay.Schedulings;
import dev.punctual.simulate.Simulator;
import dev.punctual.simulate.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/**
 * A call of the Java API in a warm JVM.
 *
 * @param input the file that holds what the call works on
 */
record ApiRow(String title, String input, SetUp setUp) implements Row {
  /** Does what is not to be timed, and returns the rest. */
  interface SetUp {
    Work of(Inputs inputs) throws IOException;
  }

  private static final String GRAPH = "graph.json";

  static List<Row> all() {
    return List.of(
        new ApiRow("`GraphFile.read`", GRAPH, ApiRow::reading),
        onGraph("`NamedGraphBuilder`", ApiRow::rebuilt),
        onGraph("`heft`", Planners.named("heft")::plan),
        onGraph("`peft`", Planners.named("peft")::plan),
        onGraph(
            "`auto` within 100 ms",
            graph ->
                Planners.named("auto")
                    .plan(
                        graph,
                        PlanOptions.defaults().withBudget(Budget.ofTime(Duration.ofMillis(100))))),
        onGraph("`LowerBound`", LowerBound::makespan),
        onPlan("`Validator`", plan -> Validator.violations(plan.schedule())),
        onPlan("`elastic`", plan -> Passes.named("elastic").apply(plan, PlanOptions.defaults())),
        simulating("fifo"),
        simulating("punctual"));
  }

  @Override
  public Work work(Inputs inputs) throws IOException {
    return setUp.of(inputs);
  }

  @Override
  public Work baseline(Inputs inputs) throws IOException {
    Path file = inputs.file(input);
    return () -> Scan.tokens(file);
  }

  @Override
  public String baselineKey() {
    return input;
  }

  private static Work reading(Inputs inputs) throws IOException {
    Path file = inputs.file(GRAPH);
    return () -> GraphFile.read(file).graph();
  }

  private static Row onGraph(String title, Function<TaskGraph, Object> call) {
    return new ApiRow(title, GRAPH, inputs -> () -> call.apply(inputs.graph));
  }

  private static Row onPlan(String title, Function<Plan, Object> call) {
    return new ApiRow(
        title,
        GRAPH,
        inputs -> {
          Plan plan = Planners.named("heft").plan(inputs.graph);
          return () -> call.apply(plan);
        });
  }

  private static Row simulating(String policy) {
    return new ApiRow(
        "`Simulator` under `" + policy + "`",
        "workload.json",
        inputs ->
            () ->
                Simulator.run(Workload.of(inputs.jobs), Inputs.FLEET, Schedulings.create(policy)));
  }

  private static TaskGraph rebuilt(TaskGraph graph) {
    var builder = new NamedGraphBuilder();
    double[] times = new double[graph.processorCount()];
    for (int task = 0; task < graph.size(); task++) {
      builder.taskWithTimes(graph.id(task), graph.times(task, times));
    }
    for (int e = 0; e < graph.edgeCount(); e++) {
      builder.edge(graph.id(graph.from(e)), graph.id(graph.to(e)), graph.edgeTime(e));
    }
    return builder.build(graph.cluster());
  }
}
