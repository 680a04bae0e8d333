package dev.punctual.jobs.safety;

import dev.punctual.jobs.safety.Trap.Step;
import dev.punctual.jobs.safety.Witness.Sight;
import java.util.List;
import org.apache.spark.scheduler.ExecutorDecommissionInfo;
import org.apache.spark.scheduler.cluster.CoarseGrainedSchedulerBackend;
import scala.Option;

/** Executors that go away. The cluster manager replaces them. */
final class ExecutorFaults {
  private ExecutorFaults() {}

  /** Its process ends in the middle of a task, with no word to the driver. */
  static void crashed(Run run) throws Exception {
    Step fatal = run.pick(List.of(Step.values()));
    int victim = run.random.nextInt(Job.LEAST_WIDTH);
    Flag crashed = run.flag("crashed");
    run.play(
        (step, task) -> {
          if (step == fatal && task.partitionId() == victim && crashed.raise()) {
            Runtime.getRuntime().halt(1);
          }
        });
    run.awaitSight(Sight.EXECUTOR_LOSS);
  }

  static void killed(Run run) throws Exception {
    String victim = run.pick(run.session.executors());
    run.playDuring(() -> run.session.rdds.sc().killAndReplaceExecutor(victim));
    run.awaitSight(Sight.EXECUTOR_LOSS);
  }

  /** It finishes its tasks, hands its blocks to the other, and leaves. */
  static void decommissioned(Run run) throws Exception {
    String victim = run.pick(run.session.executors());
    var cluster = (CoarseGrainedSchedulerBackend) run.session.rdds.sc().schedulerBackend();
    var notice = new ExecutorDecommissionInfo("An injected notice", Option.empty());
    run.playDuring(() -> cluster.decommissionExecutor(victim, notice, false, false));
    run.awaitSight(Sight.EXECUTOR_LOSS);
  }

  static void scaledToZero(Run run) throws Exception {
    Run.await(() -> run.session.executors().isEmpty());
    run.play(Trap.NONE);
  }
}
