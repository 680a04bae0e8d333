package dev.punctual.cli.replay;

import dev.punctual.explain.Run;
import dev.punctual.input.BadInputException;
import dev.punctual.report.Text;
import dev.punctual.simulate.Timing;
import dev.punctual.spark.eventlog.Application;
import dev.punctual.spark.eventlog.EventLog;
import dev.punctual.spark.eventlog.LogSource;
import dev.punctual.spark.extract.Ending;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Chooses, among the logs at a path, the run that a late one is compared with. */
final class Baselines {
  /** Without deadlines, the usual length is taken from this many runs. */
  private static final int RECENT_RUNS = 9;

  private record Candidate(LogSource source, long start) {}

  private record Finished(LogSource source, double length) {}

  private final String path;
  private final Function<EventLog, Run> withDeadlines;
  private final List<String> notes = new ArrayList<>();

  Baselines(String path, Function<EventLog, Run> withDeadlines) {
    this.path = path;
    this.withDeadlines = withDeadlines;
  }

  /** How the baseline was chosen, and what its log lacks. */
  List<String> notes() {
    return notes;
  }

  /** A single log is taken at its word. */
  Run choose(Application late) {
    List<LogSource> found = LogSource.find(path);
    if (found.size() == 1) {
      return chosen(found.get(0).read());
    }
    List<Finished> finished = new ArrayList<>();
    boolean hasDeadlines = false;
    for (Candidate candidate : earlierRuns(found, late)) {
      if (!hasDeadlines && finished.size() == RECENT_RUNS) {
        break;
      }
      try {
        EventLog log = candidate.source.read();
        Run run = withDeadlines.apply(log);
        List<Timing> timings = run.queries().stream().map(Run.Query::timing).toList();
        if (timings.isEmpty()
            || log.queries().stream().anyMatch(q -> q.ending() == Ending.FAILED)) {
          continue;
        }
        if (log.application().ended()
            && timings.stream().anyMatch(Timing::met)
            && timings.stream().noneMatch(Timing::missed)) {
          notes.add("The baseline is the latest earlier run that was on time.");
          return chosen(log);
        }
        hasDeadlines |= timings.stream().anyMatch(Timing::missed);
        finished.add(new Finished(candidate.source, run.finish()));
      } catch (BadInputException e) {
        passOver(e);
      }
    }
    if (finished.isEmpty()) {
      throw new BadInputException(
          "%s: none of the %d logs there is of an earlier, successful run of '%s'; give --baseline one log"
              .formatted(path, found.size(), late.name()));
    }
    finished.sort(Comparator.comparingDouble(Finished::length));
    notes.add(
        "No earlier run is known to have been on time, so the baseline is the median of %s."
            .formatted(Text.count(finished.size(), "run")));
    return chosen(finished.get((finished.size() - 1) / 2).source.read());
  }

  /** The latest comes first. */
  private List<Candidate> earlierRuns(List<LogSource> found, Application late) {
    List<Candidate> candidates = new ArrayList<>();
    for (LogSource source : found) {
      try {
        Application application = source.peek();
        if (application.name().equals(late.name()) && application.start() < late.start()) {
          candidates.add(new Candidate(source, application.start()));
        }
      } catch (BadInputException e) {
        passOver(e);
      }
    }
    candidates.sort(Comparator.comparingLong(Candidate::start).reversed());
    return candidates;
  }

  private void passOver(BadInputException damage) {
    notes.add("Passed over as a baseline: " + damage.getMessage());
  }

  private Run chosen(EventLog log) {
    log.notes().forEach(note -> notes.add("Baseline: " + note));
    return withDeadlines.apply(log);
  }
}
