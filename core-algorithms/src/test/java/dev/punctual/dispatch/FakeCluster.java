package dev.punctual.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.estimate.TaskCosts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;

/**
 * Plays Spark's part. It keeps its own plain account of slots and tasks, and checks the
 * dispatcher's against it.
 */
final class FakeCluster {
  static final class Stage {
    final OpenStage open;
    final int tasks;
    final BitSet waiting = new BitSet();
    final BitSet done = new BitSet();
    boolean over;

    Stage(OpenStage open, int tasks) {
      this.open = open;
      this.tasks = tasks;
      waiting.set(0, tasks);
    }
  }

  record Running(Stage stage, int task, Executor executor, Attempt attempt) {}

  final Dispatcher dispatcher;
  final List<Executor> executors = new ArrayList<>();
  final Map<OpenStage, Stage> stages = new LinkedHashMap<>();
  final List<Running> running = new ArrayList<>();
  double now;

  private final Random random;
  private int lastId;

  FakeCluster(double patience, Random random) {
    dispatcher = new Dispatcher(patience);
    this.random = random;
  }

  void addExecutor(int slots) {
    executors.add(dispatcher.addExecutor("e" + lastId++, slots));
  }

  /** Its tasks go on, as under decommissioning. */
  void removeExecutor(Executor executor) {
    executors.remove(executor);
    dispatcher.removeExecutor(executor.id());
  }

  OpenStage open(long query, double deadline, TaskCosts costs) {
    OpenStage stage = dispatcher.open(lastId++, query, deadline, costs, now);
    stages.put(stage, new Stage(stage, costs.tasks()));
    return stage;
  }

  void launch(Stage stage, int task, Executor executor) {
    stage.waiting.clear(task);
    running.add(
        new Running(stage, task, executor, dispatcher.started(stage.open, task, executor, now)));
  }

  void end(Running attempt, boolean succeeded) {
    Stage stage = attempt.stage();
    running.remove(attempt);
    dispatcher.stopped(attempt.attempt(), now);
    if (succeeded) {
      stage.done.set(attempt.task());
      dispatcher.succeeded(attempt.attempt());
    } else if (!stage.done.get(attempt.task())) {
      redo(stage, attempt.task());
    }
    if (stage.over || stage.done.cardinality() == stage.tasks) {
      abandon(stage);
    }
  }

  /** After a failure, or the loss of a finished task's output. */
  void redo(Stage stage, int task) {
    stage.done.clear(task);
    if (!stage.over
        && running.stream().noneMatch(each -> each.stage() == stage && each.task() == task)) {
      stage.waiting.set(task);
      stage.open.requeue(task);
    }
  }

  void abandon(Stage stage) {
    stage.over = true;
    stage.waiting.clear();
    stage.open.withdrawAll();
    if (running.stream().noneMatch(each -> each.stage() == stage)) {
      stages.remove(stage.open);
      dispatcher.close(stage.open);
    }
  }

  /** One round. If it is rough, some executors and tasks are left out, and a stage may abort. */
  void offer(boolean rough) {
    Dispatcher.Round round = dispatcher.beginRound(now);
    List<OpenStage> order = new ArrayList<>(round.ranked());
    assertThat(order.stream().distinct())
        .containsExactlyInAnyOrderElementsOf(
            stages.keySet().stream().filter(OpenStage::isRanked).toList());
    order.addAll(
        round.unrankedFirst() ? 0 : order.size(),
        stages.keySet().stream().filter(stage -> !stage.isRanked()).toList());
    List<Executor> offers = new ArrayList<>(executors);
    offers.removeIf(executor -> rough && random.nextInt(4) == 0);
    Collections.shuffle(offers, random);
    int barred = rough ? random.nextInt(4) : -1;
    for (Stage stage : order.stream().map(stages::get).toList()) {
      int before;
      do {
        before = running.size();
        offers.forEach(executor -> offer(stage, executor, task -> task % 3 != barred));
      } while (running.size() > before);
      if (rough && random.nextInt(100) == 0) {
        abandon(stage);
      }
    }
  }

  private void offer(Stage stage, Executor executor, IntPredicate allowed) {
    if (freeSlots(executor) == 0
        || stage.waiting.isEmpty()
        || !dispatcher.limits().admits(stage.open)) {
      return;
    }
    int task = dispatcher.pick(stage.open, executor, allowed, now);
    if (task == Dispatcher.ANY_TASK) {
      task = stage.waiting.stream().filter(allowed).findFirst().orElse(Dispatcher.NO_TASK);
    }
    if (task != Dispatcher.NO_TASK) {
      assertThat(stage.waiting.get(task) && allowed.test(task)).as("may launch").isTrue();
      launch(stage, task, executor);
    }
  }

  int freeSlots(Executor executor) {
    return executor.slots()
        - (int) running.stream().filter(each -> each.executor() == executor).count();
  }

  void checkAccounts() {
    assertThat(List.copyOf(dispatcher.openStages())).isEqualTo(List.copyOf(stages.keySet()));
    executors.forEach(each -> assertThat(each.freeSlots()).isEqualTo(freeSlots(each)));
    for (Stage stage : stages.values()) {
      assertThat(stage.open.waiting.longestFirst().sorted().toArray())
          .isEqualTo(stage.waiting.stream().toArray());
      assertThat(stage.open.waitingTasks()).isEqualTo(stage.waiting.cardinality());
      assertThat(stage.open.waitingWork()).isBetween(-1e-6, Double.MAX_VALUE);
    }
  }

  Snapshot snapshot() {
    Map<Long, List<OpenStage>> byQuery = new LinkedHashMap<>();
    stages
        .keySet()
        .forEach(each -> byQuery.computeIfAbsent(each.query(), id -> new ArrayList<>()).add(each));
    List<QueryState> queries = new ArrayList<>();
    byQuery.forEach(
        (id, own) ->
            queries.add(
                new QueryState(
                    id, own.get(0).deadline(), now, own.stream().map(this::observe).toList())));
    return new Snapshot(now, dispatcher.observeExecutors(now), queries);
  }

  private StageState observe(OpenStage stage) {
    return new StageState(stage.id(), List.of(), true, 0, dispatcher.observe(stage, now));
  }
}
