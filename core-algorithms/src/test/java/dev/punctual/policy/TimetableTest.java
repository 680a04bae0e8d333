package dev.punctual.policy;

import static dev.punctual.simulate.Stories.slots;
import static dev.punctual.simulate.Stories.tasks;
import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.estimate.TaskCosts;
import dev.punctual.model.TaskGraph;
import dev.punctual.plan.Plan;
import dev.punctual.plan.PlanOptions;
import dev.punctual.plan.Planner;
import dev.punctual.plan.list.Heft;
import dev.punctual.simulate.Job;
import dev.punctual.simulate.Scheduling;
import dev.punctual.simulate.Stories;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Eight tasks are estimated at 1 s each, on two slots. */
class TimetableTest {
  private int plans;

  private final Planner counted =
      new Planner() {
        @Override
        public String name() {
          return "counted";
        }

        @Override
        public Plan plan(TaskGraph graph, PlanOptions options) {
          plans++;
          return new Heft().plan(graph, options);
        }
      };

  @Test
  void aPlanIsKeptWhileOverrunsStayInsideTheirWindows() {
    assertThat(finish(99, 1.2, 1.1, 1.2, 0.9, 1, 1.2, 1.1, 1)).isLessThan(5.2);
    assertThat(plans).isOne();
  }

  @Test
  void aTaskThatLeavesItsWindowCausesANewPlan() {
    assertThat(finish(99, 1, 1, 5, 1, 1, 1, 1, 1)).isEqualTo(6);
    assertThat(plans).isGreaterThan(1);
  }

  @Test
  void aTightDeadlineNarrowsTheWindows() {
    finish(4.2, 1.2, 1.1, 1.2, 0.9, 1, 1.2, 1.1, 1);

    assertThat(plans).isGreaterThan(1);
  }

  private double finish(double deadline, double... actual) {
    var stage =
        new Job.Stage(
            "0",
            List.of(),
            0,
            TaskCosts.of(actual, TaskCosts.EXPERIENCE),
            TaskCosts.of(tasks(8, 1), TaskCosts.EXPERIENCE));
    return Stories.finishes(
            List.of(new Job("q", 0, deadline, List.of(stage))),
            slots(2),
            Scheduling.by(new PlannerPolicy(counted)),
            launch -> {})
        .get("q");
  }
}
