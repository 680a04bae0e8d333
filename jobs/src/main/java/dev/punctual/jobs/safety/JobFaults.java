package dev.punctual.jobs.safety;

import java.io.Serializable;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.spark.BarrierTaskContext;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.resource.ResourceProfile;
import org.apache.spark.resource.ResourceProfileBuilder;
import org.apache.spark.resource.TaskResourceRequests;
import scala.Function1;
import scala.Tuple2;
import scala.collection.Iterator;

/** Awkward jobs that run beside the run's own. */
final class JobFaults {
  private static final String GROUP = "endless";

  private JobFaults() {}

  /** Under Spark's FIFO the urgent job would wait for the batch, and so the run would hang. */
  static void batchAhead(Run run) throws Exception {
    Future<Long> batch = startEndless(run, "");
    Run.expectEqual("The urgent job", run.start("1h", run.ones(8)::count).get(), 8L);
    cancel(run, batch);
    run.play(Trap.NONE);
  }

  static void cancelled(Run run) throws Exception {
    Future<Long> endless = startEndless(run, run.anyDeadline());
    run.playDuring(() -> cancel(run, endless));
  }

  /** Spark aborts the second job in the middle of a round of offers. */
  static void doomed(Run run) throws Exception {
    JavaRDD<Integer> dividing = run.ones(5).map(one -> one / (TaskContext.getPartitionId() - 2));
    JavaRDD<Object> unsendable = run.session.rdds.parallelize(List.of(1, 2, new Object()), 3);
    Future<?> first = run.start(run.anyDeadline(), dividing::collect);
    Future<?> second = run.start(run.anyDeadline(), unsendable::count);
    run.play(Trap.NONE);
    Run.expectFailure(first, "ArithmeticException");
    Run.expectFailure(second, "NotSerializableException");
  }

  /** Its first attempt fails, so it launches whole twice. */
  static void barrier(Run run) throws Exception {
    int width = 2 + run.random.nextInt(Session.SLOTS - 1);
    JavaRDD<Integer> ones = run.ones(width);
    var meet =
        (Function1<Iterator<Integer>, Iterator<Integer>> & Serializable)
            rows -> {
              BarrierTaskContext task = BarrierTaskContext.get();
              if (task.stageAttemptNumber() == 0 && task.partitionId() == 0) {
                throw new IllegalStateException("An injected failure");
              }
              task.barrier();
              return rows;
            };
    var sum =
        ones.wrapRDD(ones.rdd().barrier().mapPartitions(meet, false, ones.classTag()))
            .mapToPair(one -> new Tuple2<>(0, one))
            .reduceByKey(Integer::sum, 1)
            .values();
    Future<List<Integer>> total = run.start(run.anyDeadline(), sum::collect);
    run.play(Trap.NONE);
    Run.expectEqual("The barrier stage", total.get(), List.of(width));
    run.awaitSight(Witness.Sight.STAGE_RETRY);
  }

  /** Each of its tasks needs a whole executor. */
  static void resourceProfile(Run run) throws Exception {
    int cores = run.session.rdds.getConf().getInt("spark.executor.cores", 1);
    ResourceProfile whole =
        new ResourceProfileBuilder().require(new TaskResourceRequests().cpus(cores)).build();
    JavaRDD<Integer> cpus = run.ones(3).map(one -> TaskContext.get().cpus()).withResources(whole);
    Future<List<Integer>> given = run.start(run.anyDeadline(), cpus::collect);
    run.play(Trap.NONE);
    Run.expectEqual("The profile", given.get(), List.of(cores, cores, cores));
  }

  /** Returns once it runs. */
  private static Future<Long> startEndless(Run run, String deadline) throws Exception {
    Flag running = run.flag("running");
    JavaRDD<Integer> naps =
        run.ones(5000)
            .map(
                one -> {
                  running.raise();
                  Thread.sleep(200);
                  return one;
                });
    boolean interrupts = run.random.nextBoolean();
    Future<Long> job =
        run.start(
            deadline,
            () -> {
              run.session.rdds.setJobGroup(GROUP, GROUP, interrupts);
              return naps.count();
            });
    Run.await(running::isRaised);
    return job;
  }

  private static void cancel(Run run, Future<Long> endless) throws InterruptedException {
    run.session.rdds.cancelJobGroup(GROUP);
    Run.expectFailure(endless, "cancelled");
  }
}
