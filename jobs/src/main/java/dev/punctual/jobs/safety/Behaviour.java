package dev.punctual.jobs.safety;

import dev.punctual.jobs.Contender;
import dev.punctual.policy.Policies;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;

/**
 * The behaviour suite: the faults that suit every Spark and every master, once each. It needs two
 * executors of two cores, or {@code local[4,4]}.
 */
public final class Behaviour {
  private Behaviour() {}

  public static void main(String[] args) throws Exception {
    SparkConf conf = Contender.PUNCTUAL.conf();
    check(conf);
    if (isLocal(conf)) {
      // On Spark 3.5 a barrier task leaves a timer behind, which would keep this JVM alive.
      System.exit(0);
    }
  }

  /** Throws {@link AssertionError} at the first run that fails. */
  public static void check(SparkConf conf) throws Exception {
    List<Fault> faults =
        new ArrayList<>(
            List.of(
                Fault.BATCH_AHEAD,
                Fault.FAILING_TASKS,
                Fault.LOST_SHUFFLE_FILE,
                Fault.BARRIER,
                Fault.DROPPED_EVENTS,
                Fault.POLICY_THROWS));
    if (!isLocal(conf)) {
      faults.add(faults.size() - 1, Fault.CRASHED_EXECUTOR);
    }
    Session.play(
        conf,
        Policies.DEFAULT,
        IntStream.range(0, faults.size())
            .mapToObj(seed -> Script.of(seed, faults.get(seed), seed == 0))
            .toList());
  }

  private static boolean isLocal(SparkConf conf) {
    return conf.get("spark.master").startsWith("local[");
  }
}
