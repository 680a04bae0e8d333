package dev.punctual.cli.graph;

import dev.punctual.generate.Family;
import dev.punctual.generate.Parameter;
import dev.punctual.generate.Recipe;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The parameters of generated graphs, but for their number of processors. */
final class RecipeOptions {
  private final Map<Parameter, Double> values = new EnumMap<>(Parameter.class);

  @Option(
      names = {"-n", "--tasks"},
      paramLabel = "N",
      description = "Tasks in a graph. Default: 100.")
  void tasks(double value) {
    values.put(Parameter.TASKS, value);
  }

  @Option(
      names = "--max-out-degree",
      paramLabel = "N",
      description = "The most children of a task in random, layered and tree graphs. Default: 4.")
  void maxOutDegree(double value) {
    values.put(Parameter.MAX_OUT_DEGREE, value);
  }

  @Option(names = "--min-time", paramLabel = "N", description = "A task's least time. Default: 5.")
  void minTime(double value) {
    values.put(Parameter.MIN_TIME, value);
  }

  @Option(names = "--max-time", paramLabel = "N", description = "A task's most time. Default: 50.")
  void maxTime(double value) {
    values.put(Parameter.MAX_TIME, value);
  }

  @Option(
      names = "--ccr",
      paramLabel = "X",
      description = "Mean edge time over mean task time. Default: 1.")
  void ccr(double value) {
    values.put(Parameter.CCR, value);
  }

  @Option(
      names = "--speeds",
      paramLabel = "S",
      description = "unrelated (default), related or equal.")
  Recipe.@Nullable Speeds speeds;

  boolean anyGiven() {
    return speeds != null || !values.isEmpty();
  }

  Recipe toRecipe(String family, @Nullable Integer processors) {
    Recipe recipe = Recipe.of(Family.named(family));
    for (Map.Entry<Parameter, Double> entry : values.entrySet()) {
      recipe = recipe.with(entry.getKey(), entry.getValue());
    }
    recipe = speeds == null ? recipe : recipe.with(speeds);
    return processors == null ? recipe : recipe.with(Parameter.PROCESSORS, processors);
  }
}
