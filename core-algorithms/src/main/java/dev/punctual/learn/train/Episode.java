package dev.punctual.learn.train;

import dev.punctual.simulate.Fleet;
import dev.punctual.simulate.Job;
import dev.punctual.simulate.Scheduling;
import dev.punctual.simulate.Simulator;
import dev.punctual.simulate.Timing;
import dev.punctual.simulate.Workload;
import java.util.List;
import java.util.function.Supplier;

/**
 * A stream of jobs on a cluster.
 *
 * @param jobs by arrival, so that a job's position is its query's id; all have deadlines
 */
public record Episode(List<Job> jobs, Fleet fleet) {
  public List<Timing> run(Scheduling scheduling) {
    return Simulator.run(Workload.of(jobs), fleet, scheduling).jobs();
  }

  /** The share of all jobs that meet their deadlines. */
  public static double attainment(List<Episode> episodes, Supplier<Scheduling> scheduling) {
    return episodes.parallelStream()
        .flatMap(episode -> episode.run(scheduling.get()).stream())
        .mapToInt(job -> job.met() ? 1 : 0)
        .average()
        .orElseThrow();
  }
}
