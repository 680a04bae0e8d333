package dev.punctual.spark.live;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.punctual.dispatch.Snapshot;
import dev.punctual.dispatch.StageState;
import dev.punctual.explain.Breakdown;
import dev.punctual.explain.Run;
import dev.punctual.forecast.Prediction;
import dev.punctual.spark.Forecast;
import dev.punctual.spark.Outcome.Verdict;
import dev.punctual.spark.extract.DagStage;
import dev.punctual.spark.extract.Event;
import dev.punctual.spark.journal.Diagnosis;
import dev.punctual.spark.journal.QueryReport;
import dev.punctual.spark.journal.QueryReport.Detail;
import dev.punctual.spark.journal.QueryReport.Speed;
import dev.punctual.spark.journal.QueryReport.Stage;
import dev.punctual.spark.live.StageLog.Reading;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Follows the queries that have a deadline, and no others, and writes their reports. */
final class Reports {
  private final TaskLog tasks;
  private final ToDoubleFunction<String> speeds;
  private final Map<Long, Dossier> dossiers = new HashMap<>();

  /** For a query that ends before its first forecast. */
  private int latestSlots = 1;

  Reports(TaskLog tasks, ToDoubleFunction<String> speeds) {
    this.tasks = tasks;
    this.speeds = speeds;
  }

  void jobStarted(Account account, Event.JobStarted job) {
    if (account.terms.due().isPresent()) {
      job.stages().stream()
          .map(Event.DeclaredStage::id)
          .filter(dossier(account).stages::add)
          .forEach(tasks::watch);
    }
  }

  /** Returns whether the query has just come to be at risk, for the first time. */
  boolean forecast(
      Account account, Forecast forecast, Prediction prediction, Snapshot snapshot, Instant now) {
    Dossier dossier = dossier(account);
    latestSlots = Math.max(1, snapshot.slots());
    dossier.slots = Math.max(dossier.slots, latestSlots);
    dossier.expect(forecast);
    // Until a stage is open, Spark has not said which of a job's stages it will skip.
    if (prediction.query().stages().stream().anyMatch(StageState::open)) {
      dossier.plan(prediction, snapshot, now);
    }
    boolean news =
        forecast.atRisk() && now.isBefore(forecast.deadline()) && dossier.atRiskAfter == null;
    if (news) {
      dossier.atRiskAfter = dossier.millisTo(now);
    }
    return news;
  }

  /** Drops forecasts that will not be renewed. */
  void dropForecasts() {
    dossiers.values().forEach(dossier -> dossier.forecast = null);
  }

  /** A running query without its stages, which is cheap. */
  QueryReport brief(Account account, Instant now) {
    return report(account, now, null, null);
  }

  QueryReport running(Account account, Instant now) {
    return report(account, now, null, detail(account, now, read(account, now)));
  }

  QueryReport ended(Account account, Instant end, Verdict verdict) {
    Map<Integer, Reading> readings = read(account, end);
    Detail detail = detail(account, end, readings);
    QueryReport report = report(account, end, verdict, detail);
    if (verdict != Verdict.MISSED && verdict != account.sentence) {
      return report;
    }
    double inTime = Math.min(report.allowed(), report.elapsed()) / 1e3;
    double queued = Breakdown.of(attempts(readings), inTime, detail.slots()).queue();
    return report.withCause(Diagnosis.causeOf(report, queued));
  }

  void forget(Account account) {
    Dossier dossier = dossiers.remove(account.id());
    if (dossier != null) {
      dossier.stages.forEach(tasks::release);
    }
  }

  private Dossier dossier(Account account) {
    return dossiers.computeIfAbsent(account.id(), id -> new Dossier(account.start()));
  }

  private int slots(Account account) {
    int seen = dossier(account).slots;
    return seen > 0 ? seen : latestSlots;
  }

  private QueryReport report(
      Account account, Instant end, @Nullable Verdict verdict, @Nullable Detail detail) {
    Dossier dossier = dossier(account);
    return new QueryReport(
        account.query.id(),
        account.description(),
        account.query.start(),
        dossier.millisTo(account.terms.due().orElseThrow()),
        Math.max(0, dossier.millisTo(end)),
        verdict,
        null,
        dossier.firstForecast,
        verdict == Verdict.MET || verdict == Verdict.MISSED ? null : dossier.forecast,
        dossier.atRiskAfter,
        detail);
  }

  private Map<Integer, Reading> read(Account account, Instant end) {
    long start = account.query.start();
    long stopped =
        account.sentence == null
            ? Long.MAX_VALUE
            : account.terms.due().orElseThrow().toEpochMilli();
    var window =
        new StageLog.Window(start, Math.max(start, end.toEpochMilli()), stopped, slots(account));
    return tasks.read(dossier(account).stages, log -> log.read(window));
  }

  private Detail detail(Account account, Instant end, Map<Integer, Reading> readings) {
    Dossier dossier = dossier(account);
    List<DagStage> dag = account.query.dag();
    List<Run.Stage> attempts = attempts(readings);
    boolean whole =
        readings.values().stream().allMatch(Reading::whole)
            && dag.stream().allMatch(stage -> !stage.finished() || effort(stage, readings) != null);
    List<Speed> executors = executors(attempts);
    return new Detail(
        whole ? Breakdown.of(attempts, dossier.millisTo(end) / 1e3, slots(account)) : null,
        slots(account),
        dag.size(),
        dag.stream()
            .limit(Detail.MOST_STAGES)
            .map(
                stage ->
                    new Stage(
                        stage.sparkStage().isPresent() ? stage.sparkStage().getAsInt() : null,
                        stage.parents(),
                        stage.tasks(),
                        dossier.planned(stage),
                        effort(stage, readings)))
            .toList(),
        executors.size(),
        executors.subList(0, Math.min(executors.size(), Detail.MOST_EXECUTORS)));
  }

  private static QueryReport.@Nullable Effort effort(
      DagStage stage, Map<Integer, Reading> readings) {
    Reading reading = readings.get(stage.sparkStage().orElse(-1));
    return reading == null ? null : reading.effort();
  }

  private static List<Run.Stage> attempts(Map<Integer, Reading> readings) {
    return readings.values().stream().flatMap(reading -> reading.attempts().stream()).toList();
  }

  private List<Speed> executors(List<Run.Stage> attempts) {
    return attempts.stream()
        .flatMap(attempt -> attempt.tasks().stream())
        .filter(task -> task.index() >= 0)
        .collect(groupingBy(Run.Task::executor, counting()))
        .entrySet()
        .stream()
        .map(
            ran ->
                new Speed(
                    ran.getKey(),
                    Math.rint(100 * speeds.applyAsDouble(ran.getKey())) / 100,
                    ran.getValue().intValue()))
        .sorted(Comparator.comparingDouble(Speed::speed).thenComparing(Speed::executor))
        .toList();
  }
}
