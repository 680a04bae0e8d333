package dev.punctual.policy;

import static dev.punctual.policy.Queries.NEVER;
import static dev.punctual.policy.Queries.onFourSlots;
import static dev.punctual.policy.Queries.query;
import static dev.punctual.simulate.Stories.NO_DEADLINE;
import static dev.punctual.simulate.Stories.job;
import static dev.punctual.simulate.Stories.run;
import static dev.punctual.simulate.Stories.slots;
import static dev.punctual.simulate.Stories.tasks;
import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.dispatch.QueryState;
import dev.punctual.dispatch.StageState;
import dev.punctual.dispatch.StageWork;
import dev.punctual.estimate.CostEstimator;
import dev.punctual.simulate.Job;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LendingTest {
  private static final QueryState SMALL_BATCH = query(9, NEVER, 4, 1);

  @Test
  void smallWorkWithoutADeadlinePassesOnlyTheQueriesThatCanSpareTheTime() {
    assertThat(order(query(1, 2, 4, 1), query(2, 60, 8, 1), SMALL_BATCH))
        .containsExactly(1L, 9L, 2L);
  }

  @Test
  void aFarDeadlineStillGoesBeforeBulkWork() {
    assertThat(order(query(1, 3600, 4, 1), query(9, NEVER, 40, 1))).containsExactly(1L);
  }

  @Test
  void severalQueriesWithoutADeadlineStayInSparksOrder() {
    assertThat(order(query(1, 60, 8, 1), query(8, NEVER, 1, 1), SMALL_BATCH)).containsExactly(1L);
  }

  @Test
  void nothingIsLentOnAGuess() {
    var unknown =
        List.of(new StageState(1, List.of(), true, 0, StageWork.untouched(CostEstimator.guess(4))));

    assertThat(order(new QueryState(1, 3600, 0, unknown), SMALL_BATCH)).containsExactly(1L);
    assertThat(order(query(2, 3600, 8, 1), new QueryState(1, NEVER, 0, unknown)))
        .containsExactly(2L);
  }

  @Test
  void anEndlessRunOfSmallWorkCannotUseUpADeadline() {
    List<Job> jobs = new ArrayList<>(List.of(job("due", 0, 30, tasks(10, 1))));
    for (int i = 0; i < 40; i++) {
      jobs.add(job("small" + i, i, NO_DEADLINE, 1));
    }

    assertThat(run("punctual", slots(1), jobs.toArray(Job[]::new)).finish("due"))
        .isBetween(11.0, 27.0);
  }

  private static List<Long> order(QueryState... queries) {
    return new PunctualPolicy()
        .decide(onFourSlots(List.of(), queries)).queries().stream()
            .map(plan -> plan.query().id())
            .toList();
  }
}
