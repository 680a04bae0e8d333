package dev.punctual.learn;

import static dev.punctual.simulate.Stories.job;
import static dev.punctual.simulate.Stories.slots;
import static dev.punctual.simulate.Stories.tasks;
import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.dispatch.Directive;
import dev.punctual.dispatch.ExecutorState;
import dev.punctual.dispatch.Policy;
import dev.punctual.dispatch.QueryPlan;
import dev.punctual.dispatch.QueryState;
import dev.punctual.dispatch.Snapshot;
import dev.punctual.dispatch.StageState;
import dev.punctual.dispatch.StageWork;
import dev.punctual.estimate.TaskCosts;
import dev.punctual.learn.train.Episode;
import dev.punctual.learn.train.GeneratedWorkloads;
import dev.punctual.policy.Policies;
import dev.punctual.replay.Schedulings;
import dev.punctual.simulate.Job;
import dev.punctual.simulate.Scheduling;
import dev.punctual.simulate.Stories;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LearnedPolicyTest {
  private static final List<ExecutorState> FOUR_SLOTS =
      List.of(new ExecutorState("only", 4, 1, List.of()));

  @ParameterizedTest
  @ValueSource(strings = {"mgs", "drl-lstm"})
  void aShippedModelBeatsTheClassicPoliciesAndAnUntrainedNetwork(String policy) {
    List<Episode> unseen = new GeneratedWorkloads().heldOut().subList(0, 20);
    Model untrained = Model.untrained(ModelFile.shipped(policy).design(), 1);

    double met = Episode.attainment(unseen, () -> Schedulings.create(policy));

    assertThat(met - 0.05)
        .isGreaterThan(Episode.attainment(unseen, () -> Schedulings.create("srpt")))
        .isGreaterThan(Episode.attainment(unseen, () -> Schedulings.create("edf")))
        .isGreaterThan(
            Episode.attainment(unseen, () -> Scheduling.by(new LearnedPolicy(untrained))));
  }

  @Test
  void aNetworkThatAlwaysRanksAQueryLastCannotStarveIt() {
    List<Job> jobs = new ArrayList<>(List.of(job("victim", 0, 0.1, tasks(100, 1))));
    IntStream.range(0, 150).forEach(i -> jobs.add(job("j" + i, i, i + 1000, tasks(21, 1))));
    var hostile =
        new LearnedPolicy(
            new Network(ModelFile.shipped("mgs")),
            (seen, choices) -> {
              for (int row = 0; row < choices.rows(Choice.PRIORITY); row++) {
                choices.add(
                    Choice.PRIORITY, row, seen.query(Choice.PRIORITY, row).id() == 0 ? -1e6 : 0);
              }
            });

    double finish =
        Stories.finishes(jobs, slots(20), Scheduling.by(hostile), launch -> {}).get("victim");

    // Its 100 s of work take 100 s on 5% of the slots. The others keep all busy for over 150 s.
    assertThat(finish).isBetween(50.0, 110.0);
  }

  @Test
  void slotsAreHeldNeitherForALateQueryNorForOneWhoseDriverIsQuiet() {
    Policy greedy =
        new LearnedPolicy(
            new Network(ModelFile.shipped("mgs")),
            (seen, choices) -> choices.add(Choice.HOLD, 0, 100));
    List<StageState> coming = List.of(stage(0, false));

    Directive holding = greedy.decide(at(10, new QueryState(0, 99, 9, coming)));
    Directive late = greedy.decide(at(10, new QueryState(0, 9, 9, coming)));
    Directive quiet = greedy.decide(at(10, new QueryState(0, 99, 7, coming)));

    assertThat(holding.queries().get(0).hold().slots()).isEqualTo(4);
    assertThat(holding.expiry()).isLessThanOrEqualTo(11);
    assertThat(late.queries().get(0).hold().slots()).isZero();
    assertThat(quiet.queries().get(0).hold().slots()).isZero();
  }

  @Test
  void aLateMicroBatchGoesFirst() {
    Snapshot snapshot =
        at(
            10,
            new QueryState(0, 40, 0, List.of(stage(0, true))),
            new QueryState(1, 9, 1, 0, List.of(stage(1, true)), /* microBatch= */ true));

    assertThat(Policies.create("mgs").decide(snapshot).queries())
        .extracting(plan -> plan.query().id())
        .containsExactly(1L, 0L);
  }

  @Test
  void ofTwoLikeQueriesTheMoreImportantGoesFirst() {
    Snapshot snapshot =
        at(
            0,
            new QueryState(0, 30, 1, 0, List.of(stage(0, true))),
            new QueryState(1, 30, 2, 0, List.of(stage(1, true))));

    assertThat(Policies.create("mgs").decide(snapshot).queries())
        .extracting(plan -> plan.query().id())
        .containsExactly(1L, 0L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"mgs", "drl-lstm"})
  void everyQueryWithADeadlineGetsAPlanHoweverOddTheSnapshot(String name) {
    Policy policy = Policies.create(name);
    QueryState stageless = new QueryState(0, 5, 0, List.of());
    QueryState free = new QueryState(1, Double.POSITIVE_INFINITY, 0, List.of(stage(1, true)));
    QueryState[] crowd =
        IntStream.range(0, 200)
            .mapToObj(i -> new QueryState(i, i, 0, List.of(stage(i, true))))
            .toArray(QueryState[]::new);

    assertThat(policy.decide(at(0, stageless, free)).queries()).hasSize(1);
    assertThat(policy.decide(at(0, free)).queries()).isEmpty();
    assertThat(policy.decide(new Snapshot(0, List.of(), List.of(stageless))).queries()).hasSize(1);
    assertThat(policy.decide(at(99.5, crowd)).queries())
        .hasSize(200)
        .filteredOn(QueryPlan::late)
        .hasSize(100);
  }

  private static Snapshot at(double now, QueryState... queries) {
    return new Snapshot(now, FOUR_SLOTS, List.of(queries));
  }

  private static StageState stage(long id, boolean open) {
    var work = StageWork.untouched(TaskCosts.uniform(8, 10, TaskCosts.EXPERIENCE));
    return new StageState(id, List.of(), open, 0, work);
  }
}
