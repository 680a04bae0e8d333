package dev.punctual.jobs.safety;

import dev.punctual.jobs.Contender;
import dev.punctual.spark.config.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;

/**
 * The seeded fault runs. Ten seeds in a row share a {@link Session}, whose last fault is one that
 * it cannot recover from. A seed fixes the jobs, the fault and its aim; timing is the machine's.
 *
 * <p>Usage: {@code FaultRuns FIRST_SEED LAST_SEED FOLDER}. The folder holds one bad folder for each
 * fault of the history, under that fault's name.
 */
public final class FaultRuns {
  private static final int RUNS_IN_SESSION = 10;
  private static final int SQL_EVERY = 5;
  private static final List<String> POLICIES =
      List.of("punctual", "heft", "punctual", "mgs", "punctual", "edf");
  private static final List<Fault> LAST_FAULTS =
      List.of(
          Fault.POLICY_THROWS,
          Fault.HISTORY_FULL,
          Fault.POLICY_HANGS,
          Fault.HISTORY_READ_ONLY,
          Fault.HISTORY_SLOW);

  private FaultRuns() {}

  public static void main(String[] args) throws Exception {
    int first = Integer.parseInt(args[0]);
    int last = Integer.parseInt(args[1]);
    for (int session = first / RUNS_IN_SESSION; session <= last / RUNS_IN_SESSION; session++) {
      int setups = Setup.values().length;
      Setup setup = List.of(Setup.values()).get(session % setups);
      String policy = POLICIES.get(session % POLICIES.size());
      Fault lastFault = LAST_FAULTS.get((session + session / setups) % LAST_FAULTS.size());
      List<Fault> faults = new ArrayList<>(setup.faults());
      Collections.shuffle(faults, Script.random(session));
      faults.add(lastFault);

      int base = session * RUNS_IN_SESSION;
      List<Script> scripts =
          IntStream.rangeClosed(Math.max(first, base), Math.min(last, base + RUNS_IN_SESSION - 1))
              .mapToObj(seed -> Script.of(seed, faults.get(seed - base), seed % SQL_EVERY == 2))
              .toList();
      SparkConf conf = setup.configure(Contender.PUNCTUAL.conf());
      conf.set(Settings.HISTORY_DIR, args[2] + "/" + lastFault);
      System.out.println(setup + ", with the policy " + policy);
      Session.play(conf, policy, scripts);
    }
  }
}
