package dev.punctual.generate;

import dev.punctual.input.BadInputException;
import dev.punctual.input.Spelling;
import dev.punctual.model.Cluster;
import dev.punctual.model.GraphBuilder;
import dev.punctual.model.Processor;
import dev.punctual.model.TaskGraph;
import dev.punctual.report.Text;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * How to generate graphs, with the parameters of Wang, Huang and Deng (2012). Immutable.
 *
 * <pre>{@code
 * TaskGraph graph = Recipe.of(Family.RANDOM).with(Parameter.TASKS, 500).generate(1);
 * }</pre>
 */
public final class Recipe {
  private static final long MOST_TIMES = 100_000_000;

  /** How a task's times on different processors relate. */
  public enum Speeds {
    /** Each time is drawn on its own, as in the paper. */
    UNRELATED,
    /** Each task has one amount of work, and each processor a speed from 0.5 to 2. */
    RELATED,
    /** Each task takes the same time everywhere. */
    EQUAL
  }

  private final Family family;
  private final Speeds speeds;
  private final Map<Parameter, Double> values;

  private Recipe(Family family, Speeds speeds, Map<Parameter, Double> values) {
    this.family = family;
    this.speeds = speeds;
    this.values = values;
  }

  public static Recipe of(Family family) {
    return new Recipe(family, Speeds.UNRELATED, Map.of());
  }

  public Recipe with(Speeds speeds) {
    return new Recipe(family, speeds, values);
  }

  public Recipe with(Parameter parameter, double value) {
    parameter.check(value);
    Map<Parameter, Double> more = new EnumMap<>(Parameter.class);
    more.putAll(values);
    more.put(parameter, value);
    return new Recipe(family, speeds, more);
  }

  public double get(Parameter parameter) {
    return values.getOrDefault(parameter, parameter.byDefault());
  }

  /**
   * Returns the graph for a seed, which is the same on every machine. Times are whole and uniform.
   * Edge times are uniform from 0, and scaled so that this very graph has the CCR asked for.
   */
  public TaskGraph generate(long seed) {
    check();
    // Random's method is fixed by its specification, but near seeds start alike unless mixed.
    Random random = new Random(new SplittableRandom(seed).nextLong());
    Shape shape =
        new Shape(family, whole(Parameter.TASKS), whole(Parameter.MAX_OUT_DEGREE), random);
    Cluster cluster = cluster(random);
    GraphBuilder graph = new GraphBuilder();
    double meanTime = addTasks(graph, shape.tasks(), cluster, random);
    double[] weights = new double[shape.edges()];
    Arrays.setAll(weights, edge -> random.nextDouble());
    double scale = get(Parameter.CCR) * meanTime / Arrays.stream(weights).average().orElse(1);
    for (int edge = 0; edge < weights.length; edge++) {
      graph.addEdge(shape.from(edge), shape.to(edge), rounded(weights[edge] * scale));
    }
    return graph.build(cluster);
  }

  private void check() {
    if (get(Parameter.MIN_TIME) > get(Parameter.MAX_TIME)) {
      throw new BadInputException(
          "min-time is %d, above the max-time of %d; lower the one or raise the other"
              .formatted(whole(Parameter.MIN_TIME), whole(Parameter.MAX_TIME)));
    }
    if (speeds == Speeds.UNRELATED
        && get(Parameter.TASKS) * get(Parameter.PROCESSORS) > MOST_TIMES) {
      throw new BadInputException(
          "tasks times processors is above %d; ask for fewer, or for related or equal speeds"
              .formatted(MOST_TIMES));
    }
  }

  private Cluster cluster(Random random) {
    Cluster equal = Cluster.uniform(whole(Parameter.PROCESSORS));
    if (speeds != Speeds.RELATED) {
      return equal;
    }
    return Cluster.of(
        equal.processors().stream()
            .map(processor -> processor.withSpeed(rounded(0.5 + 1.5 * random.nextDouble())))
            .toList());
  }

  /** Returns the mean time over all tasks and processors. */
  private double addTasks(GraphBuilder graph, int tasks, Cluster cluster, Random random) {
    int least = whole(Parameter.MIN_TIME);
    int choices = whole(Parameter.MAX_TIME) - least + 1;
    double[] times = new double[speeds == Speeds.UNRELATED ? cluster.size() : 1];
    double sum = 0;
    for (int task = 0; task < tasks; task++) {
      for (int p = 0; p < times.length; p++) {
        times[p] = least + random.nextInt(choices);
        sum += times[p];
      }
      if (speeds == Speeds.UNRELATED) {
        graph.addTask(times);
      } else {
        graph.addTask(times[0]);
      }
    }
    double slowness =
        cluster.processors().stream()
            .mapToDouble(Processor::speed)
            .map(s -> 1 / s)
            .average()
            .orElse(1);
    return slowness * sum / tasks / times.length;
  }

  private int whole(Parameter parameter) {
    return (int) get(parameter);
  }

  private static double rounded(double value) {
    return Math.rint(value * 1000) / 1000;
  }

  /** Returns every setting, as in {@code random, unrelated speeds, tasks 100, ...}. */
  @Override
  public String toString() {
    return describeWithout(List.of());
  }

  /** Like {@link #toString}, without the parameters that an experiment varies. */
  public String describeWithout(List<Parameter> varied) {
    StringBuilder text = new StringBuilder(family + " graphs, " + Spelling.of(speeds) + " speeds");
    for (Parameter parameter : Parameter.values()) {
      if (!varied.contains(parameter)) {
        text.append(", ").append(parameter).append(' ').append(Text.number(get(parameter)));
      }
    }
    return text.toString();
  }
}
