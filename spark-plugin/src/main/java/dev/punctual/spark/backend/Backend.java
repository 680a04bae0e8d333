package dev.punctual.spark.backend;

import dev.punctual.dispatch.Attempt;
import dev.punctual.dispatch.Dispatcher;
import dev.punctual.dispatch.Executor;
import dev.punctual.dispatch.Limits;
import dev.punctual.dispatch.OpenStage;
import dev.punctual.dispatch.Slots;
import dev.punctual.estimate.CostEstimator;
import dev.punctual.policy.Preemption;
import dev.punctual.spark.config.Setting;
import dev.punctual.spark.extract.Origin;
import dev.punctual.spark.live.Cancellation;
import dev.punctual.spark.live.Controls;
import dev.punctual.spark.live.Deadlines;
import dev.punctual.spark.live.Guard;
import dev.punctual.spark.live.Scheduler;
import dev.punctual.spark.live.Seconds;
import dev.punctual.spark.live.Submission;
import dev.punctual.spark.live.Terms;
import dev.punctual.spark.live.Wakeup;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Properties;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.spark.rdd.RDD;
import org.apache.spark.scheduler.SchedulingMode;
import org.apache.spark.scheduler.Task;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.TaskSet;
import scala.Option;

/** Joins the dispatcher to Spark's task scheduler, whose lock guards them both. */
final class Backend implements Scheduler {
  final TaskSchedulerImpl scheduler;
  final Dispatcher dispatcher;
  final Roster roster;
  final Guard guard;
  final Controls controls;
  final Reviver reviver;

  /** Those that are open in the dispatcher. */
  final Set<SteeredTaskSet> taskSets = new LinkedHashSet<>();

  private final Deadlines deadlines;
  private final Wakeup wakeup;
  private final List<Submission> submissions = new ArrayList<>();
  private Set<Long> cancelledQueries = Set.of();
  private final long startNanos = System.nanoTime();
  private double lastStop;

  Backend(
      TaskSchedulerImpl scheduler,
      Dispatcher dispatcher,
      Controls controls,
      Deadlines deadlines,
      Guard guard,
      Reviver reviver,
      Wakeup wakeup) {
    this.scheduler = scheduler;
    this.dispatcher = dispatcher;
    this.deadlines = deadlines;
    this.guard = guard;
    this.controls = controls;
    this.reviver = reviver;
    this.wakeup = wakeup;
    roster = new Roster(scheduler, dispatcher);
  }

  /**
   * Opens a task set in the dispatcher. It runs on the DAG scheduler's thread, the only one that
   * may look a stage up. The deadline is provisional: the tracker knows when the query really
   * began.
   */
  Admission submit(TaskSet tasks) {
    Properties properties = Objects.requireNonNullElseGet(tasks.properties(), Properties::new);
    Origin origin = Origin.ofJob(tasks.priority(), properties::getProperty);
    Instant wallClock = Instant.now();
    double now = now();
    Terms terms = deadlines.termsOf(origin, wallClock, reportedByTheTracker -> {});
    double timeAllowed = terms.secondsFrom(wallClock);
    roster.refresh();
    OpenStage stage =
        dispatcher.open(
            Submission.taskSet(tasks.stageId(), tasks.stageAttemptId()),
            origin.query().packed(),
            now + timeAllowed,
            CostEstimator.guess(tasks.tasks().length),
            now);
    dispatcher.limits().bind(stage, timeAllowed, terms.quotas());
    if (controls.get(Setting.REFUSE) && !origin.streaming()) {
      stage.awaitPlanUntil(now + VERDICT_SECONDS);
    }
    RDD<?> rdd = scheduler.dagScheduler().stageIdToStage().apply(tasks.stageId()).rdd();
    int[] partitions = Arrays.stream(tasks.tasks()).mapToInt(Task::partitionId).toArray();
    var submission =
        new Submission(
            tasks.stageId(),
            stage,
            () -> InputSizes.of(rdd, partitions, scheduler.mapOutputTracker()));
    submissions.add(submission);
    wakeup.signal();
    return new Admission(
        submission,
        origin,
        wallClock,
        terms.preemptible(),
        origin.streaming() && Lineage.keepsState(rdd));
  }

  /** Whether the operator's limits, and cancellations under way, let a stage launch a task. */
  boolean admits(OpenStage stage) {
    // Not for long, since a job of another query may need the same stage.
    if (cancelledQueries.contains(stage.query()) && now() < stage.openedAt() + VERDICT_SECONDS) {
      reviver.declined();
      return false;
    }
    boolean admitted = dispatcher.limits().admits(stage);
    if (!admitted) {
      reviver.declinedUntilFurtherNotice();
    }
    return admitted;
  }

  /**
   * Applies the latest rules and switches to what is open, and returns how many executors the
   * reserve needs. It also catches up on users whose events came after their jobs.
   */
  int applyControls() {
    synchronized (scheduler) {
      roster.refresh();
      Limits limits = dispatcher.limits();
      limits.reserve(
          controls.isOn() ? controls.get(Setting.RESERVE) : Slots.NONE,
          Seconds.of(controls.get(Setting.SHORT_TASK)),
          now());
      for (SteeredTaskSet tasks : taskSets) {
        Admission admission = tasks.admission();
        Terms terms = deadlines.termsOf(admission.origin(), admission.time(), reported -> {});
        limits.bind(tasks.stage(), terms.secondsFrom(admission.time()), terms.quotas());
      }
      OptionalInt slotsEach = dispatcher.executors().stream().mapToInt(Executor::slots).min();
      int slots = limits.slotsNeeded(dispatcher.openStages());
      return slotsEach.isPresent()
          ? (slots + slotsEach.getAsInt() - 1) / slotsEach.getAsInt()
          : Math.min(1, slots);
    }
  }

  @Override
  public boolean isFair() {
    return scheduler.schedulingMode().equals(SchedulingMode.FAIR());
  }

  @Override
  public void cancel(List<Cancellation> cancellations) {
    synchronized (scheduler) {
      cancelledQueries =
          cancellations.stream().map(Cancellation::query).collect(Collectors.toSet());
    }
    for (Cancellation cancellation : cancellations) {
      cancellation
          .jobs()
          .forEach(
              job -> scheduler.dagScheduler().cancelJob(job, Option.apply(cancellation.reason())));
    }
  }

  @Override
  public List<Preemption.Candidate> preemptible(double mostSeconds) {
    Map<SteeredTaskSet, List<Preemption.Candidate>> young = new LinkedHashMap<>();
    synchronized (scheduler) {
      taskSets.forEach(tasks -> young.put(tasks, tasks.youngTasks(mostSeconds, now())));
    }
    return young.entrySet().stream()
        .filter(entry -> !entry.getValue().isEmpty() && entry.getKey().mayBePreempted())
        .flatMap(entry -> entry.getValue().stream())
        .toList();
  }

  @Override
  public Set<Long> queriesAtQuota() {
    synchronized (scheduler) {
      return dispatcher.openStages().stream()
          .filter(dispatcher.limits()::isAtQuota)
          .map(OpenStage::query)
          .collect(Collectors.toSet());
    }
  }

  @Override
  public void doom(List<Preemption.Candidate> victims) {
    synchronized (scheduler) {
      for (Preemption.Candidate victim : victims) {
        if (scheduler.taskIdToTaskSetManager().get(victim.task()) instanceof SteeredTaskSet tasks) {
          tasks.doom(victim.task());
        }
      }
    }
  }

  /** Spark runs a killed task again, and does not count it as a failure. */
  @Override
  public void kill(List<Preemption.Candidate> victims, String reason) {
    victims.forEach(victim -> scheduler.killTaskAttempt(victim.task(), true, reason));
  }

  void changed() {
    wakeup.progressed();
  }

  void stopped(Attempt attempt) {
    lastStop = now();
    dispatcher.stopped(attempt, lastStop);
  }

  /** Since when no task has run anywhere; infinite while one does. */
  double idleSince() {
    return scheduler.rootPool().runningTasks() > 0 ? Double.POSITIVE_INFINITY : lastStop;
  }

  /** Whether a stage is excluded from every executor, and will fail unless another comes. */
  boolean lacksExecutors() {
    synchronized (scheduler) {
      return !scheduler.unschedulableTaskSetToExpiryTime().isEmpty();
    }
  }

  @Override
  public double now() {
    return (System.nanoTime() - startNanos) / 1e9;
  }

  @Override
  public <T> T locked(Function<Dispatcher, T> action) {
    synchronized (scheduler) {
      roster.refresh();
      return action.apply(dispatcher);
    }
  }

  @Override
  public List<Submission> takeSubmissions() {
    synchronized (scheduler) {
      List<Submission> taken = List.copyOf(submissions);
      submissions.clear();
      return taken;
    }
  }

  @Override
  public void offerDeclinedSlots() {
    reviver.reviveIfDeclined();
  }
}
