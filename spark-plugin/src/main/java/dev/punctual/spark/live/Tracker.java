package dev.punctual.spark.live;

import dev.punctual.dispatch.Directive;
import dev.punctual.dispatch.QueryState;
import dev.punctual.dispatch.Snapshot;
import dev.punctual.dispatch.StageState;
import dev.punctual.estimate.History;
import dev.punctual.estimate.TaskCosts;
import dev.punctual.estimate.TaskSizes;
import dev.punctual.policy.NextBatch;
import dev.punctual.spark.Forecast;
import dev.punctual.spark.extract.DagStage;
import dev.punctual.spark.extract.Ending;
import dev.punctual.spark.extract.Event;
import dev.punctual.spark.extract.Extractor;
import dev.punctual.spark.extract.Origin;
import dev.punctual.spark.extract.Query;
import dev.punctual.spark.extract.QueryId;
import dev.punctual.spark.journal.QueryReport;
import dev.punctual.spark.status.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Everything that is known from Spark's events: queries, their deadlines and what has been learned.
 * Its lock is never held together with the scheduler's, nor while a policy runs.
 */
public final class Tracker {
  /**
   * An unfinished query at one moment.
   *
   * @param aim its deadline, or its part of the application's if that is earlier
   */
  record View(
      QueryId id,
      Terms terms,
      Optional<Instant> aim,
      boolean microBatch,
      long lastProgress,
      List<DagStage> dag,
      double growth) {}

  /** A search that starts no further job within this time has ended. */
  private static final long SEARCH_PAUSE_MILLIS = 1000;

  /** Longer than Spark's events are ever expected to lag. */
  private static final long LOST_AFTER_MILLIS = 60_000;

  private final Deadlines deadlines;
  private final Application application;
  private final Outcomes outcomes;
  private final Learner learner;
  private final Sentences sentences;
  private final Reporting reporting;
  private final Reports reports;
  private final Forecasts forecasts;
  private final Streams streams = new Streams();
  private final Map<Long, Account> accounts = new LinkedHashMap<>();
  private final Extractor extractor = new Extractor(new Observer());

  public Tracker(
      Controls controls,
      Deadlines deadlines,
      Application application,
      History history,
      Reporting reporting) {
    this.deadlines = deadlines;
    this.application = application;
    this.reporting = reporting;
    learner = new Learner(history);
    reports = new Reports(reporting.tasks(), learner::speed);
    outcomes = new Outcomes(deadlines, reports, reporting.audience());
    forecasts = new Forecasts(reports, reporting.audience());
    sentences = new Sentences(controls);
  }

  public synchronized void accept(Event event) {
    learner.accept(event);
    extractor.accept(event);
    if (event instanceof Event.JobStarted job
        && accounts.containsKey(job.origin().query().packed())) {
      reports.jobStarted(accounts.get(job.origin().query().packed()), job);
    }
  }

  public synchronized void streamStopped(String stream) {
    streams.stopped(stream);
  }

  /** Whether a task's metric ids would tell something new about its stage. */
  public synchronized boolean lacksMetricIds(int stage) {
    return extractor.lacksMetricIds(stage);
  }

  /** Reports the searches under a scope of the API, whose caller knows that they are over. */
  public synchronized void settle(OutcomeLog log) {
    extractor.endIdleSearches(query -> account(query).logs.contains(log));
  }

  /** Ends the queries that no event will end. {@code running} asks Spark itself. */
  public synchronized void tidy(long now, Predicate<QueryId> running) {
    deadlines.scopes().tidy(now);
    extractor.endIdleSearches(query -> query.lastEvent() < now - SEARCH_PAUSE_MILLIS);
    for (Query query : extractor.queries()) {
      if (running.test(query.id())) {
        query.confirmRunning(now);
      } else if (query.lastSeen() < now - LOST_AFTER_MILLIS) {
        extractor.end(query, now, Ending.UNKNOWN);
      }
    }
    learner.tidy(extractor::knows);
  }

  /** Ends all queries and the application, when Spark stops. */
  public synchronized void close(long now) {
    extractor.endIdleSearches(query -> true);
    extractor.queries().forEach(query -> extractor.end(query, now, Ending.CANCELLED));
    application.close(Instant.ofEpochMilli(now));
  }

  public synchronized List<Forecast> forecasts() {
    return List.copyOf(forecasts.latest().values());
  }

  /** The running queries with a deadline. Only that of {@code detailed} comes with its stages. */
  public synchronized List<QueryReport> running(Optional<QueryId> detailed) {
    Instant now = Instant.now();
    return accounts.values().stream()
        .filter(account -> account.terms.due().isPresent() && !account.query.isBareCommand())
        .map(
            account ->
                detailed.equals(Optional.of(account.query.id()))
                    ? reports.running(account, now)
                    : reports.brief(account, now))
        .toList();
  }

  public synchronized Optional<Forecast> applicationForecast() {
    return application.latest();
  }

  public synchronized Status status(Duration heldIdle, Duration reservedIdle) {
    return application.status(outcomes, heldIdle, reservedIdle);
  }

  /** Drops the forecasts, when nothing will renew them. */
  public synchronized void dropForecasts() {
    forecasts.clear();
    application.dropForecast();
  }

  /** Renews the forecasts from a snapshot that was taken at {@code time}. */
  synchronized void forecast(Snapshot snapshot, Directive directive, Instant time) {
    forecasts.update(snapshot, directive, accounts, time);
    application.forecast(forecasts, time);
    for (QueryState query : snapshot.queries()) {
      Account account = accounts.get(query.id());
      Forecast forecast = forecasts.latest().get(query.id());
      if (account != null
          && forecast != null
          && query.stages().stream().anyMatch(StageState::open)) {
        sentences.judge(account, forecast, time);
      }
    }
  }

  synchronized List<Cancellation> cancellations(Instant now) {
    return sentences.cancellations(accounts.values(), now);
  }

  synchronized List<NextBatch> nextBatches(double now) {
    return streams.next(System.currentTimeMillis(), now);
  }

  /** False while the application has a deadline that history has not shared out. */
  synchronized boolean knowsSlack() {
    return deadlines.application().isEmpty()
        || accounts.values().stream().allMatch(each -> each.firstJob < 0 || each.share != null);
  }

  synchronized boolean anyDeadline() {
    return accounts.values().stream().anyMatch(account -> account.terms.due().isPresent());
  }

  synchronized List<View> queries() {
    Instant now = Instant.now();
    List<View> views = new ArrayList<>();
    for (Account account : accounts.values()) {
      Query query = account.query;
      application.share(account, now);
      views.add(
          new View(
              query.id(),
              account.terms,
              account.aim(),
              account.stream != null,
              query.lastProgress(),
              query.dag(),
              learner.growth(query)));
    }
    return views;
  }

  /** Tells when a task set with a deadline reached the scheduler. */
  void queued(long taskSet, Instant time) {
    reporting.tasks().queued(taskSet, time.toEpochMilli());
  }

  synchronized void sized(int stage, TaskSizes sizes) {
    learner.sized(stage, sizes.total());
  }

  synchronized TaskCosts estimateAhead(long fingerprint, int likelyTasks, double growth) {
    return learner.estimator().ahead(fingerprint, likelyTasks, growth);
  }

  synchronized TaskCosts estimateSubmitted(long fingerprint, TaskSizes sizes) {
    return learner.estimator().submitted(fingerprint, sizes);
  }

  /** The learned speed of each of these executors. */
  synchronized Map<String, Double> speeds(Set<String> executors) {
    learner.updateSpeeds(executors);
    return executors.stream().collect(Collectors.toMap(id -> id, learner::speed));
  }

  private Account account(Query query) {
    return accounts.computeIfAbsent(
        query.id().packed(),
        id -> {
          var account = new Account(query, reporting.redactor());
          application.began(account);
          return account;
        });
  }

  private final class Observer implements Extractor.Observer {
    @Override
    public void queryAdvanced(Query query, Origin origin) {
      Account account = account(query);
      boolean firstJob = account.firstJob < 0 && query.hasJobs();
      outcomes.advanced(account, origin);
      if (firstJob) {
        application.ranFirstJob(account);
        streams.ranFirstJob(account);
      }
    }

    @Override
    public void queryEnded(Query query, long millis, Ending ending) {
      Account account = account(query);
      Instant time = Instant.ofEpochMilli(millis);
      accounts.remove(account.id());
      outcomes.ended(account, time, ending);
      reports.forget(account);
      streams.ended(account, learner.ended(query));
      forecasts.ended(account.id(), time, ending == Ending.SUCCEEDED);
      application.ended(account, time, ending);
      sentences.ended(account);
    }
  }
}
