package dev.punctual.spark.backend;

import static java.util.Objects.requireNonNull;

import dev.punctual.dispatch.Attempt;
import dev.punctual.dispatch.Dispatcher;
import dev.punctual.dispatch.Executor;
import dev.punctual.dispatch.OpenStage;
import dev.punctual.policy.Preemption;
import dev.punctual.spark.extract.Origin;
import dev.punctual.spark.live.Guard;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.resource.ResourceProfile;
import org.apache.spark.scheduler.DirectTaskResult;
import org.apache.spark.scheduler.ShuffleMapTask;
import org.apache.spark.scheduler.TaskInfo;
import org.apache.spark.scheduler.TaskLocality;
import org.apache.spark.scheduler.TaskSetManager;
import org.apache.spark.util.SystemClock;
import org.jspecify.annotations.Nullable;
import scala.Enumeration;
import scala.Option;
import scala.Tuple3;

/**
 * Spark's own task set manager, except that the dispatcher chooses the next task, or none, and
 * hears of every launch and end. Spark calls all of it under the scheduler's lock.
 */
final class SteeredTaskSet extends TaskSetManager {
  private final Backend backend;
  private final Guard guard;
  private final Dispatcher dispatcher;
  private final Admission admission;
  private final OpenStage stage;
  private final Exemption exemption;
  private final Map<Long, Attempt> attempts = new HashMap<>();

  /** Indexes of the tasks that have been preempted once. */
  private final BitSet preempted = new BitSet();

  /** Only the planning thread uses it. */
  private @Nullable Boolean harmless;

  /**
   * A barrier stage must launch whole, and the slots of another resource profile are not the ones
   * that the dispatcher counts. Such stages are ordered, but Spark places their tasks.
   */
  private final boolean placeable;

  /** False while the superclass's constructor adds the tasks, before any field here is set. */
  private final boolean constructed;

  SteeredTaskSet(Backend backend, TaskSetManager original, Admission admission) {
    super(
        backend.scheduler,
        original.taskSet(),
        original.maxTaskFailures(),
        backend.scheduler.healthTrackerOpt(),
        new SystemClock());
    this.backend = backend;
    this.admission = admission;
    guard = backend.guard;
    dispatcher = backend.dispatcher;
    stage = admission.submission().stage();
    exemption = new Exemption(backend, this);
    placeable =
        !isBarrier()
            && taskSet().resourceProfileId() == ResourceProfile.DEFAULT_RESOURCE_PROFILE_ID();
    constructed = true;
  }

  /** Keeps Spark's lines on tasks under the logger that operators know. */
  @Override
  public String logName() {
    return TaskSetManager.class.getName();
  }

  OpenStage stage() {
    return stage;
  }

  Admission admission() {
    return admission;
  }

  /** Its running tasks that have not been preempted before, nor run for too long. */
  List<Preemption.Candidate> youngTasks(double mostSeconds, double now) {
    List<Preemption.Candidate> young = new ArrayList<>();
    if (placeable && !isZombie() && !admission.origin().streaming()) {
      attempts.forEach(
          (id, attempt) -> {
            double ran = now - attempt.start();
            if (ran <= mostSeconds
                && runningTasksSet().contains(id)
                && !preempted.get(taskInfos().apply(id).index())) {
              young.add(
                  new Preemption.Candidate(
                      id, stage.query(), ran, attempt.expectedEnd(now), attempt.speed()));
            }
          });
    }
    return young;
  }

  void doom(long taskId) {
    Attempt attempt = attempts.get(taskId);
    if (attempt != null) {
      attempt.preempt(backend.now());
      preempted.set(taskInfos().apply(taskId).index());
    }
  }

  /** Whether its tasks may be cut short and run again. This alone is called without the lock. */
  boolean mayBePreempted() {
    if (harmless == null) {
      long execution = admission.origin().execution();
      harmless =
          admission.preemptible()
              || (tasks()[0] instanceof ShuffleMapTask
                  && execution != Origin.NO_EXECUTION
                  && SideEffects.areRuledOut(execution));
    }
    return harmless;
  }

  @Override
  public Option<Tuple3<Object, Enumeration.Value, Object>> dequeueTaskHelper(
      String executor, String host, Enumeration.Value worstLocality, boolean speculative) {
    Choice choice =
        guard.get(() -> choose(executor, host, worstLocality, speculative), Choice.SPARKS);
    return switch (choice.task()) {
      case Dispatcher.ANY_TASK ->
          super.dequeueTaskHelper(executor, host, worstLocality, speculative);
      case Dispatcher.NO_TASK -> Option.empty();
      default -> Option.apply(new Tuple3<>(choice.task(), choice.locality(), false));
    };
  }

  private record Choice(int task, Enumeration.Value locality) {
    static final Choice SPARKS = new Choice(Dispatcher.ANY_TASK, TaskLocality.ANY());
    static final Choice NONE = new Choice(Dispatcher.NO_TASK, TaskLocality.ANY());
  }

  private Choice choose(
      String executorId, String host, Enumeration.Value worstLocality, boolean speculative) {
    // With nothing waiting, Spark's own search also clears the entries that our choices left
    // behind.
    boolean nothingWaits = speculative ? speculatableTasks().isEmpty() : stage.waitingTasks() == 0;
    if (nothingWaits || !placeable || !backend.controls.isOn() || exemption.isCornered()) {
      return Choice.SPARKS;
    }
    Executor executor = backend.roster.executor(executorId);
    if (!backend.admits(stage)) {
      return Choice.NONE;
    }
    if (speculative || exemption.applies()) {
      return Choice.SPARKS;
    }
    var eligibility = new Eligibility(backend.scheduler, this, executorId, host, worstLocality);
    double now = backend.now();
    int task = dispatcher.pick(stage, executor, eligibility::allows, now);
    if (task == Dispatcher.NO_TASK) {
      exemption.refused(now);
      backend.reviver.declined();
      return Choice.NONE;
    }
    return task == Dispatcher.ANY_TASK
        ? Choice.SPARKS
        : new Choice(task, eligibility.launchLocality(task));
  }

  /** Spark calls this for a retry, and when a finished task's output is lost. */
  @Override
  public void addPendingTask(int index, boolean resolveRacks, boolean speculatable) {
    super.addPendingTask(index, resolveRacks, speculatable);
    if (constructed) {
      guard.run(
          () -> {
            if (!isZombie() && copiesRunning()[index] == 0 && !successful()[index]) {
              stage.requeue(index);
            }
          });
    }
  }

  /** Spark calls this when an earlier attempt of the stage has finished a partition. */
  @Override
  public void markPartitionCompleted(int partition) {
    super.markPartitionCompleted(partition);
    guard.run(
        () -> {
          Option<Object> index = partitionToIndex().get(partition);
          if (index.isDefined()) {
            stage.withdraw((Integer) index.get());
          }
        });
  }

  @Override
  public void addRunningTask(long taskId) {
    super.addRunningTask(taskId);
    guard.run(
        () -> {
          TaskInfo info = taskInfos().apply(taskId);
          Executor executor = backend.roster.executor(info.executorId());
          attempts.put(taskId, dispatcher.started(stage, info.index(), executor, backend.now()));
        });
  }

  /** Spark calls this before it offers the freed slot, and again when it has the task's result. */
  @Override
  public void removeRunningTask(long taskId) {
    boolean wasRunning = guard.get(() -> runningTasksSet().contains(taskId), false);
    super.removeRunningTask(taskId);
    if (wasRunning) {
      guard.run(
          () -> {
            backend.stopped(requireNonNull(attempts.get(taskId)));
            closeIfOver();
          });
    }
  }

  @Override
  public void handleSuccessfulTask(long taskId, DirectTaskResult<?> result) {
    super.handleSuccessfulTask(taskId, result);
    guard.run(
        () -> {
          Attempt attempt = attempts.remove(taskId);
          if (attempt != null && taskInfos().apply(taskId).successful()) {
            dispatcher.succeeded(attempt);
          }
        });
  }

  /** Scala's setter of {@code isZombie}: the set is done, aborted or superseded. */
  @Override
  public void isZombie_$eq(boolean zombie) {
    super.isZombie_$eq(zombie);
    guard.run(this::closeIfOver);
  }

  private void closeIfOver() {
    if (isZombie()) {
      stage.withdrawAll();
      admission.submission().markOver();
      if (runningTasks() == 0) {
        dispatcher.close(stage);
        backend.taskSets.remove(this);
      }
      backend.changed();
    }
  }
}
