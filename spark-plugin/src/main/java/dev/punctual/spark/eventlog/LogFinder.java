package dev.punctual.spark.eventlog;

import dev.punctual.input.BadInputException;
import dev.punctual.spark.eventlog.storage.Lines;
import dev.punctual.spark.eventlog.storage.LogFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Knows the ways in which logs are laid out in folders. */
final class LogFinder {
  /** Also ends a loop of symbolic links. */
  private static final int DEEPEST = 10;

  /** Spark's rolled parts, and the single part of Spark 1.0 to 1.2. */
  private static final Pattern NUMBERED =
      Pattern.compile("(?:events|EVENT_LOG)_(\\d{1,15})(?:[_.].*)?");

  /** The dated parts come first, and the one without a date is the newest. */
  private static final Pattern DATABRICKS =
      Pattern.compile("eventlog(-\\d{4}-\\d\\d-\\d\\d--\\d\\d-\\d\\d.*|\\.gz)?");

  private static final String COMPACTED = ".compact";

  private final List<LogSource> found = new ArrayList<>();

  private LogFinder() {}

  static List<LogSource> find(LogFile start) throws IOException {
    if (!start.isFolder() && !start.isZip()) {
      return List.of(single(start));
    }
    var finder = new LogFinder();
    finder.search(start.asFolder(), 0);
    if (finder.found.isEmpty()) {
      throw new BadInputException(
          start
              + ": there is no Spark event log in it; give the folder that spark.eventLog.dir names");
    }
    return List.copyOf(finder.found);
  }

  static boolean startsWithEvent(LogFile file) throws IOException {
    try (var lines = new Lines(file)) {
      String first = lines.next();
      return first != null && new Line(file, 1, first).isEvent();
    }
  }

  private void search(LogFile folder, int depth) throws IOException {
    List<LogFile> children =
        folder.children().stream()
            .filter(child -> !child.name().startsWith(".") && !child.name().equals("__MACOSX"))
            .sorted(Comparator.comparing(LogFile::name))
            .toList();
    List<LogFile> numbered = matching(children, NUMBERED);
    List<LogFile> dated = matching(children, DATABRICKS);
    if (!numbered.isEmpty()) {
      found.add(rolled(folder, numbered));
    } else if (!dated.isEmpty()) {
      dated.sort(Comparator.comparing(part -> !part.name().contains("-")));
      found.add(new LogSource(folder.toString(), dated, List.of()));
    }
    Set<LogFile> parts = new HashSet<>(numbered);
    parts.addAll(dated);
    for (LogFile child : children) {
      if (child.isFolder() || child.isZip()) {
        searchBelow(child, depth + 1);
      } else if (!parts.contains(child) && mayBeLog(child)) {
        found.add(single(child));
      }
    }
  }

  /** One folder or zip that cannot be read must not hide the other applications. */
  private void searchBelow(LogFile child, int depth) {
    try {
      if (depth <= DEEPEST) {
        search(child.asFolder(), depth);
      }
    } catch (IOException e) {
      found.add(LogSource.broken(child.toString(), LogSource.unreadable(child.toString(), e)));
    }
  }

  private static LogSource rolled(LogFile folder, List<LogFile> files) {
    List<LogFile> parts = new ArrayList<>(files);
    parts.sort(Comparator.comparingLong(LogFinder::number).thenComparing(LogFinder::isCompacted));
    List<String> notes = new ArrayList<>();
    for (int i = parts.size() - 1; i >= 0 && notes.isEmpty(); i--) {
      if (isCompacted(parts.get(i))) {
        parts.subList(0, i).clear();
        notes.add(
            "The log was compacted: Spark discarded the jobs that had ended by then, so the result is partial.");
      }
    }
    if (notes.isEmpty() && number(parts.get(0)) > 1) {
      notes.add(
          "The log begins at part %d, so the result is partial.".formatted(number(parts.get(0))));
    }
    for (int i = 1; i < parts.size(); i++) {
      long expected = number(parts.get(i - 1)) + 1;
      if (number(parts.get(i)) != expected) {
        String fault =
            number(parts.get(i)) > expected
                ? "part %d of the log is missing; copy the folder again".formatted(expected)
                : "two files are part %d of the log; remove one".formatted(expected - 1);
        return LogSource.broken(folder.toString(), new BadInputException(folder + ": " + fault));
      }
    }
    return new LogSource(folder.toString(), parts, notes);
  }

  private static LogSource single(LogFile file) {
    return new LogSource(file.toString(), List.of(file), List.of());
  }

  /** One that cannot be read counts, so that reading it will say why. */
  private static boolean mayBeLog(LogFile file) {
    try {
      return startsWithEvent(file);
    } catch (IOException | BadInputException e) {
      return true;
    }
  }

  private static List<LogFile> matching(List<LogFile> files, Pattern name) {
    List<LogFile> matching = new ArrayList<>(files);
    matching.removeIf(file -> !name.matcher(file.name()).matches() || file.isFolder());
    return matching;
  }

  private static long number(LogFile part) {
    Matcher name = NUMBERED.matcher(part.name());
    return name.matches() ? Long.parseLong(name.group(1)) : 0;
  }

  private static boolean isCompacted(LogFile part) {
    return part.name().endsWith(COMPACTED);
  }
}
