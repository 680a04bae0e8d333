package dev.punctual.spark.eventlog;

import dev.punctual.estimate.TaskCosts;
import dev.punctual.simulate.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/** The tasks of a logged stage as a simulator needs them: for how long each held a slot. */
final class StageModel {
  /** The share of a stage's work that its estimates spread evenly, and not by records. */
  private static final double FIXED_SHARE = 0.25;

  final TaskCosts actual;
  final TaskCosts estimates;
  final List<Job.Failure> failures = new ArrayList<>();

  /** When the last task that counts ended. */
  final long end;

  StageModel(LoggedStage stage, Map<String, Integer> slots) {
    List<TaskAttempt> attempts = new ArrayList<>(stage.tasks());
    attempts.removeIf(task -> task.outcome.equals("Resubmitted")); // It repeats an earlier success.
    attempts.sort(Comparator.comparingLong(TaskAttempt::launch));
    long last = 0;
    for (TaskAttempt task : attempts) {
      last = task.succeeded() ? Math.max(last, task.finish) : last;
    }
    boolean cutShort = stage.failure().isPresent() || last == 0;
    end = cutShort ? stage.completed() : Math.min(last, stage.completed());
    endBeforeSlotsAreReused(attempts, slots);
    attempts.sort(Comparator.comparingInt(TaskAttempt::index));
    List<TaskAttempt> tasks = new ArrayList<>();
    for (int from = 0, to = 0; from < attempts.size(); from = to) {
      while (to < attempts.size() && attempts.get(to).index == attempts.get(from).index) {
        to++;
      }
      tasks.add(decisive(attempts.subList(from, to), tasks.size()));
    }
    double[] seconds = seconds(tasks, stage.droppedTasks());
    actual = TaskCosts.of(seconds, TaskCosts.EXPERIENCE);
    estimates =
        TaskCosts.of(estimates(tasks, seconds.length, actual.total()), TaskCosts.EXPERIENCE);
  }

  /** Spark stamps a task's finish once it has fetched the result, when the slot is in use again. */
  static void endBeforeSlotsAreReused(List<TaskAttempt> byLaunch, Map<String, Integer> slots) {
    Map<String, PriorityQueue<TaskAttempt>> running = new HashMap<>();
    for (TaskAttempt task : byLaunch) {
      PriorityQueue<TaskAttempt> beside =
          running.computeIfAbsent(
              task.executor,
              id -> new PriorityQueue<>(Comparator.comparingLong(TaskAttempt::finish)));
      if (beside.size() >= slots.getOrDefault(task.executor, Integer.MAX_VALUE)) {
        TaskAttempt before = beside.remove();
        long ran = before.launch + before.get(Metric.RUN_MILLIS);
        before.finish = Math.min(before.finish, Math.max(task.launch, ran));
      }
      beside.add(task);
    }
  }

  /**
   * The attempt that did a task, or else its last. Each one before it is a failure that lasts until
   * the next begins, so that a speculative copy counts once.
   */
  private TaskAttempt decisive(List<TaskAttempt> byLaunch, int task) {
    for (int i = 0; i < byLaunch.size() - 1; i++) {
      TaskAttempt attempt = byLaunch.get(i);
      long next = byLaunch.get(i + 1).launch;
      if (attempt.succeeded() && (attempt.finish > next || byLaunch.get(i + 1).speculative)) {
        return attempt;
      }
      failures.add(new Job.Failure(task, (Math.min(attempt.finish, next) - attempt.launch) / 1e3));
    }
    return byLaunch.get(byLaunch.size() - 1);
  }

  /** A task that outlived its stage counts until the stage's end; a dropped one as the median. */
  private double[] seconds(List<TaskAttempt> tasks, int dropped) {
    double[] seconds =
        tasks.stream()
            .mapToDouble(task -> Math.max(0, Math.min(task.finish, end) - task.launch) / 1e3)
            .toArray();
    if (dropped == 0 || seconds.length == 0) {
      return seconds;
    }
    double[] all = Arrays.copyOf(seconds, seconds.length + dropped);
    Arrays.sort(seconds);
    Arrays.fill(all, seconds.length, all.length, seconds[seconds.length / 2]);
    return all;
  }

  /** What an earlier run would have taught a policy: the stage's work, spread by input size. */
  private static double[] estimates(List<TaskAttempt> tasks, int count, double work) {
    double meanRecords = tasks.stream().mapToLong(TaskAttempt::recordsRead).average().orElse(0);
    double[] estimates = new double[count];
    for (int i = 0; i < count; i++) {
      double size =
          meanRecords > 0 && i < tasks.size() ? tasks.get(i).recordsRead() / meanRecords : 1;
      estimates[i] = work / count * (FIXED_SHARE + (1 - FIXED_SHARE) * size);
    }
    return estimates;
  }
}
