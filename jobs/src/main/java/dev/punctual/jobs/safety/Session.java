package dev.punctual.jobs.safety;

import static org.apache.commons.lang3.reflect.FieldUtils.readField;

import dev.punctual.dispatch.Dispatcher;
import dev.punctual.jobs.Contender;
import dev.punctual.policy.Policies;
import dev.punctual.spark.Punctual;
import dev.punctual.spark.PunctualExtension;
import dev.punctual.spark.config.Settings;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.fs.FileUtil;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.cluster.CoarseGrainedSchedulerBackend;
import org.apache.spark.sql.SparkSession;
import scala.Option;

/**
 * One Spark with Punctual, on two executors of two slots, which several runs share. A run passes if
 * its answers equal stock Spark's, it ends in time, every slot is free again, and Punctual is still
 * in charge unless the fault must end that.
 */
final class Session implements AutoCloseable {
  static final int EXECUTORS = 2;
  static final int SLOTS = 4;

  private static final int LONGEST_RUN_SECONDS = 120;

  final SparkSession spark;
  final JavaSparkContext rdds;
  final Warnings warnings;
  final File folder = Files.createTempDirectory("punctual-safety").toFile();

  private final Punctual punctual;
  private final TaskSchedulerImpl scheduler;

  private Session(SparkConf conf) throws IOException {
    warnings = new Warnings();
    spark = start(conf);
    rdds = JavaSparkContext.fromSparkContext(spark.sparkContext());
    punctual = Punctual.of(spark);
    scheduler = (TaskSchedulerImpl) rdds.sc().taskScheduler();
  }

  /** Prints a line for each run, and throws at the first that fails. */
  static void play(SparkConf conf, String policy, List<Script> scripts) throws Exception {
    List<List<List<String>>> answers = stockAnswers(scripts);
    FaultyPolicy.use(Policies.create(policy));
    conf.set(Settings.POLICY, FaultyPolicy.class.getName())
        .set("spark.sql.extensions", PunctualExtension.class.getName())
        .set("spark.scheduler.listenerbus.eventqueue.punctual.capacity", "500");
    try (var session = new Session(conf)) {
      for (int i = 0; i < scripts.size(); i++) {
        Script script = scripts.get(i);
        long began = System.nanoTime();
        session.watch(script, new Run(session, script, answers.get(i)));
        System.out.printf(
            "passed  seed %3d  %-23s %5.1f s%n",
            script.seed(), script.fault(), (System.nanoTime() - began) / 1e9);
      }
    }
  }

  private static List<List<List<String>>> stockAnswers(List<Script> scripts) {
    SparkConf conf = Contender.FIFO.conf().setMaster("local[2]").set("spark.ui.enabled", "false");
    SparkSession stock = start(conf);
    try {
      return scripts.stream()
          .map(
              script ->
                  script.jobs().stream()
                      .map(job -> job.withoutNaps().answer(stock, Trap.NONE))
                      .toList())
          .toList();
    } finally {
      stock.stop();
    }
  }

  private static SparkSession start(SparkConf conf) {
    conf.setAppName("Safety").set("spark.sql.shuffle.partitions", "4");
    return SparkSession.builder().config(conf).getOrCreate();
  }

  private void watch(Script script, Run run) throws InterruptedException {
    var done =
        new FutureTask<>(
            () -> {
              perform(script.fault(), run);
              return true;
            });
    var thread = new Thread(done, "seed-" + script.seed());
    thread.setDaemon(true);
    thread.start();
    try {
      done.get(LONGEST_RUN_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      throw new AssertionError("FAILED " + script, e.getCause());
    } catch (TimeoutException e) {
      var hang = new AssertionError("HUNG " + script);
      hang.setStackTrace(thread.getStackTrace());
      throw hang;
    }
  }

  private void perform(Fault fault, Run run) throws Exception {
    Run.await(this::isWhole);
    rdds.sc().addSparkListener(run.witness);
    fault.inject(run);
    if (!rdds.sc().isStopped()) {
      rdds.sc().removeSparkListener(run.witness);
      awaitFreeSlots();
      openTab();
    }
    if (hasFallenBack() != fault.endsInFallback()) {
      throw new AssertionError("Punctual fell back", punctual.failure().orElse(null));
    }
    long notices = warnings.containing("own scheduling takes over");
    Run.expectEqual("Counting warnings of a fallback", notices, hasFallenBack() ? 1L : 0L);
    Run.expectEqual("Counting parts that are off", warnings.containing("does not know"), 0L);
  }

  /** It throws unless the page is served. YARN serves it only through its proxy. */
  private void openTab() throws IOException {
    Option<String> ui = rdds.sc().uiWebUrl();
    if (ui.isDefined() && !rdds.master().equals("yarn")) {
      URI.create(ui.get() + "/punctual/").toURL().openStream().close();
    }
  }

  boolean hasFallenBack() {
    return punctual.failure().isPresent();
  }

  /** Those that take tasks. */
  List<String> executors() {
    List<String> ids = new ArrayList<>();
    if (scheduler.backend() instanceof CoarseGrainedSchedulerBackend cluster) {
      synchronized (scheduler) {
        var health = scheduler.healthTrackerOpt();
        for (var all = cluster.getExecutorsWithRegistrationTs().keysIterator(); all.hasNext(); ) {
          String id = all.next();
          if (cluster.isExecutorActive(id)
              && (health.isEmpty() || !health.get().isExecutorExcluded(id))) {
            ids.add(id);
          }
        }
      }
    }
    return ids.stream().sorted().toList();
  }

  /** Two faults at once could fail a job on stock Spark too, so the last one must have healed. */
  private boolean isWhole() {
    return rdds.isLocal()
        || rdds.sc().executorAllocationManager().isDefined()
        || executors().size() == EXECUTORS;
  }

  /** Once Spark has no task left, the dispatcher must have none either. */
  void awaitFreeSlots() throws Exception {
    Run.await(this::hasNoTaskSet);
    if (!hasFallenBack()) {
      var dispatcher =
          (Dispatcher)
              readField(readField(scheduler.rootPool(), "backend", true), "dispatcher", true);
      synchronized (scheduler) {
        Run.expectEqual("Counting open stages", dispatcher.openStages().size(), 0);
        dispatcher
            .executors()
            .forEach(each -> Run.expectEqual("Counting slots", each.freeSlots(), each.slots()));
      }
    }
  }

  private boolean hasNoTaskSet() throws IllegalAccessException {
    synchronized (scheduler) {
      var taskSets = readField(scheduler, "taskSetsByStageIdAndAttempt", true);
      return ((scala.collection.Map<?, ?>) taskSets).isEmpty();
    }
  }

  @Override
  public void close() {
    spark.stop();
    warnings.close();
    FileUtil.fullyDelete(folder);
  }
}
