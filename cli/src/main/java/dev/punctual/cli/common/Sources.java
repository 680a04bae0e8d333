package dev.punctual.cli.common;

import dev.punctual.format.AlibabaTrace;
import dev.punctual.format.WorkloadFile;
import dev.punctual.input.BadInputException;
import dev.punctual.input.NamePattern;
import dev.punctual.replay.Scenario;
import dev.punctual.spark.eventlog.Application;
import dev.punctual.spark.eventlog.EventLog;
import dev.punctual.spark.eventlog.LogScenario;
import dev.punctual.spark.eventlog.LogSource;
import dev.punctual.spark.eventlog.storage.LogFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Opens event logs, workloads and traces, and holds the options that choose among applications. */
public final class Sources {
  @Option(
      names = "--application",
      paramLabel = "NAME",
      description = "Only applications with this name or id; * stands for anything.")
  public @Nullable String name;

  @Option(
      names = "--since",
      paramLabel = "DATE",
      description = "Only applications that started on or after this local day, or instant.")
  @Nullable String since;

  @Option(
      names = "--until",
      paramLabel = "DATE",
      description = "Only applications that started on or before this local day, or instant.")
  @Nullable String until;

  @Option(
      names = "--arrivals",
      paramLabel = "HOW",
      description =
          "chained (default): a log's query waits again for those that it waited for. fixed: it arrives at its recorded time, as on a shared server.")
  public LogScenario.Arrivals arrivals = LogScenario.Arrivals.CHAINED;

  /**
   * The scenarios at a path. Each is read only when it is asked for, so that many fit in memory.
   */
  public List<Supplier<Scenario>> open(String path) {
    return open(path, log -> {});
  }

  /** The same, and shows each event log to a witness as it is read. */
  public List<Supplier<Scenario>> open(String path, Consumer<EventLog> witness) {
    if (!LogFile.isUri(path) && !LogSource.startsAsLog(Path.of(path))) {
      Path file = Path.of(path);
      String lower = path.toLowerCase(Locale.ROOT);
      boolean pipe = Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file);
      if (pipe || (!Files.isDirectory(file) && lower.matches("(?s).*\\.json(\\.gz)?"))) {
        return List.of(() -> Scenario.of(path, WorkloadFile.read(file), List.of()));
      }
      if (!Files.isDirectory(file) && lower.matches("(?s).*\\.[ct]sv(\\.gz)?")) {
        return List.of(() -> alibaba(file));
      }
    }
    return logs(path).stream()
        .<Supplier<Scenario>>map(log -> () -> scenario(log.read(), witness))
        .toList();
  }

  /** All that is at a path, on one cluster. What it lacks is told to the user. */
  public Scenario together(String path, Terminal terminal) {
    Scenario all = Scenario.together(open(path).stream().map(Supplier::get).toList());
    all.notes().forEach(terminal::note);
    return all;
  }

  private Scenario scenario(EventLog log, Consumer<EventLog> witness) {
    witness.accept(log);
    return LogScenario.of(log, arrivals);
  }

  /** The event logs at a path that the options choose; at least one. */
  public List<LogSource> logs(String path) {
    Instant from = since == null ? Instant.MIN : instant("--since", since, 0);
    Instant to = until == null ? Instant.MAX : instant("--until", until, 1);
    List<LogSource> all = LogSource.find(path);
    if (name == null && since == null && until == null) {
      return all;
    }
    List<LogSource> chosen = all.stream().filter(log -> isChosen(log, from, to)).toList();
    if (chosen.isEmpty()) {
      throw new BadInputException(
          "%s: none of the %d applications there matches --application, --since and --until"
              .formatted(path, all.size()));
    }
    return chosen;
  }

  private boolean isChosen(LogSource log, Instant from, Instant to) {
    Application application;
    try {
      application = log.peek();
    } catch (BadInputException e) {
      return true; // It may be the one that is wanted, and reading it will say what is wrong.
    }
    Instant start = Instant.ofEpochMilli(application.start());
    var pattern = new NamePattern(name == null ? "*" : name);
    return (pattern.matches(application.name()) || pattern.matches(application.id()))
        && !start.isBefore(from)
        && start.isBefore(to);
  }

  private static Instant instant(String option, String text, int daysLater) {
    try {
      String date = text.strip().replace(' ', 'T').replace('/', '-');
      return date.contains(":")
          ? OffsetDateTime.parse(date).toInstant().plusMillis(daysLater)
          : LocalDate.parse(date)
              .plusDays(daysLater)
              .atStartOfDay(ZoneId.systemDefault())
              .toInstant();
    } catch (DateTimeParseException e) {
      throw new BadInputException(
          "%s is '%s'; give a day such as 2030-06-01, or an instant such as 2030-06-01T06:00:00+02:00"
              .formatted(option, text),
          e);
    }
  }

  private static Scenario alibaba(Path file) {
    AlibabaTrace trace = AlibabaTrace.read(file);
    return Scenario.of(file.toString(), trace.jobs(), trace.notes());
  }
}
