package dev.punctual.spark.live;

import dev.punctual.explain.Run;
import dev.punctual.spark.journal.QueryReport.Effort;
import dev.punctual.spark.journal.QueryReport.Span;
import dev.punctual.spark.live.TaskLog.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the tasks of one stage have done, in all its attempts. {@link TaskLog}'s lock guards it. */
final class StageLog {
  /**
   * The time of a query, in Spark's milliseconds.
   *
   * @param stopped from when tasks were killed to stop it, which is no fault of theirs
   */
  record Window(long start, long end, long stopped, int slots) {
    double seconds(long time) {
      return (Math.max(start, Math.min(end, time)) - start) / 1e3;
    }
  }

  /**
   * A stage as the accountant takes it, and in summary.
   *
   * @param whole false if some task is known to be missing
   */
  record Reading(List<Run.Stage> attempts, @Nullable Effort effort, boolean whole) {}

  private static final class Attempt {
    final Map<Long, Task> running = new HashMap<>();
    final List<Task> ended = new ArrayList<>();
    int width;
    long opened;
    long closed = Long.MAX_VALUE;
    boolean succeeded;
  }

  private final int id;
  private final Map<Integer, Attempt> attempts = new TreeMap<>();
  private int size;
  private boolean incomplete;

  /** How many queries want it. */
  int watchers;

  StageLog(int id) {
    this.id = id;
  }

  int size() {
    return size;
  }

  void submitted(int number, int width, long time) {
    var attempt = new Attempt();
    attempt.width = width;
    attempt.opened = time;
    attempts.put(number, attempt);
  }

  void completed(int number, boolean succeeded, long time) {
    Attempt attempt = known(number);
    if (attempt != null) {
      attempt.closed = time;
      attempt.succeeded = succeeded;
    }
  }

  void started(int number, long task, Task launched) {
    Attempt attempt = known(number);
    if (attempt != null && !incomplete && attempt.running.put(task, launched) == null) {
      size++;
    }
  }

  void ended(int number, long task, Task finished) {
    Attempt attempt = known(number);
    if (attempt != null && !incomplete) {
      size += attempt.running.remove(task) == null ? 1 : 0;
      attempt.ended.add(finished);
    }
  }

  /** Forgets its tasks, and takes no more. */
  void drop() {
    for (Attempt attempt : attempts.values()) {
      attempt.running.clear();
      attempt.ended.clear();
    }
    size = 0;
    incomplete = true;
  }

  List<Long> taskSets() {
    return attempts.keySet().stream().map(number -> Submission.taskSet(id, number)).toList();
  }

  void takeQueueTimes(Map<Long, Long> byTaskSet) {
    attempts.forEach(
        (number, attempt) ->
            attempt.opened =
                byTaskSet.getOrDefault(Submission.taskSet(id, number), attempt.opened));
  }

  Reading read(Window window) {
    Set<Integer> done = new HashSet<>();
    List<Run.Stage> runs = new ArrayList<>();
    boolean whole = !incomplete;
    for (Attempt attempt : attempts.values()) {
      runs.add(run(attempt, window, done));
      whole &= !attempt.succeeded || done.size() >= attempt.width;
    }
    return new Reading(runs, runs.isEmpty() ? null : effort(runs), whole);
  }

  private @Nullable Attempt known(int number) {
    incomplete |= !attempts.containsKey(number);
    return attempts.get(number);
  }

  private Run.Stage run(Attempt attempt, Window window, Set<Integer> done) {
    double closed = window.seconds(attempt.closed);
    List<Run.Task> tasks = new ArrayList<>();
    Set<Integer> underWay = new HashSet<>();
    for (Task task : attempt.ended) {
      boolean useful =
          task.succeeded() ? done.add(task.partition()) : task.finish() >= window.stopped();
      tasks.add(run(task, window, window.seconds(task.finish()), !useful));
      if (useful) {
        underWay.add(task.partition());
      }
    }
    for (Task task : attempt.running.values()) {
      tasks.add(run(task, window, closed, !underWay.add(task.partition())));
    }
    // Tasks that never started waited to the end. More of them than slots would change nothing.
    int waiting = attempt.succeeded ? 0 : Math.min(window.slots(), attempt.width - underWay.size());
    for (int i = 1; i <= waiting; i++) {
      tasks.add(new Run.Task(-i, "", closed, closed, false, 0, 0));
    }
    tasks.sort(Comparator.comparingDouble(Run.Task::start));
    double opened =
        Math.min(window.seconds(attempt.opened), tasks.isEmpty() ? closed : tasks.get(0).start());
    return new Run.Stage(
        Integer.toString(id), "", id, List.of(), opened, closed, Run.Volume.NONE, tasks);
  }

  private static Run.Task run(Task task, Window window, double finish, boolean wasted) {
    double start = Math.min(finish, window.seconds(task.launch()));
    double gc = Math.min(finish - start, task.gcMillis() / 1e3);
    double fetchWait = Math.min(finish - start - gc, task.fetchWaitMillis() / 1e3);
    return new Run.Task(task.partition(), task.executor(), start, finish, wasted, gc, fetchWait);
  }

  private static Effort effort(List<Run.Stage> runs) {
    List<Run.Task> launched =
        runs.stream()
            .flatMap(run -> run.tasks().stream())
            .filter(task -> task.index() >= 0)
            .toList();
    List<Run.Task> useful = launched.stream().filter(task -> !task.wasted()).toList();
    Run.Task longest =
        useful.stream().max(Comparator.comparingDouble(Run.Task::length)).orElse(null);
    long closed = millis(runs.get(runs.size() - 1).closed());
    long began = launched.isEmpty() ? closed : Math.min(closed, millis(launched.get(0).start()));
    return new Effort(
        new Span(began, closed),
        Math.max(0, began - millis(runs.get(0).opened())),
        runs.size(),
        launched.size() - useful.size(),
        millis(useful.stream().mapToDouble(Run.Task::length).average().orElse(0)),
        longest == null ? 0 : millis(longest.length()),
        longest == null ? "" : longest.executor());
  }

  private static long millis(double seconds) {
    return Math.round(1e3 * seconds);
  }
}
