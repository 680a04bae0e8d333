package dev.punctual.cli.submit;

import dev.punctual.cli.common.PastRuns;
import dev.punctual.input.BadInputException;
import dev.punctual.input.NamePattern;
import dev.punctual.spark.eventlog.Application;
import dev.punctual.spark.eventlog.LogScenario;
import dev.punctual.spark.eventlog.LogSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds an application's latest runs among a folder's event logs. */
final class RecentRuns {
  private static final int LATEST = 5;
  private static final int NAMES_SHOWN = 5;

  private static final Pattern DATE_OR_NUMBER = Pattern.compile("\\d{4}[\\d_/.:T+-]*");

  private record Header(LogSource log, Application application) {}

  private RecentRuns() {}

  /**
   * Returns the whole runs among the latest few, or throws if there is none.
   *
   * @param name null if the folder must hold one application only
   */
  static PastRuns read(String folder, @Nullable String name) {
    List<Header> all = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    for (LogSource log : LogSource.find(folder)) {
      try {
        all.add(new Header(log, log.peek()));
      } catch (BadInputException e) {
        notes.add("Left out " + e.getMessage());
      }
    }
    List<Header> named =
        all.stream().filter(one -> name == null || isCalled(one.application, name)).toList();
    List<String> names = all.stream().map(one -> one.application.name()).distinct().toList();
    if (named.isEmpty()
        || (name == null && names.stream().map(RecentRuns::undated).distinct().count() > 1)) {
      throw new BadInputException(
          "%s has %s. Give the application's name with --application; there are runs of: %s"
              .formatted(
                  folder,
                  name == null ? "no runs of one application alone" : "no run of '" + name + "'",
                  names.isEmpty()
                      ? "none"
                      : String.join(", ", names.subList(0, Math.min(NAMES_SHOWN, names.size())))));
    }
    PastRuns latest =
        PastRuns.read(
            named.stream()
                .sorted(Comparator.comparingLong(one -> -one.application.start()))
                .limit(LATEST)
                .map(Header::log)
                .toList(),
            LogScenario.Arrivals.CHAINED);
    notes.addAll(latest.notes());
    return new PastRuns(latest.runs(), notes);
  }

  private static boolean isCalled(Application application, String name) {
    return new NamePattern(undated(name)).matches(undated(application.name()));
  }

  /** Names that differ only in a date or a long number are those of one application. */
  private static String undated(String name) {
    return DATE_OR_NUMBER.matcher(name).replaceAll("0");
  }
}
