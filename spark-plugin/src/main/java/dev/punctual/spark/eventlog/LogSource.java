package dev.punctual.spark.eventlog;

import dev.punctual.input.BadInputException;
import dev.punctual.spark.eventlog.storage.Lines;
import dev.punctual.spark.eventlog.storage.LogFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * The event log of one application attempt, which may be rolled over several files. Whatever is
 * wrong with one throws {@link BadInputException} with the file, the line and the reason.
 */
public final class LogSource {

  private final String path;
  private final List<LogFile> parts;
  private final List<String> notes;
  private final @Nullable BadInputException fault;

  LogSource(String path, List<LogFile> parts, List<String> notes) {
    this(path, parts, notes, null);
  }

  private LogSource(
      String path, List<LogFile> parts, List<String> notes, @Nullable BadInputException fault) {
    this.fault = fault;
    this.path = path;
    this.parts = parts;
    this.notes = notes;
  }

  /** One that fails only when it is read, so that the others in its folder can be used. */
  static LogSource broken(String path, BadInputException fault) {
    return new LogSource(path, List.of(), List.of(), fault);
  }

  /**
   * Finds the logs at a local path or a Hadoop URI, sorted by path: one file, a rolled folder, or a
   * folder or zip of any of these. Other files in a folder are passed over.
   */
  public static List<LogSource> find(String path) {
    try {
      return LogFinder.find(LogFile.at(path));
    } catch (IOException e) {
      throw unreadable(path, e);
    }
  }

  /** Whether a local file starts with an event, whatever its name and codec. */
  public static boolean startsAsLog(Path file) {
    try {
      return Files.isRegularFile(file) && LogFinder.startsWithEvent(LogFile.local(file));
    } catch (IOException | BadInputException e) {
      return false;
    }
  }

  public String path() {
    return path;
  }

  /** Reads only the start of the log, so {@link Application#end} is not yet the real one. */
  public Application peek() {
    return read(LogBuilder::isPastHeader).application();
  }

  /** Reads it in one pass, and keeps about 40 bytes for each task. */
  public EventLog read() {
    return read(builder -> false).build();
  }

  private LogBuilder read(Predicate<LogBuilder> enough) {
    if (fault != null) {
      throw fault;
    }
    var builder = new LogBuilder(path);
    notes.forEach(builder::note);
    for (int i = 0; i < parts.size() && !enough.test(builder); i++) {
      LogFile part = parts.get(i);
      try (var lines = new Lines(part)) {
        read(part, lines, i == parts.size() - 1, builder, enough);
      } catch (IOException e) {
        throw unreadable(part.toString(), e);
      }
    }
    return builder;
  }

  /** Only the very last line of a log may be broken: that is a cut, and anything else is damage. */
  private static void read(
      LogFile part, Lines lines, boolean lastPart, LogBuilder builder, Predicate<LogBuilder> enough)
      throws IOException {
    Line line = next(part, lines);
    if (line != null && !line.isEvent()) {
      throw notALog(line);
    }
    long cutAt = 0;
    while (line != null && !enough.test(builder)) {
      Line following = next(part, lines);
      try {
        if (following == null) {
          line.parsedKind();
        }
        builder.accept(line);
      } catch (IOException e) {
        boolean allOnOneLine = line.number() == 1 && e instanceof Json.Mismatch;
        if (following != null || !lastPart || allOnOneLine) {
          throw line.damage(e);
        }
        cutAt = line.number();
      }
      line = following;
    }
    if (lines.wasCut() && !lastPart) {
      throw new BadInputException(
          "%s, line %d: this part of the log stops short; copy it again"
              .formatted(part, lines.number()));
    }
    if (cutAt > 0 || lines.wasCut()) {
      builder.note(
          "%s is cut at line %d. What comes before is used, so the result is partial."
              .formatted(part, cutAt > 0 ? cutAt : lines.number()));
    }
  }

  private static @Nullable Line next(LogFile part, Lines lines) throws IOException {
    String text = lines.next();
    return text == null ? null : new Line(part, lines.number(), text);
  }

  private static BadInputException notALog(Line first) {
    boolean wide =
        first.text().startsWith("\u00FF\u00FE") || first.text().startsWith("\u00FE\u00FF");
    return new BadInputException(
        "%s, line %d: %s"
            .formatted(
                first.file(),
                first.number(),
                wide
                    ? "the file is UTF-16 text; save it with the encoding UTF-8"
                    : "this is not a Spark event log, in which each line is one JSON object with an 'Event'"));
  }

  static BadInputException unreadable(String path, IOException cause) {
    String why =
        "cannot be read: " + (cause.getClass() == IOException.class ? cause.getMessage() : cause);
    if (cause instanceof NoSuchFileException || cause instanceof FileNotFoundException) {
      why = "there is no such file or folder; check the path";
    } else if (cause instanceof AccessDeniedException) {
      why = "you have no permission to read it";
    } else if (cause instanceof ZipException) {
      why = "the zip is damaged or cut short; download it again";
    }
    return new BadInputException(path + ": " + why, cause);
  }
}
