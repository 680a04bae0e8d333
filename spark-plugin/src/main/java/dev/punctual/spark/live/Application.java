package dev.punctual.spark.live;

import dev.punctual.estimate.Applications;
import dev.punctual.estimate.History;
import dev.punctual.forecast.ApplicationForecaster;
import dev.punctual.input.Durations;
import dev.punctual.spark.Forecast;
import dev.punctual.spark.config.Setting;
import dev.punctual.spark.config.Settings;
import dev.punctual.spark.extract.Ending;
import dev.punctual.spark.extract.Fingerprint;
import dev.punctual.spark.status.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * The application as one sequence of queries: it forecasts its end, shares its deadline out, and
 * leaves its run in history. Micro-batches and statements without a job are no part of that
 * sequence.
 */
public final class Application {
  private static final Logger LOG = LoggerFactory.getLogger(Application.class);

  /** What tells one night's name from the next: a UUID, a date with any time, or a long number. */
  private static final Pattern CHANGING =
      Pattern.compile(
          "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|\\d{4}([-_/.])\\d\\d\\1\\d\\d(?:[T _-]\\d\\d[\\d:.+_Z-]*+)?|\\d{6,}+");

  private final ApplicationForecaster forecaster = new ApplicationForecaster();
  private final String name;
  private final String id;
  private final Settings settings;
  private final long key;
  private final Instant submitted;
  private final Optional<Instant> deadline;
  private final Applications history;

  /** False if nothing would come of following it. */
  private final boolean followed;

  private Optional<Status.End> forecast = Optional.empty();
  private Optional<Instant> atRiskSince = Optional.empty();
  private Optional<Instant> end = Optional.empty();
  private long queries;
  private boolean lastFailed;

  /** Takes Spark's name and id for it. */
  public Application(
      String name, String id, Settings settings, Deadlines deadlines, History history) {
    this.name = name;
    this.id = id;
    this.settings = settings;
    this.history = history.applications();
    key = Fingerprint.of(List.of(settings.get(Setting.APPLICATION_NAME).orElse(stable(name))));
    submitted = deadlines.submitted();
    deadline = deadlines.application();
    followed =
        deadline.isPresent()
            || settings.get(Setting.HISTORY_DIR).isPresent()
            || settings.get(Setting.STATUS_FILE).isPresent();
  }

  static String stable(String name) {
    return CHANGING.matcher(name).replaceAll("").strip();
  }

  void began(Account account) {
    account.shape = followed ? account.query.shape() : 0;
  }

  void ranFirstJob(Account account) {
    if (followed && account.stream == null) {
      forecaster.began(account.id(), account.shape, seconds(account.start()));
    }
  }

  void ended(Account account, Instant time, Ending ending) {
    forecaster.ended(account.id(), seconds(time));
    if (account.query.hasJobs() && account.stream == null) {
      queries++;
      lastFailed = ending == Ending.FAILED || ending == Ending.CANCELLED;
    }
  }

  /** Gives a running query its part of the deadline, once, as soon as an earlier run is known. */
  void share(Account account, Instant now) {
    if (deadline.isPresent()
        && account.share == null
        && account.firstJob >= 0
        && account.stream == null) {
      forecaster.remember(history.runs(key));
      forecaster
          .shareOf(account.shape, seconds(now), seconds(deadline.get()))
          .ifPresent(due -> account.share = instant(due));
    }
  }

  /** Renews the forecast from those of the running queries, and announces a risk once. */
  void forecast(Forecasts running, Instant now) {
    if (!followed || end.isPresent()) {
      return;
    }
    forecaster.remember(history.runs(key));
    Map<Long, Double> finishes = new HashMap<>();
    running
        .latest()
        .forEach(
            (query, known) -> {
              if (!known.partial()) {
                finishes.put(query, seconds(known.expected()));
              }
            });
    ApplicationForecaster.End predicted =
        forecaster.predict(
            seconds(now), deadline.map(this::seconds).orElse(Double.POSITIVE_INFINITY), finishes);
    forecast =
        Optional.of(
            new Status.End(
                instant(predicted.earliest()),
                instant(predicted.expected()),
                instant(predicted.latest()),
                predicted.chance(),
                forecaster.usualQueries() == 0));
    Optional<Forecast> atRisk = latest().filter(Forecast::atRisk);
    if (atRisk.isPresent() && atRiskSince.isEmpty()) {
      atRiskSince = Optional.of(now);
      running.announceApplication(atRisk.get());
    }
  }

  void dropForecast() {
    forecast = Optional.empty();
  }

  /** The latest forecast, if the application has a deadline. */
  Optional<Forecast> latest() {
    return deadline.flatMap(
        due ->
            forecast.map(
                known ->
                    new Forecast(
                        title(),
                        due,
                        known.earliest(),
                        known.expected(),
                        known.latest(),
                        known.chance(),
                        Duration.ZERO,
                        known.partial())));
  }

  /** Ends the run. One that failed would teach a sequence that stops short. */
  void close(Instant now) {
    end = Optional.of(now);
    forecast = Optional.empty();
    if (!lastFailed) {
      forecaster.run(seconds(now), now.toEpochMilli()).ifPresent(run -> history.record(key, run));
    }
    deadline.ifPresent(
        due -> {
          Status.State state = state();
          String line =
              state == Status.State.FAILED
                  ? "ended on a query that failed"
                  : "ended %s %s"
                      .formatted(
                          Durations.format(Duration.between(now, due)),
                          state == Status.State.MET ? "early" : "late");
          LOG.atLevel(state == Status.State.MET ? Level.INFO : Level.WARN)
              .log("{} {}", title(), line);
        });
  }

  Status status(Outcomes outcomes, Duration heldIdle, Duration reservedIdle) {
    return new Status(
        name,
        id,
        settings.get(Setting.STATUS_RUN),
        state(),
        submitted,
        end.orElseGet(Instant::now),
        deadline,
        forecast,
        atRiskSince,
        new Status.Queries(queries, forecaster.usualQueries(), outcomes.met(), outcomes.missed()),
        heldIdle,
        reservedIdle);
  }

  private Status.State state() {
    if (end.isEmpty()) {
      return Status.State.RUNNING;
    }
    if (lastFailed) {
      return Status.State.FAILED;
    }
    return deadline
        .map(due -> end.get().isAfter(due) ? Status.State.MISSED : Status.State.MET)
        .orElse(Status.State.FINISHED);
  }

  private String title() {
    return "The application (" + Account.oneLine(name) + ")";
  }

  private double seconds(Instant time) {
    return Seconds.between(submitted, time);
  }

  private Instant instant(double seconds) {
    return submitted.plus(Seconds.duration(seconds));
  }
}
