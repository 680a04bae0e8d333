package dev.punctual.explain;

import dev.punctual.simulate.Fleet;
import dev.punctual.simulate.Timing;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * What every task of a recorded or simulated run did. Times are seconds from its start.
 *
 * @param name the application's id, or the simulated policy
 */
public record Run(String name, Instant start, double finish, Fleet fleet, List<Query> queries) {
  /**
   * One query.
   *
   * @param settings those in force that bear on speed; they are shown, so none may be secret
   * @param stages parents first
   */
  public record Query(
      Timing timing, String name, Map<String, String> settings, List<Stage> stages) {
    public String id() {
      return timing.id();
    }

    /** The positions of the stage that closed last, of its last parent and so on, in order. */
    public List<Integer> criticalPath() {
      return Run.criticalPath(
          stages.size(), at -> stages.get(at).parents, at -> stages.get(at).closed);
    }
  }

  /** The same for stages of any kind, by their positions, which must put parents first. */
  public static List<Integer> criticalPath(
      int stages, IntFunction<List<Integer>> parents, ToDoubleFunction<Integer> end) {
    Comparator<Integer> byEnd =
        Comparator.comparingDouble(end).thenComparing(Comparator.naturalOrder());
    Deque<Integer> path = new ArrayDeque<>();
    Optional<Integer> next = IntStream.range(0, stages).boxed().max(byEnd);
    while (next.isPresent()) {
      path.push(next.get());
      next = parents.apply(next.get()).stream().max(byEnd);
    }
    return List.copyOf(path);
  }

  /**
   * One attempt at a stage.
   *
   * @param key its fingerprint: the same in every run of its query, and for each attempt
   * @param parents positions in {@link Query#stages}
   * @param opened when its tasks could first have been launched
   * @param tasks in the order of starting
   */
  public record Stage(
      String id,
      String name,
      long key,
      List<Integer> parents,
      double opened,
      double closed,
      Volume volume,
      List<Task> tasks) {}

  /** What useful tasks read, from sources and shuffles, and what they spilled to disk. */
  public record Volume(long records, long bytes, long spilledBytes) {
    public static final Volume NONE = new Volume(0, 0, 0);

    public Volume plus(Volume other) {
      return new Volume(
          records + other.records, bytes + other.bytes, spilledBytes + other.spilledBytes);
    }
  }

  /**
   * One attempt at a task.
   *
   * @param wasted whether it failed, was killed, or did again what had been done
   * @param gc with {@code fetchWait}, a part of its length
   */
  public record Task(
      int index,
      String executor,
      double start,
      double finish,
      boolean wasted,
      double gc,
      double fetchWait) {
    public double length() {
      return finish - start;
    }

    double work() {
      return Math.max(0, length() - gc - fetchWait);
    }
  }

  List<Stage> stages() {
    return queries.stream().flatMap(query -> query.stages.stream()).toList();
  }
}
