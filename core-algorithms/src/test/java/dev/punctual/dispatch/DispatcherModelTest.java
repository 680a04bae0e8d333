package dev.punctual.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.dispatch.FakeCluster.Running;
import dev.punctual.dispatch.FakeCluster.Stage;
import dev.punctual.estimate.TaskCosts;
import dev.punctual.policy.Policies;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/**
 * Events in any order, under sound policies and a senseless one whose directives arrive late. The
 * dispatcher's accounts must match a {@link FakeCluster}'s throughout, and all work must end.
 */
class DispatcherModelTest {
  private static final int EVENTS = 200;
  private static final double NEVER = Double.POSITIVE_INFINITY;
  private static final List<Slots> AMOUNTS =
      List.of(Slots.NONE, new Slots(1, 0), new Slots(99, 0), new Slots(0, 0.5));

  /** The longest expiry below, with the dispatcher's grace. */
  private static final double DIRECTIVE_SECONDS = 4;

  private Random random;
  private FakeCluster cluster;
  private Policy policy;
  private Snapshot seen;

  @Property(tries = 400, seed = "1", shrinking = ShrinkingMode.OFF)
  void noOrderOfEventsLosesATaskOrASlot(@ForAll long seed) {
    random = new Random(seed);
    String name = pick(List.of("punctual", "edf", "heft", "", "", ""));
    policy = name.isEmpty() ? this::senseless : Policies.create(name);
    cluster = new FakeCluster(pick(List.of(0.0, 0.05, 0.5)), random);
    seen = cluster.snapshot();

    for (int event = 0; event < EVENTS; event++) {
      happen();
      cluster.checkAccounts();
    }

    drain();
    aFreshStageGetsEverySlot();
  }

  private void happen() {
    Dispatcher dispatcher = cluster.dispatcher;
    switch (random.nextInt(24)) {
      case 0, 1 -> cluster.addExecutor(1 + random.nextInt(3));
      case 2 -> withAny(cluster.executors, cluster::removeExecutor);
      case 3 -> withAny(cluster.executors, e -> dispatcher.setSpeed(e, pick(List.of(0.1, 1.0))));
      case 4, 5 -> open();
      case 6 -> withAny(cluster.stages.values(), this::upset);
      case 7 -> withAny(cluster.running, this::speculate);
      case 8 -> withAny(cluster.running, attempt -> cluster.end(attempt, false));
      case 9, 10, 11, 12 -> withAny(cluster.running, attempt -> cluster.end(attempt, true));
      case 13, 14 -> seen = cluster.snapshot();
      case 15, 16 -> follow();
      case 17 -> dispatcher.limits().reserve(pick(AMOUNTS), 1, cluster.now);
      case 18, 19 -> cluster.now += pick(List.of(0.001, 0.1, 3.0));
      default -> cluster.offer(true);
    }
  }

  private void open() {
    double deadline = cluster.now + pick(List.of(NEVER, -1.0, 2.0, 100.0));
    bind(cluster.open(random.nextInt(5), deadline, costs(1 + random.nextInt(12))));
  }

  private TaskCosts costs(int tasks) {
    double scale = pick(List.of(0.01, 1.0, 30.0));
    return TaskCosts.of(
        random.doubles(tasks, 0.1 * scale, scale).toArray(),
        pick(List.of(TaskCosts.GUESS, TaskCosts.EXPERIENCE)));
  }

  private void bind(OpenStage stage) {
    List<Quota> quotas = random.nextBoolean() ? List.of() : List.of(new Quota("q", pick(AMOUNTS)));
    cluster.dispatcher.limits().bind(stage, stage.deadline() - stage.openedAt(), quotas);
  }

  private void upset(Stage stage) {
    switch (random.nextInt(4)) {
      case 0 -> cluster.abandon(stage);
      case 1 -> stage.open.reprice(costs(stage.tasks));
      case 2 -> bind(stage.open);
      default -> cluster.redo(stage, random.nextInt(stage.tasks));
    }
  }

  private void speculate(Running original) {
    withAny(
        cluster.executors.stream().filter(each -> cluster.freeSlots(each) > 0).toList(),
        executor -> cluster.launch(original.stage(), original.task(), executor));
  }

  private void follow() {
    Directive directive = policy.decide(seen);
    var resting =
        cluster.executors.stream()
            .filter(executor -> random.nextInt(5) == 0)
            .map(Executor::id)
            .collect(Collectors.toSet());
    cluster.dispatcher.staff(
        Staffing.limited(1, resting).withInterruptions(Map.of("e" + random.nextInt(9), 0.01)));
    cluster.dispatcher.follow(
        seen,
        new Directive(directive.queries(), Math.min(directive.expiry(), cluster.now + 3)),
        cluster.now);
  }

  /** Any order, with holds, and with places on executors and for tasks that may not exist. */
  private Directive senseless(Snapshot snapshot) {
    List<QueryPlan> plans = new ArrayList<>();
    for (QueryState query : snapshot.queries()) {
      Map<Long, StagePlan> stages = new HashMap<>();
      Map<String, List<Placement.Step>> steps = new HashMap<>();
      for (StageState stage : query.stages()) {
        stages.put(stage.id(), new StagePlan(random.nextInt(9), cluster.now + random.nextInt(9)));
        for (int i = random.nextInt(6) - 2; i > 0; i--) {
          steps
              .computeIfAbsent("e" + random.nextInt(12), executor -> new ArrayList<>())
              .add(new Placement.Step(stage.id(), random.nextInt(14) - 1));
        }
      }
      QueryPlan plan =
          QueryPlan.ranked(query, "at random")
              .withStages(random.nextBoolean() ? stages : Map.of())
              .withPlacement(new Placement(steps))
              .withHold(new Hold(random.nextInt(9) - 3, cluster.now + random.nextInt(3)));
      plans.addAll(
          Collections.nCopies(
              pick(List.of(0, 1, 1, 1, 2)), random.nextInt(4) == 0 ? plan.givenUp() : plan));
    }
    Collections.shuffle(plans, random);
    return new Directive(plans, NEVER);
  }

  /** With no further directive, the cluster stands idle only briefly until all is done. */
  private void drain() {
    cluster.addExecutor(1);
    double busyAt = cluster.now;
    while (!cluster.stages.isEmpty()) {
      cluster.offer(false);
      busyAt = cluster.running.isEmpty() ? busyAt : cluster.now;
      assertThat(cluster.now - busyAt).as("idle seconds").isLessThan(DIRECTIVE_SECONDS + 1);
      cluster.now += 0.1;
      withAny(cluster.running, attempt -> cluster.end(attempt, true));
    }
    cluster.checkAccounts();
  }

  /** It would get fewer if a quota or the reserve still counted a task that has ended. */
  private void aFreshStageGetsEverySlot() {
    cluster.dispatcher.staff(Staffing.SPARKS);
    cluster.dispatcher.follow(cluster.snapshot(), Directive.NONE, cluster.now);
    int slots = cluster.executors.stream().mapToInt(Executor::slots).sum();
    cluster.addExecutor(1);
    Limits limits = cluster.dispatcher.limits();
    limits.reserve(new Slots(1, 0), 1, cluster.now);
    OpenStage stage = cluster.open(0, NEVER, TaskCosts.uniform(200, 9, TaskCosts.EXPERIENCE));
    limits.bind(stage, NEVER, List.of(new Quota("q", new Slots(slots, 0))));

    cluster.offer(false);

    assertThat(cluster.running).hasSize(slots);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private <T> void withAny(Collection<T> choices, Consumer<T> action) {
    if (!choices.isEmpty()) {
      action.accept(pick(List.copyOf(choices)));
    }
  }
}
