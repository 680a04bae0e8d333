package dev.punctual.replay;

import dev.punctual.simulate.Job;
import dev.punctual.simulate.Workload;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Something to replay: an application from its log, or jobs from a file.
 *
 * @param id the application's id, or the file's path
 * @param name the application's name, or empty
 * @param start what time 0 stands for
 * @param notes what the source lacks or what was left out, in sentences for its user
 */
public record Scenario(
    String id,
    String name,
    Instant start,
    Workload workload,
    Optional<Recording> recording,
    List<String> notes) {
  public Scenario {
    notes = List.copyOf(notes);
  }

  /** Jobs that were not recorded on any cluster. */
  public static Scenario of(String id, List<Job> jobs, List<String> notes) {
    return new Scenario(id, "", Instant.EPOCH, Workload.of(jobs), Optional.empty(), notes);
  }

  /** Applications on one cluster, as far apart in time as they really started. */
  public static Scenario together(List<Scenario> applications) {
    return applications.size() == 1 ? applications.get(0) : new Merger(applications).scenario();
  }

  public List<Job> jobs() {
    return workload.jobs();
  }
}
