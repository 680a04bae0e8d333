package dev.punctual.broker;

import dev.punctual.simulate.Fleet;
import dev.punctual.simulate.Machine;
import dev.punctual.simulate.Scheduling;
import dev.punctual.simulate.Simulator;
import dev.punctual.simulate.Workload;
import java.io.IOException;
import java.util.List;

/**
 * A cluster that gives an application executors of its own, as Spark's cluster managers do. Its
 * offer is the slowest of the application's past runs, simulated on the slots that it has now.
 *
 * @param margin the share that is added to the simulated time
 */
public record DedicatedCluster(Member member, Supply supply, double margin)
    implements ListedCluster<List<DedicatedCluster.Run>> {

  /**
   * A past run of the application.
   *
   * @param fleet the executors that it had
   * @param speed that of the cluster on which its times were measured
   */
  public record Run(Workload workload, Fleet fleet, double speed) {}

  /** What the application would get: so many tasks at once, on so many cores. */
  public record Grant(int slots, int cores) {}

  /** Finds what the application would get now. */
  @FunctionalInterface
  public interface Supply {
    /** Throws if the cluster cannot be asked, with the reason as its message. */
    Grant find() throws IOException;
  }

  @Override
  public Offer offer(List<Run> runs) {
    Grant grant;
    try {
      grant = supply.find();
    } catch (IOException e) {
      return Offer.refusal(name(), String.valueOf(e.getMessage()));
    }
    if (grant.slots == 0) {
      return Offer.refusal(name(), "it has no free cores and memory for an executor");
    }
    double running =
        (1 + margin) * runs.stream().mapToDouble(run -> seconds(run, grant)).max().orElseThrow();
    return member.offer(member.access().startup() + running, running * grant.cores);
  }

  /** All executors arrive when the first did in the run. */
  private double seconds(Run run, Grant grant) {
    double joins = run.fleet.machines().stream().mapToDouble(Machine::from).min().orElse(0);
    Machine all = new Machine("", grant.slots, member.speed() / run.speed).joining("all", joins);
    Fleet fleet = new Fleet(List.of(all), run.fleet.launchOverhead());
    return Simulator.run(run.workload, fleet, Scheduling.FIFO).finish();
  }
}
