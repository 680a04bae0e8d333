package dev.punctual.simulate;

import dev.punctual.estimate.TaskCosts;
import dev.punctual.replay.Schedulings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Short ways to write jobs and run them on a simulated cluster. */
public final class Stories {
  public static final double NO_DEADLINE = Double.POSITIVE_INFINITY;

  public record Run(Map<String, Double> finishes, List<Launch> launches) {
    public double finish(String job) {
      return finishes.get(job);
    }
  }

  private Stories() {}

  public static double[] tasks(int count, double seconds) {
    double[] tasks = new double[count];
    Arrays.fill(tasks, seconds);
    return tasks;
  }

  /** A stage whose estimates are right. */
  public static Job.Stage stage(String id, List<Integer> parents, double gap, double... tasks) {
    TaskCosts costs = TaskCosts.of(tasks, TaskCosts.EXPERIENCE);
    return new Job.Stage(id, parents, gap, costs, costs);
  }

  public static Job job(String id, double arrival, double deadline, double... tasks) {
    return new Job(id, arrival, deadline, List.of(stage("0", List.of(), 0, tasks)));
  }

  public static List<Machine> slots(int count) {
    return List.of(new Machine("only", count, 1));
  }

  public static Run run(String policy, List<Machine> machines, Job... jobs) {
    List<Launch> launches = new ArrayList<>();
    return new Run(
        finishes(List.of(jobs), machines, Schedulings.create(policy), launches::add), launches);
  }

  /** The finish time by job id. */
  public static Map<String, Double> finishes(
      List<Job> jobs, List<Machine> machines, Scheduling scheduling, Consumer<Launch> trace) {
    return Simulator.run(
            Workload.of(jobs), new Fleet(machines, 0), scheduling, Simulator.DEFAULT_SEED, trace)
        .jobs()
        .stream()
        .collect(Collectors.toMap(Timing::id, Timing::finish));
  }
}
