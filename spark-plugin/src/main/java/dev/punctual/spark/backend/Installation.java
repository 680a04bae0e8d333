package dev.punctual.spark.backend;

import dev.punctual.dispatch.Dispatcher;
import dev.punctual.dispatch.OpenStage;
import dev.punctual.dispatch.Policy;
import dev.punctual.estimate.History;
import dev.punctual.spark.Forecast;
import dev.punctual.spark.config.DeadlineSpec;
import dev.punctual.spark.config.ScopeTag;
import dev.punctual.spark.config.Setting;
import dev.punctual.spark.extract.QueryId;
import dev.punctual.spark.journal.QueryReport;
import dev.punctual.spark.live.Application;
import dev.punctual.spark.live.Controls;
import dev.punctual.spark.live.Deadlines;
import dev.punctual.spark.live.Guard;
import dev.punctual.spark.live.Hints;
import dev.punctual.spark.live.KeyWatch;
import dev.punctual.spark.live.OutcomeLog;
import dev.punctual.spark.live.PlanningLoop;
import dev.punctual.spark.live.Reporting;
import dev.punctual.spark.live.Tracker;
import dev.punctual.spark.live.Wakeup;
import dev.punctual.spark.status.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Punctual at work in one {@link SparkContext}: it builds the parts, joins them and stops them. */
public final class Installation {
  private static final Logger LOG = LoggerFactory.getLogger(Installation.class);
  private static final Duration LONGEST_EVENT_LAG = Duration.ofSeconds(10);
  private static final Duration LONGEST_FAILURE_LAG = Duration.ofSeconds(1);

  private final SparkContext context;

  /** With two threads, tidying that waits for a lock never keeps a slot from being offered. */
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(
          2, Installation::timerThread, new ThreadPoolExecutor.DiscardPolicy());

  private final History history = new History();
  private final Wakeup wakeup = new Wakeup();
  private final Optional<Allocation> floor;
  private final Deadlines deadlines;
  private final Tracker tracker;
  private final Guard guard;
  private final Backend backend;
  private final Savings savings;
  private final PlanningLoop planning;
  private final EventListener listener;
  private final TaskListener tasks;

  private Installation(
      SparkContext context, Controls controls, Policy policy, KeyWatch keys, Reporting reporting)
      throws ReflectiveOperationException {
    this.context = context;
    floor = controls.get(Setting.RESERVE).isNone() ? Optional.empty() : Allocation.of(context);
    long submitted = context.getConf().getLong("spark.app.submitTime", context.startTime());
    var hints = new Hints(execution -> SqlEvents.hints(execution)); // Loads no SQL class yet.
    deadlines = new Deadlines(controls, hints, Instant.ofEpochMilli(submitted), Instant.now());
    var application =
        new Application(
            context.appName(), context.applicationId(), controls.settings(), deadlines, history);
    tracker = new Tracker(controls, deadlines, application, history, reporting);
    tasks = new TaskListener(reporting.tasks());
    var reviver = new Reviver(context, timer);

    guard = new Guard(reviver::reviveIfDeclined);
    backend =
        new Backend(
            (TaskSchedulerImpl) context.taskScheduler(),
            new Dispatcher(policy.patience()),
            controls,
            deadlines,
            guard,
            reviver,
            wakeup);
    savings = new Savings(context, controls.settings(), backend);
    planning = new PlanningLoop(policy, savings, controls, backend, tracker, guard, wakeup);
    listener = new EventListener(tracker, deadlines.statements(), keys, guard, wakeup);
  }

  /** Takes over a scheduler that has run no job yet. If it throws, Spark is as it was. */
  public static Installation start(
      SparkContext context, Controls controls, Policy policy, KeyWatch keys, Reporting reporting)
      throws ReflectiveOperationException {
    Internals.check(context.version());
    var installation = new Installation(context, controls, policy, keys, reporting);
    SteeringBuilder.install(installation.backend);
    installation.guard.run(installation::startThreads);
    return installation;
  }

  private void startThreads() {
    timer.prestartAllCoreThreads();
    // In a queue of its own, no slow listener of the user's can hold our events up.
    context.listenerBus().addToQueue(listener, "punctual");
    context.listenerBus().addToQueue(tasks, "punctual");
    applyControls();
    planning.start();
    savings.start();
    var unused =
        timer.scheduleWithFixedDelay(() -> guard.always(this::tidy), 1, 1, TimeUnit.SECONDS);
  }

  public void stop() {
    planning.stop();
    savings.stop();
    timer.shutdownNow();
    long end = System.currentTimeMillis();
    try {
      // The end of the last query may still be on its way.
      context.listenerBus().waitUntilEmpty(LONGEST_EVENT_LAG.toMillis());
    } catch (TimeoutException e) {
      LOG.debug("Spark's events lag, so the last queries may count as cancelled", e);
    }
    guard.always(() -> tracker.close(end));
  }

  /** Puts new rules and switches into effect. */
  public void controlsChanged() {
    guard.run(this::applyControls);
    wakeup.signal();
  }

  public History history() {
    return history;
  }

  public List<Forecast> forecasts() {
    return guard.get(tracker::forecasts, List.of());
  }

  public Optional<Forecast> applicationForecast() {
    return guard.get(tracker::applicationForecast, Optional.empty());
  }

  /** The running queries with a deadline, one of which may come with its stages. */
  public List<QueryReport> running(Optional<QueryId> detailed) {
    return tracker.running(detailed);
  }

  public Status status() {
    return tracker.status(heldIdleTime(), reservedIdleTime());
  }

  /** The slot time for which holds have kept slots idle while tasks waited. */
  public Duration heldIdleTime() {
    return slotTime(dispatcher -> dispatcher.heldIdleSeconds(backend.now()));
  }

  /** The slot time for which the reserve has stood empty. */
  public Duration reservedIdleTime() {
    return slotTime(dispatcher -> dispatcher.limits().reservedIdleSeconds(backend.now()));
  }

  private Duration slotTime(Function<Dispatcher, Double> seconds) {
    return Duration.ofMillis(Math.round(1000 * guard.get(() -> backend.locked(seconds), 0.0)));
  }

  /** Why Spark's own scheduling has taken over, if it has. */
  public Optional<Throwable> failure() {
    return guard.failure();
  }

  public ScopeTag openScope(DeadlineSpec deadline, OutcomeLog log) {
    return deadlines.scopes().open(deadline, log);
  }

  public void closeScope(ScopeTag tag) {
    deadlines.scopes().close(tag, System.currentTimeMillis());
    afterEvents(() -> deadlines.scopes().remove(tag));
  }

  /** Waits until a log has the outcomes of the queries that have ended. */
  public void awaitOutcomes(OutcomeLog log) throws InterruptedException {
    if (context.isStopped()) {
      return;
    }
    var settled = new CountDownLatch(1);
    afterEvents(
        () -> {
          tracker.settle(log);
          settled.countDown();
        });
    if (settled.await(LONGEST_EVENT_LAG.toMillis(), TimeUnit.MILLISECONDS)) {
      log.awaitUnfinished(LONGEST_FAILURE_LAG);
    }
  }

  private void afterEvents(Runnable action) {
    context.listenerBus().post(new EventListener.Marker(action));
  }

  private void applyControls() {
    int executors = backend.applyControls();
    floor.ifPresent(least -> least.keep(executors));
  }

  private void tidy() {
    planning.checkPolicy();
    guard.run(this::applyControls);
    if (!guard.isIntact()) {
      floor.ifPresent(least -> least.keep(0));
      tracker.dropForecasts();
    }
    Set<Long> open =
        guard.get(
            () ->
                backend.locked(
                    dispatcher ->
                        dispatcher.openStages().stream()
                            .map(OpenStage::query)
                            .collect(Collectors.toSet())),
            Set.of());
    tracker.tidy(System.currentTimeMillis(), query -> isRunning(query, open));
  }

  /** After a fallback the dispatcher no longer knows, so Spark's record of active jobs is asked. */
  private boolean isRunning(QueryId query, Set<Long> withOpenStages) {
    return switch (query.kind()) {
      case SQL -> SqlEvents.isRunning(query.number());
      case JOB, SEARCH ->
          withOpenStages.contains(query.packed())
              || (!guard.isIntact() && context.statusTracker().getActiveJobIds().length > 0);
    };
  }

  private static Thread timerThread(Runnable work) {
    var thread = new Thread(work, "punctual-timer");
    thread.setDaemon(true);
    return thread;
  }
}
