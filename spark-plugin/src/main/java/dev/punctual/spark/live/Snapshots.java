package dev.punctual.spark.live;

import dev.punctual.dispatch.Dispatcher;
import dev.punctual.dispatch.ExecutorState;
import dev.punctual.dispatch.OpenStage;
import dev.punctual.dispatch.QueryState;
import dev.punctual.dispatch.Snapshot;
import dev.punctual.dispatch.StageState;
import dev.punctual.dispatch.StageWork;
import dev.punctual.estimate.TaskCosts;
import dev.punctual.estimate.TaskSizes;
import dev.punctual.spark.extract.DagStage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/**
 * Joins two views into a policy's {@link Snapshot}. The backend's says exactly what is open and
 * running; the tracker's says what lies ahead, but may lag. Only the planning thread uses it.
 */
final class Snapshots {
  /** The usual time between the end of one stage and the first task of the next. */
  private static final double DRIVER_GAP_SECONDS = 0.03;

  /** A submission with the estimates that the dispatcher has for it. */
  private static final class Priced {
    final Submission submission;
    final TaskSizes sizes;
    OptionalLong fingerprint = OptionalLong.empty();

    Priced(Submission submission, TaskSizes sizes) {
      this.submission = submission;
      this.sizes = sizes;
    }
  }

  private record Observed(
      double now, List<ExecutorState> executors, Map<OpenStage, StageWork> work) {}

  private record Shape(long fingerprint, int tasks, double growth) {}

  private final Scheduler scheduler;
  private final Tracker tracker;

  private final Map<Integer, Priced> byStage = new LinkedHashMap<>();
  private Map<Shape, StageWork> ahead = new HashMap<>();
  private Map<Long, Terms> terms = Map.of();
  private boolean awaitsEvents;

  Snapshots(Scheduler scheduler, Tracker tracker) {
    this.scheduler = scheduler;
    this.tracker = tracker;
  }

  /** Measures the input of new stages. Returns whether any open stage has a deadline. */
  boolean takeSubmissions() {
    for (Submission submission : scheduler.takeSubmissions()) {
      OpenStage stage = submission.stage;
      if (stage.deadline() < Double.POSITIVE_INFINITY) {
        tracker.queued(
            stage.id(), Instant.now().minus(Seconds.duration(scheduler.now() - stage.openedAt())));
      }
      TaskSizes sizes = submission.measure();
      byStage.put(submission.sparkStage, new Priced(submission, sizes));
      tracker.sized(submission.sparkStage, sizes);
    }
    return open().stream().anyMatch(p -> p.submission.stage.deadline() < Double.POSITIVE_INFINITY);
  }

  /** Drops what only a snapshot would need, while no query has a deadline. */
  void rest() {
    byStage.values().removeIf(priced -> priced.submission.isOver());
    ahead.clear();
    terms = Map.of();
  }

  /** Whether the last snapshot left out a stage that the tracker had not heard of. */
  boolean awaitsEvents() {
    return awaitsEvents;
  }

  /** The terms of a query in the last snapshot. */
  Terms termsOf(long query) {
    return terms.getOrDefault(query, Terms.NONE);
  }

  /**
   * An open stage stays out for up to {@code eventPatience} seconds, while its events are awaited.
   */
  Snapshot take(double eventPatience) {
    List<Tracker.View> views = tracker.queries();
    terms =
        views.stream().collect(Collectors.toMap(view -> view.id().packed(), Tracker.View::terms));
    Map<Integer, Long> fingerprints = new HashMap<>();
    for (Tracker.View view : views) {
      for (DagStage stage : view.dag()) {
        if (stage.sparkStage().isPresent() && !stage.finished()) {
          fingerprints.put(stage.sparkStage().getAsInt(), stage.fingerprint());
        }
      }
    }
    byStage
        .values()
        .removeIf(p -> p.submission.isOver() && !fingerprints.containsKey(p.submission.sparkStage));
    List<Priced> open = open();
    Map<OpenStage, TaskCosts> prices = newPrices(open, fingerprints);
    Observed observed = scheduler.locked(dispatcher -> observe(dispatcher, open, prices));

    Map<Long, QueryState> queries = new LinkedHashMap<>();
    Map<Shape, StageWork> lastAhead = ahead;
    ahead = new HashMap<>();
    double epoch = observed.now() - System.currentTimeMillis() / 1000.0;
    for (Tracker.View view : views) {
      queries.put(
          view.id().packed(),
          new QueryState(
              view.id().packed(),
              view.aim()
                  .map(due -> epoch + due.toEpochMilli() / 1000.0)
                  .orElse(Double.POSITIVE_INFINITY),
              view.terms().importance(),
              epoch + view.lastProgress() / 1000.0,
              stages(view, observed, lastAhead),
              view.microBatch()));
    }
    awaitsEvents = false;
    for (Priced priced : open) {
      if (!fingerprints.containsKey(priced.submission.sparkStage)) {
        OpenStage stage = priced.submission.stage;
        if (observed.now() < stage.openedAt() + eventPatience) {
          awaitsEvents = true;
        } else {
          addUnheardOf(stage, observed, queries);
        }
      }
    }
    return new Snapshot(observed.now(), observed.executors(), List.copyOf(queries.values()));
  }

  private List<Priced> open() {
    return byStage.values().stream().filter(priced -> !priced.submission.isOver()).toList();
  }

  /** Estimates a stage when it is new, and again if it turns out to be another part of its plan. */
  private Map<OpenStage, TaskCosts> newPrices(List<Priced> open, Map<Integer, Long> fingerprints) {
    Map<OpenStage, TaskCosts> prices = new HashMap<>();
    for (Priced priced : open) {
      long fingerprint =
          fingerprints.getOrDefault(priced.submission.sparkStage, priced.fingerprint.orElse(0));
      if (!priced.fingerprint.equals(OptionalLong.of(fingerprint))) {
        priced.fingerprint = OptionalLong.of(fingerprint);
        prices.put(priced.submission.stage, tracker.estimateSubmitted(fingerprint, priced.sizes));
      }
    }
    return prices;
  }

  private Observed observe(
      Dispatcher dispatcher, List<Priced> open, Map<OpenStage, TaskCosts> prices) {
    double now = scheduler.now();
    prices.forEach(OpenStage::reprice);
    Map<OpenStage, StageWork> work = new HashMap<>();
    open.forEach(p -> work.put(p.submission.stage, dispatcher.observe(p.submission.stage, now)));
    return new Observed(now, dispatcher.observeExecutors(now), work);
  }

  private List<StageState> stages(
      Tracker.View view, Observed observed, Map<Shape, StageWork> lastAhead) {
    List<DagStage> dag = view.dag();
    int slots = observed.executors().stream().mapToInt(ExecutorState::slots).sum();
    List<StageState> states = new ArrayList<>();
    Map<Integer, Integer> positions = new HashMap<>();
    for (int i = 0; i < dag.size(); i++) {
      DagStage stage = dag.get(i);
      List<Integer> parents =
          stage.parents().stream().map(positions::get).filter(Objects::nonNull).toList();
      Priced priced = byStage.get(stage.sparkStage().orElse(-1));
      StageWork work = priced == null ? null : observed.work().get(priced.submission.stage);
      if (priced != null && work != null) {
        positions.put(i, states.size());
        states.add(new StageState(priced.submission.stage.id(), List.of(), true, 0, work));
      } else if (priced == null && !stage.finished()) {
        positions.put(i, states.size());
        work = workAhead(stage, slots, view.growth(), lastAhead);
        states.add(new StageState(stage.key(), parents, false, DRIVER_GAP_SECONDS, work));
      }
    }
    return states;
  }

  /** Scans split their input by the number of slots, and adaptive execution coalesces toward it. */
  private StageWork workAhead(
      DagStage stage, int slots, double growth, Map<Shape, StageWork> lastAhead) {
    boolean bySlots = stage.tasks() == 0 || (stage.coalescible() && stage.tasks() > slots);
    return ahead.computeIfAbsent(
        new Shape(stage.fingerprint(), bySlots ? Math.max(1, slots) : stage.tasks(), growth),
        shape ->
            Objects.requireNonNullElseGet(
                lastAhead.get(shape),
                () ->
                    StageWork.untouched(
                        tracker.estimateAhead(shape.fingerprint(), shape.tasks(), growth))));
  }

  /** A stage whose events are late or lost is planned all the same, with no place in a DAG. */
  private static void addUnheardOf(
      OpenStage stage, Observed observed, Map<Long, QueryState> queries) {
    QueryState query =
        queries.getOrDefault(
            stage.query(),
            new QueryState(stage.query(), stage.deadline(), stage.openedAt(), List.of()));
    List<StageState> stages = new ArrayList<>(query.stages());
    StageWork work = Objects.requireNonNull(observed.work().get(stage));
    stages.add(new StageState(stage.id(), List.of(), true, 0, work));
    double deadline = Math.min(query.deadline(), stage.deadline());
    queries.put(
        query.id(),
        new QueryState(
            query.id(),
            deadline,
            query.importance(),
            query.lastProgress(),
            stages,
            query.microBatch()));
  }
}
