package dev.punctual.jobs.safety;

import dev.punctual.spark.config.Settings;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.apache.spark.api.java.JavaRDD;

/** One seed's jobs on a running Spark, with the means for a {@link Fault} to upset them. */
final class Run {
  /** Any step, which may wait or fail. */
  interface Action {
    void run() throws Exception;
  }

  private static final int LATEST_START_MILLIS = 200;

  final Session session;
  final Random random;
  final Witness witness = new Witness();

  private final Script script;
  private final List<List<String>> stockAnswers;

  Run(Session session, Script script, List<List<String>> stockAnswers) {
    this.session = session;
    this.script = script;
    this.stockAnswers = stockAnswers;
    random = Script.random(~script.seed());
  }

  /** Runs the jobs side by side, the first with a trap, and compares their answers. */
  void play(Trap trap) throws Exception {
    List<Future<List<String>>> answers = new ArrayList<>();
    for (Job job : script.jobs()) {
      Trap own = answers.isEmpty() ? trap : Trap.NONE;
      answers.add(start(job.deadline(), () -> job.answer(session.spark, own)));
    }
    for (int i = 0; i < answers.size(); i++) {
      expectEqual(script.jobs().get(i), answers.get(i).get(), stockAnswers.get(i));
    }
  }

  /** Plays the jobs again and again, until an action beside them has ended. */
  void playDuring(Action action) throws Exception {
    Future<Boolean> beside =
        start(
            "",
            () -> {
              action.run();
              return true;
            });
    do {
      play(Trap.NONE);
    } while (!beside.isDone());
    beside.get();
  }

  /** Starts work at a seeded moment, in a seeded pool. An empty deadline is none. */
  <T> Future<T> start(String deadline, Callable<T> work) {
    int delay = random.nextInt(LATEST_START_MILLIS);
    String pool = "pool-" + random.nextInt(2);
    var result =
        new FutureTask<>(
            () -> {
              Thread.sleep(delay);
              session.rdds.setLocalProperty("spark.scheduler.pool", pool);
              session.rdds.setLocalProperty(
                  Settings.DEADLINE, deadline.isEmpty() ? null : deadline);
              return work.call();
            });
    var thread = new Thread(result, "seed-" + script.seed());
    thread.setDaemon(true);
    thread.start();
    return result;
  }

  /** A deadline, or at times none. */
  String anyDeadline() {
    return pick(List.of("", "1s", "1h"));
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** A stage whose tasks each hold the number 1. */
  JavaRDD<Integer> ones(int tasks) {
    return session.rdds.parallelize(Collections.nCopies(tasks, 1), tasks);
  }

  Flag flag(String name) {
    return new Flag(new File(session.folder, script.seed() + "-" + name));
  }

  void awaitSight(Witness.Sight sight) throws Exception {
    await(() -> witness.saw(sight));
  }

  /** It has no limit of its own: the session's watchdog ends a run that hangs. */
  static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(10);
    }
  }

  static void expectEqual(Object what, Object actual, Object expected) {
    if (!actual.equals(expected)) {
      throw new AssertionError(what + " gave " + actual + ", and not " + expected);
    }
  }

  static void expectFailure(Future<?> job, String reason) throws InterruptedException {
    try {
      throw new AssertionError("A job that must fail gave " + job.get());
    } catch (ExecutionException e) {
      if (!e.toString().contains(reason)) {
        throw new AssertionError("A job failed, but not with '" + reason + "'", e);
      }
    }
  }
}
