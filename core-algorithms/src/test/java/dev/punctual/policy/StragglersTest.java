package dev.punctual.policy;

import static dev.punctual.simulate.Stories.job;
import static dev.punctual.simulate.Stories.run;
import static dev.punctual.simulate.Stories.tasks;
import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.dispatch.Attempt;
import dev.punctual.dispatch.Dispatcher;
import dev.punctual.dispatch.Executor;
import dev.punctual.dispatch.OpenStage;
import dev.punctual.dispatch.StageWork;
import dev.punctual.estimate.TaskCosts;
import dev.punctual.simulate.Launch;
import dev.punctual.simulate.Machine;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** apache/spark#26614: speculation never starts for a stage of few tasks on a bad executor. */
class StragglersTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void aStageOfFewTasksAvoidsTheSlowExecutor(int width) {
    var machines = List.of(new Machine("slow", 4, 1.0 / 3), new Machine("fast", 2, 1));

    List<Launch> launches = run("punctual", machines, job("q", 0, 25, tasks(width, 10))).launches();

    assertThat(launches).hasSize(width).extracting(Launch::executor).containsOnly("fast");
  }

  @Test
  void aTaskAndItsSpeculativeCopyCountOnce() {
    var dispatcher = new Dispatcher(0);
    Executor slow = dispatcher.addExecutor("slow", 1);
    Executor fast = dispatcher.addExecutor("fast", 1);
    OpenStage stage = dispatcher.open(0, 0, 99, TaskCosts.uniform(3, 10, TaskCosts.EXPERIENCE), 0);
    Attempt original = dispatcher.started(stage, 0, slow, 0);
    Attempt copy = dispatcher.started(stage, 0, fast, 5);
    assertThat(dispatcher.observe(stage, 5).waitingTasks()).isEqualTo(2);

    dispatcher.stopped(copy, 15);
    dispatcher.succeeded(copy);
    dispatcher.stopped(original, 15);

    StageWork left = dispatcher.observe(stage, 15);
    assertThat(left.waitingTasks()).isEqualTo(2);
    assertThat(left.remainingWork()).isEqualTo(20);
    assertThat(slow.freeSlots() + fast.freeSlots()).isEqualTo(2);
  }
}
