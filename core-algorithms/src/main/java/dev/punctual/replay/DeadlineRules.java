package dev.punctual.replay;

import dev.punctual.input.BadInputException;
import dev.punctual.input.Durations;
import dev.punctual.input.NamePattern;
import dev.punctual.simulate.Fleet;
import dev.punctual.simulate.Job;
import dev.punctual.simulate.Scheduling;
import dev.punctual.simulate.Simulator;
import dev.punctual.simulate.Timing;
import dev.punctual.simulate.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Deadlines for jobs that have none, or should have others. A job that a rule covers loses the
 * deadline that it came with. The application's applies to every job, and the earliest holds.
 *
 * @param application counted from the application's start
 */
public record DeadlineRules(Optional<Duration> application, List<Rule> queries) {
  private static final double NEVER = Double.POSITIVE_INFINITY;
  private static final Pattern MULTIPLE = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,9})?) *[xX]");

  /**
   * A deadline counted from a query's start. Of several rules, the first with a name that matches
   * holds, and failing that the first without a name.
   *
   * @param relative whether the amount is a multiple of the query's time alone, and not seconds
   */
  public record Rule(Optional<NamePattern> name, double amount, boolean relative) {
    /** Reads {@code 90s}, {@code 3x}, or either after a name and {@code =}. */
    public static Rule parse(String text) {
      int equals = text.lastIndexOf('=');
      Optional<NamePattern> name =
          equals < 0 ? Optional.empty() : Optional.of(new NamePattern(text.substring(0, equals)));
      String amount = text.substring(equals + 1).strip();
      Matcher multiple = MULTIPLE.matcher(amount);
      if (multiple.matches()) {
        return new Rule(name, Double.parseDouble(multiple.group(1)), true);
      }
      return Durations.tryParse(amount)
          .map(duration -> new Rule(name, seconds(duration), false))
          .orElseThrow(
              () ->
                  new BadInputException(
                      ("'%s' is not a query's deadline. Give a duration such as %s, a multiple of its"
                              + " time alone such as 3x, or either after NAME=")
                          .formatted(text, Durations.EXAMPLES)));
    }

    boolean covers(Job job) {
      return name.map(job::isCalled).orElse(true);
    }
  }

  public DeadlineRules {
    queries = queries.stream().sorted(Comparator.comparing(rule -> rule.name.isEmpty())).toList();
  }

  /** Gives the deadlines. A time alone is simulated under FIFO on {@code yardstick} at its peak. */
  public Scenario applyTo(Scenario scenario, Fleet yardstick) {
    if (application.isEmpty() && queries.isEmpty()) {
      return scenario;
    }
    Fleet idle = yardstick.steady();
    List<Job> jobs = scenario.jobs().stream().map(job -> timed(job, idle)).toList();
    List<String> notes = new ArrayList<>(scenario.notes());
    for (Rule rule : queries) {
      if (rule.name.isPresent() && jobs.stream().noneMatch(rule::covers)) {
        notes.add(
            "No query is called '%s', so that deadline is not used."
                .formatted(rule.name.get().text()));
      }
    }
    return new Scenario(
        scenario.id(),
        scenario.name(),
        scenario.start(),
        new Workload(jobs, scenario.workload().closing()),
        scenario.recording().map(recording -> recording.withJobs(retimed(recording.jobs(), jobs))),
        notes);
  }

  /** How long a job takes with the fleet to itself. */
  static double timeAlone(Job job, Fleet idle) {
    return Simulator.run(Workload.of(List.of(job.alone())), idle, Scheduling.FIFO).finish();
  }

  private Job timed(Job job, Fleet idle) {
    double absolute = application.map(DeadlineRules::seconds).orElse(NEVER);
    for (Rule rule : queries) {
      if (rule.covers(job)) {
        return job.due(absolute, rule.relative ? rule.amount * timeAlone(job, idle) : rule.amount);
      }
    }
    return application.isPresent() ? job.due(absolute, NEVER) : job;
  }

  private static List<Timing> retimed(List<Timing> recorded, List<Job> jobs) {
    List<Timing> timings = new ArrayList<>();
    for (Timing was : recorded) {
      double due = jobs.get(timings.size()).dueIfArriving(was.arrival());
      timings.add(new Timing(was.id(), was.arrival(), due, was.finish()));
    }
    return timings;
  }

  private static double seconds(Duration duration) {
    return duration.toNanos() / 1e9;
  }
}
