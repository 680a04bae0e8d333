package dev.punctual.simulate;

import dev.punctual.estimate.TaskCosts;
import dev.punctual.input.NamePattern;
import java.util.List;

/**
 * A query to simulate. Times are in seconds.
 *
 * @param id unique in a run
 * @param name what people call it; several jobs may share one
 * @param arrival when it arrives, unless its {@link Pacing} makes that later
 * @param deadline absolute, or infinite
 * @param stages parents first
 */
public record Job(
    String id, String name, double arrival, double deadline, List<Stage> stages, Pacing pacing) {
  /**
   * One of its stages.
   *
   * @param parents positions in {@link Job#stages}
   * @param driverGap the time between its parents' end and its opening
   * @param actual true work, which no policy sees
   * @param sparkJob stages with the same number take their place in Spark's queue together, when
   *     the first of them opens
   * @param failures attempts that come before the ones that succeed
   */
  public record Stage(
      String id,
      List<Integer> parents,
      double driverGap,
      TaskCosts actual,
      TaskCosts estimates,
      int sparkJob,
      List<Failure> failures) {
    public Stage {
      parents = List.copyOf(parents);
      failures = List.copyOf(failures);
      if (actual.tasks() != estimates.tasks()) {
        throw new IllegalArgumentException(
            "Stage %s has %d tasks but %d estimates"
                .formatted(id, actual.tasks(), estimates.tasks()));
      }
    }

    /** A stage of a query that is one Spark job, and in which nothing fails. */
    public Stage(
        String id, List<Integer> parents, double driverGap, TaskCosts actual, TaskCosts estimates) {
      this(id, parents, driverGap, actual, estimates, 0, List.of());
    }

    public Stage withParents(List<Integer> positions) {
      return new Stage(id, positions, driverGap, actual, estimates, sparkJob, failures);
    }
  }

  /** An attempt at a task that fails after some work, at speed 1. */
  public record Failure(int task, double work) {}

  public Job {
    stages = List.copyOf(stages);
    for (int i = 0; i < stages.size(); i++) {
      for (int parent : stages.get(i).parents()) {
        if (parent < 0 || parent >= i) {
          throw new IllegalArgumentException(
              "Stage %s of job %s comes before its parent".formatted(stages.get(i).id(), id));
        }
      }
    }
  }

  /** A job that waits for no other. */
  public Job(String id, double arrival, double deadline, List<Stage> stages) {
    this(id, id, arrival, deadline, stages, Pacing.NONE);
  }

  /** The same job, due at an absolute time or so long after its arrival, whichever comes first. */
  public Job due(double absolute, double allowance) {
    var timed = new Pacing(pacing.after(), allowance, pacing.closing());
    return new Job(id, name, arrival, absolute, stages, timed);
  }

  /** Its absolute deadline if it arrives at a given time; infinite if it has none. */
  public double dueIfArriving(double time) {
    return Math.min(deadline, time + pacing.allowance());
  }

  /** The same job as if it were the only one: it arrives at 0 and has no deadline. */
  public Job alone() {
    var free = new Pacing(List.of(), Double.POSITIVE_INFINITY, pacing.closing());
    return new Job(id, name, 0, Double.POSITIVE_INFINITY, stages, free);
  }

  /** Whether a pattern matches its id or its name. */
  public boolean isCalled(NamePattern pattern) {
    return pattern.matches(id) || pattern.matches(name);
  }

  /** The true work of its tasks, at speed 1. */
  public double work() {
    return stages.stream().mapToDouble(stage -> stage.actual().total()).sum();
  }
}
