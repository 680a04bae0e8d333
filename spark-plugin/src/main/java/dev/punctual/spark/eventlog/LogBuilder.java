package dev.punctual.spark.eventlog;

import dev.punctual.input.BadInputException;
import dev.punctual.replay.Recording;
import dev.punctual.report.Text;
import dev.punctual.spark.extract.Ending;
import dev.punctual.spark.extract.Extractor;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Turns the lines of one log into an {@link EventLog}. Events of other kinds are skipped. */
final class LogBuilder {
  private static final int LONGEST_DAYS = 730;

  /** A replay makes up for each of them, so a few bytes could otherwise ask for any memory. */
  private static final long MOST_DROPPED = 10_000_000;

  private final String path;
  private final QueryLedger queries = new QueryLedger();
  private final StageLedger stages = new StageLedger();
  private final ExecutorLedger executors = new ExecutorLedger();
  private final Extractor extractor = new Extractor(queries);
  private final TaskEvents tasks = new TaskEvents(extractor, stages, executors);
  private final JobEvents jobs = new JobEvents(extractor, queries, stages);
  private final SqlEvents sql = new SqlEvents(extractor, queries);
  private final List<String> notes = new ArrayList<>();

  private Map<String, String> identity = Map.of();
  private Map<String, String> properties = Map.of();
  private String sparkVersion = "";
  private long firstTime = Long.MAX_VALUE;
  private long lastTime;
  private boolean ended;
  private long sparkJobs;
  private long stageAttempts;
  private long taskAttempts;

  LogBuilder(String path) {
    this.path = path;
  }

  /** Whether all that comes before the application's work has been read. */
  boolean isPastHeader() {
    return !identity.isEmpty() || sparkJobs + taskAttempts > 0;
  }

  void note(String note) {
    notes.add(note);
  }

  void accept(Line line) throws IOException {
    String text = line.text();
    switch (line.kind()) {
      case "SparkListenerTaskEnd" -> {
        saw(tasks.taskEnd(text));
        taskAttempts++;
      }
      case "SparkListenerJobStart" -> {
        saw(jobs.jobStart(text));
        sparkJobs++;
      }
      case "SparkListenerStageCompleted" -> {
        saw(jobs.stageCompleted(text));
        stageAttempts++;
      }
      case "SparkListenerStageSubmitted" -> saw(jobs.stageSubmitted(text));
      case "SparkListenerJobEnd" -> saw(jobs.jobEnd(text));
      case "SparkListenerSQLExecutionStart" -> saw(sql.executionStart(line));
      case "SparkListenerSQLAdaptiveExecutionUpdate" -> sql.planChanged(line);
      case "SparkListenerSQLExecutionEnd" -> saw(sql.executionEnd(text));
      case "SparkListenerExecutorAdded" -> executorAdded(text);
      case "SparkListenerExecutorRemoved" -> executorRemoved(text);
      case "SparkListenerEnvironmentUpdate" -> environment(text);
      case "SparkListenerApplicationStart" -> identity = plainFields(text);
      case "SparkListenerApplicationEnd" -> ended = !plainFields(text).isEmpty();
      case "SparkListenerLogStart", "DBCEventLoggingListenerMetadata" ->
          sparkVersion = plainFields(text).getOrDefault("Spark Version", sparkVersion);
      default -> {}
    }
  }

  private void saw(long time) {
    if (time > 0) {
      firstTime = Math.min(firstTime, time);
      lastTime = Math.max(lastTime, time);
    }
  }

  private Map<String, String> plainFields(String line) throws IOException {
    try (var json = new Json(line)) {
      saw(json.only("Timestamp", Json::time, 0L));
    }
    try (var json = new Json(line)) {
      return json.texts(field -> true);
    }
  }

  private void environment(String line) throws IOException {
    try (var json = new Json(line)) {
      properties = json.only("Spark Properties", all -> all.texts(key -> true), properties);
    }
  }

  private void executorAdded(String line) throws IOException {
    Map<String, String> event = plainFields(line);
    try (var json = new Json(line)) {
      Map<String, String> info =
          json.only("Executor Info", all -> all.texts(key -> true), Map.of());
      executors.added(
          event.getOrDefault("Executor ID", ""),
          info.getOrDefault("Host", ""),
          (int) number(info, "Total Cores", 0),
          number(event, "Timestamp", 0));
    }
  }

  private void executorRemoved(String line) throws IOException {
    Map<String, String> event = plainFields(line);
    executors.removed(
        event.getOrDefault("Executor ID", ""),
        event.getOrDefault("Removed Reason", ""),
        number(event, "Timestamp", 0));
  }

  private static long number(Map<String, String> fields, String name, long fallback) {
    String text = fields.getOrDefault(name, "").strip();
    return text.matches("\\d{1,16}(\\.0*)?") ? Skim.numberAt(text, 0) : fallback;
  }

  /** As far as the log has been read. */
  Application application() {
    return application(Math.min(firstTime, lastTime));
  }

  private Application application(long start) {
    return new Application(
        path,
        identity.getOrDefault("App ID", ""),
        identity.getOrDefault("App Attempt ID", ""),
        Secrets.summary(identity.getOrDefault("App Name", "")),
        sparkVersion,
        start,
        lastTime,
        ended);
  }

  EventLog build() {
    sql.flush();
    extractor.endIdleSearches(query -> true);
    int unfinished = (int) extractor.queries().stream().filter(query -> query.hasJobs()).count();
    extractor.queries().forEach(query -> extractor.end(query, query.lastEvent(), Ending.UNKNOWN));
    long dropped = stages.droppedTasks();
    if (dropped > MOST_DROPPED) {
      throw new BadInputException(
          "%s: the log lacks the end of %d tasks, and the limit is %d; give a log that has its task events"
              .formatted(path, dropped, MOST_DROPPED));
    }
    long origin = application().start();
    List<LoggedQuery> logged = queries.queries(stages, origin);
    long start = logged.isEmpty() ? origin : Math.min(origin, logged.get(0).start());
    noteGaps(unfinished, dropped);
    int coresPerTask =
        (int) Math.max(1, Math.min(Integer.MAX_VALUE, number(properties, "spark.task.cpus", 1)));
    return new EventLog(
        application(start),
        Secrets.settings(properties),
        executors.executors(coresPerTask, logged, start),
        logged,
        new Recording.Counts(sparkJobs, stageAttempts, taskAttempts),
        List.copyOf(notes));
  }

  private void noteGaps(int unfinished, long dropped) {
    if (!ended) {
      note(
          "The log has no end: the application was still running, or was killed. The result is partial.");
    }
    if (Duration.ofMillis(lastTime - application().start()).toDays() > LONGEST_DAYS) {
      note("The log's times span years; check that all of them are in milliseconds.");
    }
    if (unfinished > 0) {
      note("Queries that never ended are replayed as far as they went: " + unfinished + ".");
    }
    if (dropped > 0) {
      note(
          "The log lacks the end of %s; Spark drops events when its queue is full. Each is taken to be typical of its stage."
              .formatted(Text.count(dropped, "task")));
    }
    if (queries.orphans() > 0) {
      note(
          "The log lacks the job of %s. Each is replayed as a query of its own."
              .formatted(Text.count(queries.orphans(), "stage")));
    }
    if (executors.lacksCores()) {
      note("The log does not give every executor's cores, so they are inferred from its tasks.");
    }
  }
}
