package dev.punctual.cli.common;

import dev.punctual.input.BadInputException;
import dev.punctual.size.PastRun;
import dev.punctual.spark.eventlog.EventLog;
import dev.punctual.spark.eventlog.LogScenario;
import dev.punctual.spark.eventlog.LogSource;
import dev.punctual.spark.eventlog.LoggedQuery;
import dev.punctual.spark.eventlog.LoggedStage;
import dev.punctual.spark.eventlog.Metric;
import dev.punctual.spark.eventlog.TaskAttempt;
import dev.punctual.spark.extract.Ending;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The runs that say how long an application takes. One that stopped early would flatter it.
 *
 * @param notes a sentence for each log that is not used, or lacks something
 */
public record PastRuns(List<PastRun> runs, List<String> notes) {
  private static final int REASONS_SHOWN = 3;

  /** Throws if no log can be used. */
  public static PastRuns read(List<LogSource> sources, LogScenario.Arrivals arrivals) {
    List<PastRun> runs = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (LogSource source : sources) {
      try {
        EventLog log = source.read();
        boolean isNew = seen.add(log.application().label() + " " + log.application().start());
        Optional<String> flaw = isNew ? flaw(log) : Optional.of("it repeats another log");
        flaw.ifPresentOrElse(
            why -> notes.add("Left out %s: %s.".formatted(source.path(), why)),
            () -> runs.add(run(log, arrivals)));
        if (flaw.isEmpty()) {
          log.notes().forEach(note -> notes.add(source.path() + ": " + note));
        }
      } catch (BadInputException e) {
        notes.add("Left out " + e.getMessage());
      }
    }
    if (runs.isEmpty()) {
      throw new BadInputException(
          "There is no whole run to go by. "
              + String.join(" ", notes.subList(0, Math.min(REASONS_SHOWN, notes.size()))));
    }
    return new PastRuns(runs, notes);
  }

  private static Optional<String> flaw(EventLog log) {
    if (!log.application().ended()) {
      return Optional.of("it stops before the application ended");
    }
    if (log.queries().isEmpty()) {
      return Optional.of("it ran no jobs");
    }
    Ending last = log.queries().get(log.queries().size() - 1).ending();
    return last == Ending.FAILED || last == Ending.CANCELLED
        ? Optional.of("its last query did not succeed")
        : Optional.empty();
  }

  private static PastRun run(EventLog log, LogScenario.Arrivals arrivals) {
    long spilled = 0;
    long peak = 0;
    for (LoggedQuery query : log.queries()) {
      for (LoggedStage stage : query.stages()) {
        for (TaskAttempt task : stage.tasks()) {
          spilled += task.get(Metric.DISK_SPILLED_BYTES);
          peak = Math.max(peak, task.get(Metric.PEAK_MEMORY_BYTES));
        }
      }
    }
    return new PastRun(LogScenario.of(log, arrivals), log.properties(), spilled, peak);
  }
}
