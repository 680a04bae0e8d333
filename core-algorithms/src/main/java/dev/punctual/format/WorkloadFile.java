package dev.punctual.format;

import dev.punctual.estimate.TaskCosts;
import dev.punctual.simulate.Job;
import dev.punctual.simulate.Pacing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A JSON file of jobs to simulate. */
public final class WorkloadFile {
  private final Set<String> jobIds = new HashSet<>();
  private double[] times = new double[256];
  private int items;

  private WorkloadFile() {}

  public static List<Job> read(Path file) {
    return JsonInput.read(file, new WorkloadFile()::workload);
  }

  private List<Job> workload(JsonInput json) throws IOException {
    List<Job> jobs = null;
    for (json.object(); json.nextField(); ) {
      switch (json.field()) {
        case "version" -> json.version();
        case "jobs" -> jobs = json.list(this::job);
        default -> json.unknown("jobs");
      }
    }
    return json.required(jobs, "workload", "jobs");
  }

  private Job job(JsonInput json) throws IOException {
    String id = "j" + jobIds.size();
    String name = null;
    double closing = 0;
    double arrival = 0;
    double deadline = Double.POSITIVE_INFINITY;
    List<NamedStage> stages = null;
    for (json.object(); json.nextField(); ) {
      switch (json.field()) {
        case "id" -> id = json.text();
        case "arrival" -> arrival = json.amount();
        case "deadline" -> deadline = json.amount();
        case "stages" -> stages = json.list(this::stage);
        case "name" -> name = json.text();
        case "closing" -> closing = json.amount();
        default -> json.unknown("id", "name", "arrival", "deadline", "stages", "closing");
      }
    }
    if (!jobIds.add(id)) {
      throw json.error("two jobs have the id %s; give each its own", Place.quote(id));
    }
    if (deadline < arrival) {
      throw json.error(
          "job %s is due before it arrives; a deadline counts from time 0, not from the arrival",
          Place.quote(id));
    }
    List<NamedStage> named = json.required(stages, "job", "stages");
    return new Job(
        id,
        name == null ? id : name,
        arrival,
        deadline,
        json.checked(() -> NamedStage.parentsFirst(named)),
        new Pacing(List.of(), Double.POSITIVE_INFINITY, closing));
  }

  private NamedStage stage(JsonInput json) throws IOException {
    String id = null;
    List<String> parents = new ArrayList<>();
    double driverGap = 0;
    int sparkJob = 0;
    List<Job.Failure> failures = List.of();
    double[] tasks = null;
    double[] estimates = null;
    for (json.object(); json.nextField(); ) {
      switch (json.field()) {
        case "id" -> id = json.text();
        case "parents" -> parents = json.list(JsonInput::text);
        case "drivergap" -> driverGap = json.amount();
        case "tasks" -> tasks = times(json);
        case "estimates" -> estimates = times(json);
        case "sparkjob" -> sparkJob = json.wholeNumber(0, Integer.MAX_VALUE);
        case "failures" -> failures = json.list(WorkloadFile::failure);
        default ->
            json.unknown(
                "id", "parents", "driverGap", "tasks", "estimates", "sparkJob", "failures");
      }
    }
    tasks = json.required(tasks, "stage", "tasks");
    if (estimates != null && estimates.length != tasks.length) {
      throw json.error(
          "the stage that ends here has %d tasks but %d estimates; give one for each task",
          tasks.length, estimates.length);
    }
    count(json, tasks.length + parents.size() + 1);
    for (Job.Failure failure : failures) {
      if (failure.task() >= tasks.length) {
        throw json.error(
            "the stage that ends here has no task %d to fail; they count from 0", failure.task());
      }
    }
    TaskCosts actual = TaskCosts.of(tasks, TaskCosts.EXPERIENCE);
    TaskCosts told =
        estimates == null
            ? TaskCosts.uniform(tasks.length, actual.mean(), TaskCosts.EXPERIENCE)
            : TaskCosts.of(estimates, TaskCosts.EXPERIENCE);
    id = json.required(id, "stage", "id");
    return new NamedStage(
        parents, new Job.Stage(id, List.of(), driverGap, actual, told, sparkJob, failures));
  }

  private static Job.Failure failure(JsonInput json) throws IOException {
    Integer task = null;
    double work = 0;
    for (json.object(); json.nextField(); ) {
      switch (json.field()) {
        case "task" -> task = json.wholeNumber(0, Limits.ITEMS);
        case "work" -> work = json.amount();
        default -> json.unknown("task", "work");
      }
    }
    return new Job.Failure(json.required(task, "failure", "task"), work);
  }

  private double[] times(JsonInput json) throws IOException {
    int size = 0;
    for (json.list(); json.nextItem(); size++) {
      if (size == times.length) {
        checkSize(json, size + 1);
        times = Arrays.copyOf(times, Math.min(2 * size, Limits.ITEMS));
      }
      times[size] = json.amount();
    }
    return Arrays.copyOf(times, size);
  }

  private void count(JsonInput json, int more) {
    items += more;
    checkSize(json, items);
  }

  private static void checkSize(JsonInput json, int size) {
    if (size > Limits.ITEMS) {
      throw json.error(
          "there are more than the limit of %d stages, tasks and edges; split the workload",
          Limits.ITEMS);
    }
  }
}
