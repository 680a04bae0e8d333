package dev.punctual.cli.graph;

import dev.punctual.input.BadInputException;
import dev.punctual.input.Durations;
import dev.punctual.plan.Budget;
import dev.punctual.plan.PlanOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a planner may spend on one graph. */
final class SearchOptions {
  @Option(
      names = "--time-limit",
      paramLabel = "T",
      description = "Planning time for each graph, such as 200ms. Default: 1s.")
  @Nullable String timeLimit;

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "Limit planning by steps instead of time, so that runs repeat exactly.")
  @Nullable Long steps;

  @Option(names = "--seed", paramLabel = "N", description = "Decides random choices. Default: 1.")
  long seed = 1;

  @Option(names = "--threads", paramLabel = "N", description = "For searches. Default: all cores.")
  @Nullable Integer threads;

  PlanOptions toPlanOptions() {
    return toPlanOptions(PlanOptions.defaults().budget());
  }

  PlanOptions toPlanOptions(Budget byDefault) {
    if (timeLimit != null && steps != null) {
      throw new BadInputException("--time-limit and --steps exclude each other; give one");
    }
    PlanOptions options = PlanOptions.defaults().withBudget(byDefault).withSeed(seed);
    if (timeLimit != null) {
      options = options.withBudget(Budget.ofTime(Durations.parse(timeLimit)));
    } else if (steps != null) {
      options = options.withBudget(Budget.ofSteps(steps));
    }
    return threads == null ? options : options.withThreads(threads);
  }
}
