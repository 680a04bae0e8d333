package dev.punctual.spark.live;

import dev.punctual.dispatch.Directive;
import dev.punctual.dispatch.Dispatcher;
import dev.punctual.dispatch.Executor;
import dev.punctual.dispatch.Hold;
import dev.punctual.dispatch.Policy;
import dev.punctual.dispatch.QueryPlan;
import dev.punctual.dispatch.Quota;
import dev.punctual.dispatch.Snapshot;
import dev.punctual.dispatch.Staffing;
import dev.punctual.forecast.SparksOrder;
import dev.punctual.policy.NextBatch;
import dev.punctual.spark.config.Mode;
import dev.punctual.spark.config.Setting;
import dev.punctual.spark.extract.QueryId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks the policy for a directive whenever something changes or the last one expires, on a thread
 * of its own. While no query has a deadline, the policy is not asked at all.
 */
public final class PlanningLoop {
  private static final Logger LOG = LoggerFactory.getLogger(PlanningLoop.class);
  private static final Snapshot EMPTY = new Snapshot(0, List.of(), List.of());

  /** Counted in checks and not in time, so that a long pause of the whole driver is no failure. */
  private static final int MOST_CHECKS_IN_POLICY = 10;

  private static final double LONGEST_SLEEP_SECONDS = 1;
  private static final double SHORTEST_SLEEP_SECONDS = 0.005;

  /** After planning for longer than this it pauses as long again, whatever changes meanwhile. */
  private static final double COSTLY_SECONDS = 0.1;

  /** Unprompted work rests this many times as long as it took, to leave the driver its cores. */
  private static final double REST_FACTOR = 10;

  private final Policy policy;
  private final Staffer staffer;
  private final Controls controls;
  private final Interventions interventions;
  private final Scheduler scheduler;
  private final Tracker tracker;
  private final Guard guard;
  private final Snapshots snapshots;
  private final Wakeup wakeup;
  private final Thread thread = new Thread(this::run, "punctual-planner");

  /** How many checks have found the policy at its present call; negative between calls. */
  private final AtomicInteger checksInPolicy = new AtomicInteger(Integer.MIN_VALUE);

  private volatile boolean stopped;
  private boolean directing;

  /** Whether the dispatcher has any other staffing than Spark's. */
  private boolean staffed;

  private double learnSpeedsAt;

  public PlanningLoop(
      Policy policy,
      Staffer staffer,
      Controls controls,
      Scheduler scheduler,
      Tracker tracker,
      Guard guard,
      Wakeup wakeup) {
    this.policy = policy;
    this.staffer = staffer;
    this.scheduler = scheduler;
    this.tracker = tracker;
    this.guard = guard;
    this.wakeup = wakeup;
    this.controls = controls;
    snapshots = new Snapshots(scheduler, tracker);
    interventions = new Interventions(controls, scheduler, tracker, snapshots);
  }

  public void start() {
    thread.setDaemon(true);
    thread.start();
  }

  public void stop() {
    stopped = true;
    thread.interrupt();
  }

  /** Gives up on a policy that does not return. Call it once a second, from another thread. */
  public void checkPolicy() {
    if (checksInPolicy.incrementAndGet() == MOST_CHECKS_IN_POLICY) {
      var stuck =
          new IllegalStateException(
              "%s has not answered for %d seconds"
                  .formatted(policy.getClass().getName(), MOST_CHECKS_IN_POLICY));
      stuck.setStackTrace(thread.getStackTrace());
      guard.fail(stuck);
      stop();
    }
  }

  private void run() {
    try {
      while (!stopped && guard.isIntact()) {
        double began = scheduler.now();
        double reviewAt = plan();
        double now = scheduler.now();
        if (now - began > COSTLY_SECONDS) {
          Thread.sleep((long) (1000 * Math.min(LONGEST_SLEEP_SECONDS, now - began)));
        }
        double rest = Math.max(SHORTEST_SLEEP_SECONDS, REST_FACTOR * (now - began));
        double sleep = Math.min(LONGEST_SLEEP_SECONDS, Math.max(rest, reviewAt - now));
        wakeup.await(sleep);
      }
    } catch (Throwable e) {
      if (!stopped) {
        guard.fail(e);
      }
    }
  }

  /** Returns when to plan again if nothing changes. */
  private double plan() {
    Mode mode = controls.get(Setting.MODE);
    boolean anyDeadline = snapshots.takeSubmissions() || tracker.anyDeadline();
    List<NextBatch> batches = tracker.nextBatches(scheduler.now());
    boolean needed =
        mode != Mode.OFF && (anyDeadline || controls.hasLimits() || !batches.isEmpty());
    wakeup.setResting(!needed);
    learnSpeeds(needed);
    if (!needed) {
      rest(mode);
      return Double.POSITIVE_INFINITY;
    }
    directing = true;
    boolean refusing = controls.get(Setting.REFUSE);
    Snapshot snapshot =
        staff(
            snapshots.take(
                Math.max(policy.patience(), refusing ? Scheduler.VERDICT_SECONDS : 0) / 2),
            mode);
    Instant taken = Instant.now();
    Directive directive = decide(snapshot, mode, anyDeadline);
    // Forecasts take time, so only a refusal, which must come before a launch, waits for them.
    if (refusing) {
      tracker.forecast(snapshot, directive, taken);
    }
    interventions.cancel();
    publish(
        snapshot,
        mode == Mode.ON
            ? NextBatch.holdFor(batches, withinQuotas(directive, snapshot), snapshot)
            : Directive.NONE);
    if (!refusing && !snapshots.awaitsEvents()) {
      tracker.forecast(snapshot, directive, taken);
    }
    double reviewAt =
        Math.min(directive.expiry(), interventions.preempt(snapshot, directive, taken));
    return snapshots.awaitsEvents() ? snapshot.now() : reviewAt;
  }

  private void rest(Mode mode) {
    snapshots.rest();
    if (directing) {
      interventions.cancel();
      publish(staff(EMPTY, mode), Directive.NONE);
    }
    directing = false;
    if (mode == Mode.OFF) {
      tracker.dropForecasts();
    } else {
      tracker.forecast(
          new Snapshot(scheduler.now(), List.of(), List.of()), Directive.NONE, Instant.now());
    }
  }

  /** Rests the executors that the deadlines do not need, and returns the snapshot without them. */
  private Snapshot staff(Snapshot snapshot, Mode mode) {
    Staffing staffing = staffer.staff(snapshot, mode == Mode.ON && tracker.knowsSlack());
    if (staffing.equals(Staffing.SPARKS) && !staffed) {
      return snapshot;
    }
    staffed = !staffing.equals(Staffing.SPARKS);
    scheduler.withDispatcher(dispatcher -> dispatcher.staff(staffing));
    return staffing.atWork(snapshot);
  }

  private Directive decide(Snapshot snapshot, Mode mode, boolean anyDeadline) {
    if (!anyDeadline) {
      return Directive.NONE;
    }
    if (mode == Mode.SHADOW) {
      return SparksOrder.of(snapshot, scheduler.isFair());
    }
    checksInPolicy.set(0);
    Directive directive = policy.decide(snapshot);
    checksInPolicy.set(Integer.MIN_VALUE);
    return directive;
  }

  /** No query has more slots held for it than it may use. */
  private Directive withinQuotas(Directive directive, Snapshot snapshot) {
    List<QueryPlan> plans = new ArrayList<>();
    int total = snapshot.slots();
    for (QueryPlan plan : directive.queries()) {
      Hold hold = plan.hold();
      int slots = Quota.allowed(snapshots.termsOf(plan.query().id()).quotas(), hold.slots(), total);
      plans.add(slots < hold.slots() ? plan.withHold(new Hold(slots, hold.from())) : plan);
    }
    return new Directive(plans, directive.expiry());
  }

  private void publish(Snapshot snapshot, Directive directive) {
    scheduler.withDispatcher(dispatcher -> dispatcher.follow(snapshot, directive, scheduler.now()));
    scheduler.offerDeclinedSlots();
    if (LOG.isDebugEnabled()) {
      LOG.debug("Order: {}", directive.queries().stream().map(PlanningLoop::describe).toList());
    }
  }

  private static String describe(QueryPlan plan) {
    return "%s: %s, %d slots held"
        .formatted(
            plan.isStandIn() ? "No query" : QueryId.unpack(plan.query().id()),
            plan.reason(),
            plan.hold().slots());
  }

  private void learnSpeeds(boolean needed) {
    double began = scheduler.now();
    if (began < learnSpeedsAt || (!needed && began < learnSpeedsAt + LONGEST_SLEEP_SECONDS)) {
      return;
    }
    List<Executor> executors = scheduler.locked(Dispatcher::executors);
    Set<String> ids = executors.stream().map(Executor::id).collect(Collectors.toSet());
    Map<String, Double> speeds = tracker.speeds(ids);
    scheduler.withDispatcher(
        dispatcher ->
            executors.forEach(e -> dispatcher.setSpeed(e, speeds.getOrDefault(e.id(), 1.0))));
    learnSpeedsAt =
        began + Math.min(LONGEST_SLEEP_SECONDS, REST_FACTOR * (scheduler.now() - began));
  }
}
