package dev.punctual.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.punctual.dispatch.ExecutorState;
import dev.punctual.dispatch.QueryState;
import dev.punctual.dispatch.Snapshot;
import dev.punctual.dispatch.StageState;
import dev.punctual.dispatch.StageWork;
import dev.punctual.estimate.TaskCosts;
import dev.punctual.policy.EdfPolicy;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ForecasterTest {
  private final Forecaster forecaster = new Forecaster();

  @Test
  void aQueryWaitsForRunningTasksAndForTheQueriesBeforeIt() {
    List<Prediction> predictions =
        predict(
            List.of(60.0, 60.0),
            query(1, 20, TaskCosts.EXPERIENCE),
            query(2, 900, TaskCosts.GUESS));

    assertThat(predictions).extracting(Prediction::waiting).containsExactly(60.0, 70.0);
    assertThat(predictions).extracting(Prediction::partial).containsExactly(false, true);
    assertThat(predictions.get(0).chance()).isZero();
  }

  /** apache/spark#28619: a spot node goes in the middle of a stage. */
  @Test
  void theForecastFollowsTheLossOfAnExecutor() {
    QueryState query = query(1, 8, TaskCosts.EXPERIENCE);
    var steady = new ExecutorState("steady", 2, 1, List.of());
    var spot = new ExecutorState("spot", 2, 1, List.of());

    Prediction before = predict(new Snapshot(0, List.of(steady, spot), List.of(query))).get(0);
    Prediction after = predict(new Snapshot(0, List.of(steady), List.of(query))).get(0);

    assertThat(after.expected()).isCloseTo(2 * before.expected(), within(0.5));
    assertThat(before.chance()).isGreaterThan(0.5);
    assertThat(after.chance()).isLessThan(0.5);
  }

  @Test
  void rangesAndChancesComeToMatchWhatReallyHappens() {
    var random = new Random(1);
    int held = 0;
    Prediction last = null;
    for (int id = 0; id < 1000; id++) {
      last = predict(List.of(), query(id, 30, TaskCosts.EXPERIENCE)).get(0);
      double finish = 30 * Math.exp(0.1 * random.nextGaussian());
      held += last.earliest() <= finish && finish <= last.latest() ? 1 : 0;
      forecaster.finished(id, finish);
    }

    assertThat(held).isBetween(850, 950);
    assertThat(last.expected()).isCloseTo(30, within(1.0));
    assertThat(last.chance()).isCloseTo(0.5, within(0.1));
  }

  /** Ten seconds of work for the two slots. */
  private static QueryState query(long id, double deadline, double confidence) {
    StageWork work = StageWork.untouched(TaskCosts.uniform(20, 1, confidence));
    return new QueryState(id, deadline, 0, List.of(new StageState(id, List.of(), true, 0, work)));
  }

  private List<Prediction> predict(List<Double> busyUntil, QueryState... queries) {
    return predict(
        new Snapshot(0, List.of(new ExecutorState("e", 2, 1, busyUntil)), List.of(queries)));
  }

  private List<Prediction> predict(Snapshot snapshot) {
    return forecaster.predict(snapshot, new EdfPolicy().decide(snapshot));
  }
}
