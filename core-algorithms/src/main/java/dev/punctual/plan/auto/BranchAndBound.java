package dev.punctual.plan.auto;

import dev.punctual.model.Cluster;
import dev.punctual.model.Schedule;
import dev.punctual.model.TaskGraph;
import dev.punctual.plan.LowerBound;
import dev.punctual.plan.Plan;
import dev.punctual.plan.list.Peft;
import dev.punctual.plan.list.Ranks;
import dev.punctual.plan.search.Search;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The exact search. It appends one ready task at a time to one processor, depth first, and drops a
 * branch that cannot beat the incumbent. Tasks are added in order of start, so that each schedule
 * is met once, and of several unused processors that are alike only the first is tried.
 */
final class BranchAndBound {
  static final int MAX_TASKS = 24;

  /** Processors with equal traits can stand in for each other. */
  private record Traits(int host, double freeAt, double price, List<Double> times) {}

  private final Search search;
  private final TaskGraph graph;
  private final Cluster cluster;
  private final double[] least;
  private final double[] leastCost;

  /** The least time from each task's finish on each host to the end. */
  private final double[] after;

  /** For each processor, the last one before it that is alike, or -1. */
  private final int[] twin;

  private final int[] processor;
  private final double[] start;
  private final double[] finish;
  private final double[] laneEnd;
  private final int[] laneSize;
  private final boolean[] placed;
  private boolean cutShort;

  private BranchAndBound(Search search) {
    this.search = search;
    graph = search.graph();
    cluster = graph.cluster();
    least = Ranks.minTimes(graph);
    leastCost = IntStream.range(0, graph.size()).mapToDouble(graph::minCost).toArray();
    after = Peft.optimisticCosts(graph);
    twin = twins();
    processor = new int[graph.size()];
    start = new double[graph.size()];
    finish = new double[graph.size()];
    placed = new boolean[graph.size()];
    laneEnd = IntStream.range(0, cluster.size()).mapToDouble(cluster::freeAt).toArray();
    laneSize = new int[cluster.size()];
  }

  /** Offers every better schedule, and settles the incumbent if the budget lasts to the end. */
  static void run(Search search) {
    BranchAndBound tree = new BranchAndBound(search);
    tree.branch(0, -1, 0, LowerBound.cost(search.graph()));
    if (!tree.cutShort) {
      search.incumbent().settle();
    }
  }

  /** Takes the topological position of the last task placed, and bounds on makespan and cost. */
  private void branch(int depth, int lastPosition, double makespan, double cost) {
    if (depth == graph.size()) {
      search.incumbent().offer(new Schedule(graph, processor, start));
      return;
    }
    cutShort |= !search.goOn(Search.passSteps(graph));
    double now = lastPosition < 0 ? 0 : start[graph.inOrder(lastPosition)];
    double bound = Math.max(makespan, boundOnTheRest(now));
    for (int position = 0; position < graph.size(); position++) {
      int task = graph.inOrder(position);
      if (placed[task] || !isReady(task)) {
        continue;
      }
      if (graph.isJoin(task)) {
        tryOn(depth, position, Schedule.NONE, lastPosition, bound, cost);
        continue;
      }
      for (int p = 0; p < cluster.size(); p++) {
        if (graph.canRun(task, p) && !isRedundant(p)) {
          tryOn(depth, position, p, lastPosition, bound, cost);
        }
      }
    }
  }

  private void tryOn(
      int depth, int position, int p, int lastPosition, double makespan, double cost) {
    if (cutShort || !canWin(makespan, cost)) {
      return;
    }
    int task = graph.inOrder(position);
    processor[task] = p;
    start[task] = earliestStart(task, p);
    finish[task] = start[task] + graph.time(task, p);
    double newMakespan = Math.max(makespan, finish[task] + after(task, p));
    double newCost = cost - leastCost[task] + graph.costWithInputs(task, p, processor);
    if (!follows(position, lastPosition) || !canWin(newMakespan, newCost)) {
      return;
    }
    placed[task] = true;
    if (p == Schedule.NONE) {
      branch(depth + 1, position, newMakespan, newCost);
    } else {
      double oldEnd = laneEnd[p];
      laneEnd[p] = finish[task];
      laneSize[p]++;
      branch(depth + 1, position, newMakespan, newCost);
      laneSize[p]--;
      laneEnd[p] = oldEnd;
    }
    placed[task] = false;
  }

  private boolean canWin(double makespan, double cost) {
    return !Plan.isWithin(search.incumbent().score(), search.goal().score(makespan, cost));
  }

  /** Orders tasks by start, then those of no length first, and then by topological position. */
  private boolean follows(int position, int lastPosition) {
    if (lastPosition < 0) {
      return true;
    }
    int task = graph.inOrder(position);
    int last = graph.inOrder(lastPosition);
    if (start[task] != start[last]) {
      return start[task] > start[last];
    }
    boolean instant = finish[task] == start[task];
    return instant == (finish[last] == start[last]) ? position > lastPosition : !instant;
  }

  /** Bounds the makespan by each unplaced task's best processor, and by the work that is left. */
  private double boundOnTheRest(double now) {
    double bound = 0;
    double work = 0;
    for (int task = 0; task < graph.size(); task++) {
      if (placed[task] || graph.isJoin(task)) {
        continue;
      }
      work += least[task];
      double shortest = Double.POSITIVE_INFINITY;
      for (int p = 0; p < cluster.size() && shortest > bound; p++) {
        double end = Math.max(now, earliestStart(task, p)) + graph.time(task, p);
        shortest = Math.min(shortest, end + after(task, p));
      }
      bound = Math.max(bound, shortest);
    }
    for (int p = 0; p < cluster.size(); p++) {
      work += laneSize[p] > 0 ? Math.max(now, laneEnd[p]) : now;
    }
    return Math.max(bound, work / cluster.size());
  }

  /** Returns the earliest start that the placed parents and the processor's queue allow. */
  private double earliestStart(int task, int p) {
    double ready = Math.max(graph.release(task), p == Schedule.NONE ? 0 : laneEnd[p]);
    for (int e = graph.firstIn(task); e < graph.endIn(task); e++) {
      int parent = graph.from(e);
      if (placed[parent]) {
        ready = Math.max(ready, finish[parent] + graph.delay(e, processor[parent], p));
      }
    }
    return ready;
  }

  private double after(int task, int p) {
    return after[task * cluster.hostCount() + (p == Schedule.NONE ? 0 : cluster.host(p))];
  }

  private boolean isReady(int task) {
    for (int e = graph.firstIn(task); e < graph.endIn(task); e++) {
      if (!placed[graph.from(e)]) {
        return false;
      }
    }
    return true;
  }

  private boolean isRedundant(int p) {
    return twin[p] >= 0 && laneSize[twin[p]] == 0;
  }

  private int[] twins() {
    boolean ownHosts = cluster.hostCount() == cluster.size();
    Map<Traits, Integer> latest = new HashMap<>();
    int[] twins = new int[cluster.size()];
    for (int p = 0; p < twins.length; p++) {
      int processor = p;
      List<Double> times =
          IntStream.range(0, graph.size()).mapToObj(t -> graph.time(t, processor)).toList();
      var traits =
          new Traits(ownHosts ? -1 : cluster.host(p), cluster.freeAt(p), cluster.price(p), times);
      twins[p] = Objects.requireNonNullElse(latest.put(traits, p), -1);
    }
    return twins;
  }
}
