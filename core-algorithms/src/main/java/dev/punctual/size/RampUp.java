package dev.punctual.size;

import static java.util.stream.Collectors.toCollection;

import dev.punctual.input.Durations;
import dev.punctual.simulate.Fleet;
import dev.punctual.simulate.Machine;
import dev.punctual.simulate.Timing;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * When executors come under dynamic allocation. Once tasks have waited for a timeout, Spark asks
 * for 1, 2, 4 and so on more, a round at a time, and each takes as long to start as the run's first
 * did. None comes sooner than it did in the run, whose cluster may have been slow to give.
 */
final class RampUp {
  static final String ENABLED = "spark.dynamicAllocation.enabled";

  /** Spark starts with the largest of these. */
  static final List<String> INITIAL =
      List.of(
          "spark.dynamicAllocation.minExecutors",
          "spark.dynamicAllocation.initialExecutors",
          "spark.executor.instances");

  private final Fleet recorded;
  private final double[] joins;
  private final int initial;
  private final double backlogTimeout;
  private final double roundLength;
  private final double firstRequest;
  private final double startUp;

  RampUp(PastRun run) {
    recorded = run.recording().fleet();
    joins = recorded.machines().stream().mapToDouble(Machine::from).sorted().toArray();
    initial = INITIAL.stream().mapToInt(run::count).max().orElse(0);
    backlogTimeout = seconds(run, "spark.dynamicAllocation.schedulerBacklogTimeout", 1);
    roundLength =
        seconds(run, "spark.dynamicAllocation.sustainedSchedulerBacklogTimeout", backlogTimeout);
    firstRequest =
        backlogTimeout
            + run.recording().jobs().stream().mapToDouble(Timing::arrival).min().orElse(0);
    startUp = Math.max(0, joins[0] - (initial > 0 ? 0 : firstRequest));
  }

  /** Executors that come in the first ramp, and stay. */
  Fleet fleet(int executors) {
    List<Machine> peak = recorded.atPeak();
    return new Fleet(
        IntStream.range(0, executors)
            .mapToObj(
                i -> {
                  double seen = joins[Math.min(i, peak.size() - 1)];
                  double asked = i < initial ? 0 : firstRequest + lead(i - initial);
                  return peak.get(0).joining("executor-" + i, Math.max(seen, asked));
                })
            .toList(),
        recorded.launchOverhead());
  }

  /** The most that is lost because the run gave executors back and then needed them again. */
  double laterRamps(int executors) {
    TreeSet<Double> joined = Arrays.stream(joins).boxed().collect(toCollection(TreeSet::new));
    long ramps =
        recorded.machines().stream()
            .filter(machine -> machine.exit() == Machine.Exit.RELEASED)
            .map(machine -> joined.higher(machine.until()))
            .filter(Objects::nonNull)
            .distinct()
            .count();
    return (double) ramps * (backlogTimeout + lead(executors - 1));
  }

  /** From the first request until an executor is there that has so many before it. */
  private double lead(int before) {
    int rounds = 31 - Integer.numberOfLeadingZeros(before + 1);
    return rounds * roundLength + startUp;
  }

  /** To Spark, a bare number is seconds. */
  private static double seconds(PastRun run, String key, double fallback) {
    String text = run.setting(key, "");
    return Durations.tryParse(text)
        .or(() -> Durations.tryParse(text + "s"))
        .map(time -> time.toMillis() / 1e3)
        .orElse(fallback);
  }
}
