package dev.punctual.jobs.safety;

import static java.util.Objects.requireNonNull;

import dev.punctual.jobs.safety.Trap.Step;
import dev.punctual.jobs.safety.Witness.Sight;
import java.io.File;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.util.TaskCompletionListener;

/** Tasks that fail, lose their output or never end. */
final class TaskFaults {
  private TaskFaults() {}

  static void failing(Run run) throws Exception {
    int every = 1 + run.random.nextInt(3);
    int times = 1 + run.random.nextInt(2);
    run.play(
        (step, task) -> failIf(task.partitionId() % every == 0 && task.attemptNumber() < times));
    run.awaitSight(Sight.FAILED_TASK);
  }

  /** A map task deletes its output, so that the next stage really fails to fetch it. */
  static void lostShuffleFile(Run run) throws Exception {
    int victim = run.random.nextInt(Job.LEAST_WIDTH);
    run.play(
        (step, task) -> {
          if (step == Step.BEFORE_SHUFFLE
              && task.partitionId() == victim
              && task.stageAttemptNumber() == 0) {
            task.addTaskCompletionListener((TaskCompletionListener) TaskFaults::deleteOutput);
          }
        });
    run.awaitSight(Sight.FETCH_FAILURE);
    run.awaitSight(Sight.STAGE_RETRY);
  }

  /** One attempt sleeps until it is killed, so only a speculative copy ends its job. */
  static void straggler(Run run) throws Exception {
    Flag taken = run.flag("straggler");
    run.play(
        (step, task) -> {
          if (step == Step.BEFORE_SHUFFLE && taken.raise()) {
            Thread.sleep(Long.MAX_VALUE);
          }
        });
    run.awaitSight(Sight.SPECULATIVE_COPY);
  }

  /** The executor that gets the job's first task fails all of its tasks. */
  static void badExecutor(Run run) throws Exception {
    Flag chosen = run.flag("bad");
    run.play(
        (step, task) -> {
          Flag here = chosen.of(SparkEnv.get().executorId());
          if (chosen.raise()) {
            here.raise();
          }
          failIf(here.isRaised());
        });
    run.awaitSight(Sight.EXCLUSION);
  }

  /**
   * A task fails on the only executor, which its peer keeps busy until it has succeeded. Dynamic
   * allocation must add an executor that the deadline alone does not call for.
   */
  static void cornered(Run run) throws Exception {
    Flag busy = run.flag("busy");
    Flag succeeded = run.flag("succeeded");
    JavaRDD<Integer> pair =
        run.ones(2)
            .map(
                one -> {
                  TaskContext task = TaskContext.get();
                  if (task.partitionId() == 0) {
                    Run.await(busy::isRaised);
                    failIf(task.attemptNumber() == 0);
                    succeeded.raise();
                  }
                  busy.raise();
                  Run.await(succeeded::isRaised);
                  return one;
                });
    Run.await(() -> run.session.executors().size() <= 1);
    Future<List<Integer>> result = run.start("10h", pair::collect);
    Run.expectEqual("The cornered job", result.get(), List.of(1, 1));
    run.awaitSight(Sight.EXCLUSION);
    run.play(Trap.NONE);
  }

  private static void failIf(boolean condition) {
    if (condition) {
      throw new IllegalStateException("An injected failure");
    }
  }

  private static void deleteOutput(TaskContext task) {
    String name = "shuffle_\\d+_" + task.taskAttemptId() + "_0\\.(data|index)";
    for (File root : SparkEnv.get().blockManager().diskBlockManager().localDirs()) {
      for (File folder : requireNonNull(root.listFiles(File::isDirectory))) {
        for (File file : requireNonNull(folder.listFiles((in, each) -> each.matches(name)))) {
          Run.expectEqual("Deleting " + file, file.delete(), true);
        }
      }
    }
  }
}
