package dev.punctual.simulate;

import dev.punctual.dispatch.Attempt;
import dev.punctual.dispatch.Dispatcher;
import dev.punctual.dispatch.OpenStage;
import dev.punctual.simulate.Pacing.Moment;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs jobs in virtual time. It plays Spark's part: it offers free slots to open stages in rounds,
 * and goes by Spark's own order wherever a policy has no opinion. The same seed gives the same run.
 */
public final class Simulator {
  public static final long DEFAULT_SEED = 1;

  /** For callers that do not want a trace. */
  public static final Consumer<Launch> NO_TRACE = launch -> {};

  private final Workload workload;
  private final double launchOverhead;
  private final Consumer<Launch> trace;
  private final Agenda agenda = new Agenda();
  private final Steering steering;
  private final Hosts hosts;
  private final SparkQueue queue;
  private final Arrivals arrivals;
  private final Timing[] timings;
  private int arrived;
  private int finished;

  private Simulator(
      Workload workload, Fleet fleet, Scheduling scheduling, long seed, Consumer<Launch> trace) {
    this.workload = workload;
    this.trace = trace;
    launchOverhead = fleet.launchOverhead();
    steering = new Steering(scheduling.policy(), agenda);
    hosts = new Hosts(fleet, agenda, steering, seed);
    queue = new SparkQueue(scheduling.fair());
    timings = new Timing[workload.jobs().size()];
    arrivals = new Arrivals(workload.jobs(), agenda, this::arrive);
  }

  /**
   * Runs a workload to its end.
   *
   * @param seed decides the order in which free executors are offered
   * @param trace is told of each attempt at a task as it starts
   */
  public static Simulation run(
      Workload workload, Fleet fleet, Scheduling scheduling, long seed, Consumer<Launch> trace) {
    return new Simulator(workload, fleet, scheduling, seed, trace).runToEnd();
  }

  /** The same with the default seed and no trace. */
  public static Simulation run(Workload workload, Fleet fleet, Scheduling scheduling) {
    return run(workload, fleet, scheduling, DEFAULT_SEED, NO_TRACE);
  }

  private Simulation runToEnd() {
    while (finished < timings.length) {

      double next = canLaunch() ? Math.min(agenda.next(), steering.retryAt()) : agenda.next();
      if (next == Double.POSITIVE_INFINITY) {
        throw new IllegalStateException("The policy keeps all slots idle for ever");
      }
      agenda.advanceTo(next);
      if (steering.isStock()) {
        offerAsSpark();
      } else {
        steering.review();
        offerAsSteered();
      }
      if (queue.isEmpty()) {
        hosts.releaseIdle();
      }
    }
    double end = agenda.now() + workload.closing();
    return new Simulation(Arrays.asList(timings), end, hosts.executorHours(end), hosts.cost(end));
  }

  private void arrive(int position) {
    var job = new RunningJob(workload.jobs().get(position), position, arrived++, agenda.now());
    arrivals.passed(job.job, Moment.ARRIVAL);
    job.stages.stream().filter(stage -> stage.unfinishedParents == 0).forEach(this::release);
    progressed(job);
  }

  private void release(RunningStage stage) {
    agenda.at(agenda.now() + stage.stage.driverGap(), () -> open(stage));
  }

  private void open(RunningStage stage) {
    if (stage.unfinishedTasks == 0) {
      close(stage);
    } else {
      steering.opened(stage);
      queue.add(stage);
    }
  }

  private void close(RunningStage stage) {
    steering.closed(stage);
    stage.finished = true;
    stage.job.unfinishedStages--;
    for (RunningStage child : stage.children) {
      if (--child.unfinishedParents == 0) {
        release(child);
      }
    }
    progressed(stage.job);
  }

  private void progressed(RunningJob job) {
    job.lastProgress = agenda.now();
    steering.progressed(job);
    if (job.unfinishedStages == 0) {
      agenda.at(agenda.now() + job.job.pacing().closing(), () -> finish(job));
    }
  }

  private void finish(RunningJob job) {
    timings[job.position] = new Timing(job.job.id(), job.arrival, job.deadline, agenda.now());
    finished++;
    arrivals.passed(job.job, Moment.FINISH);
  }

  private boolean canLaunch() {
    return hosts.haveFreeSlot() && !queue.isEmpty();
  }

  /** Spark offers each slot as it comes free, so the order is worked out anew for each. */
  private void offerAsSpark() {
    List<Host> offers = canLaunch() ? hosts.offers() : List.of();
    for (int i = 0; canLaunch(); i = (i + 1) % offers.size()) {
      if (offers.get(i).hasFreeSlot()) {
        RunningStage stage = queue.first();
        launch(stage, stage.firstWaiting(), offers.get(i));
      }
    }
  }

  private void offerAsSteered() {
    Dispatcher.Round round = steering.beginRound();
    List<Host> offers = canLaunch() ? hosts.offers() : List.of();
    if (round.unrankedFirst()) {
      offerToUnranked(offers);
    }
    for (int i = 0; i < round.ranked().size() && canLaunch(); i++) {
      offerTo(steering.stageOf(round.ranked().get(i)), offers);
    }
    if (!round.unrankedFirst()) {
      offerToUnranked(offers);
    }
  }

  private void offerToUnranked(List<Host> offers) {
    RunningStage stage = canLaunch() ? queue.first() : null;
    while (stage != null && canLaunch()) {
      OpenStage open = stage.open;
      if (open != null && !open.isRanked()) {
        offerTo(stage, offers);
      }
      stage = queue.after(stage);
    }
  }

  /** As in Spark, executors take turns until none is given a task. */
  private void offerTo(RunningStage stage, List<Host> offers) {
    boolean launched = true;
    while (launched && hosts.haveFreeSlot()) {
      launched = false;
      for (int i = 0; i < offers.size() && stage.waitingTasks > 0; i++) {
        Host host = offers.get(i);
        int task = host.hasFreeSlot() ? steering.pick(stage, host) : Dispatcher.NO_TASK;
        if (task != Dispatcher.NO_TASK) {
          launch(stage, task, host);
          launched = true;
        }
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void launch(RunningStage stage, int task, Host host) {
    Job.Failure failure = stage.take(task);
    double work = failure == null ? stage.stage.actual().seconds(task) : failure.work();
    double now = agenda.now();
    double due = now + launchOverhead + work / host.machine.speed();
    double end = Math.min(due, host.lostAt());
    boolean failed = failure != null || end < due;
    if (stage.waitingTasks == 0) {
      queue.remove(stage);
    }
    queue.countRunning(stage.job, 1);
    hosts.occupy(host);
    Attempt attempt = steering.started(stage, task, host);
    if (trace != NO_TRACE) {
      String job = stage.job.job.id();
      trace.accept(new Launch(job, stage.stage.id(), task, host.machine.id(), now, end, failed));
    }
    agenda.at(end, () -> stop(stage, task, host, attempt, failed));
  }

  private void stop(
      RunningStage stage, int task, Host host, @Nullable Attempt attempt, boolean failed) {
    hosts.vacate(host);
    queue.countRunning(stage.job, -1);
    if (attempt != null) {
      steering.stopped(stage, task, attempt, failed);
    }
    if (failed) {
      stage.putBack(task);
      queue.add(stage);
    } else if (--stage.unfinishedTasks == 0) {
      close(stage);
    }
  }
}
