package dev.punctual.spark.live;

import dev.punctual.dispatch.Directive;
import dev.punctual.dispatch.QueryState;
import dev.punctual.dispatch.Snapshot;
import dev.punctual.forecast.Forecaster;
import dev.punctual.forecast.Prediction;
import dev.punctual.spark.Forecast;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the latest forecasts, and announces each query once when it comes to be at risk. */
final class Forecasts {
  private static final Logger LOG = LoggerFactory.getLogger(Forecasts.class);

  private final Forecaster forecaster = new Forecaster();
  private final Reports reports;
  private final Audience audience;
  private final Map<Long, Forecast> latest = new LinkedHashMap<>();

  /** The wall clock's time at zero on the dispatcher's clock. */
  private Instant epoch = Instant.EPOCH;

  Forecasts(Reports reports, Audience audience) {
    this.reports = reports;
    this.audience = audience;
  }

  /** {@code accounts} are all running queries, and {@code now} is the snapshot's time. */
  void update(Snapshot snapshot, Directive directive, Map<Long, Account> accounts, Instant now) {
    epoch = now.minus(Seconds.duration(snapshot.now()));
    latest.clear();
    ToDoubleFunction<QueryState> deadlines =
        query ->
            Optional.ofNullable(accounts.get(query.id()))
                .map(account -> account.terms.secondsFrom(epoch))
                .orElse(query.deadline());
    for (Prediction prediction : forecaster.predict(snapshot, directive, deadlines)) {
      Account account = accounts.get(prediction.query().id());
      if (account != null && account.terms.due().isPresent()) {
        Forecast forecast = forecast(account.name(), account.terms.due().get(), prediction);
        latest.put(account.id(), forecast);
        if (reports.forecast(account, forecast, prediction, snapshot, now)) {
          warn(forecast);
          audience.atRisk(forecast, reports.brief(account, now));
        }
      }
    }
    forecaster.retain(latest.keySet());
  }

  void announceApplication(Forecast forecast) {
    warn(forecast);
    audience.applicationAtRisk(forecast);
  }

  private static void warn(Forecast forecast) {
    LOG.warn("At risk: {}", forecast);
  }

  void ended(long query, Instant time, boolean succeeded) {
    if (succeeded) {
      forecaster.finished(query, Seconds.between(epoch, time));
    }
    latest.remove(query);
  }

  /** Drops forecasts that will not be renewed. */
  void clear() {
    reports.dropForecasts();
    latest.clear();
  }

  /** By query, in the order of service. */
  Map<Long, Forecast> latest() {
    return Collections.unmodifiableMap(latest);
  }

  private Forecast forecast(String name, Instant due, Prediction prediction) {
    return new Forecast(
        name,
        due,
        epoch.plus(Seconds.duration(prediction.earliest())),
        epoch.plus(Seconds.duration(prediction.expected())),
        epoch.plus(Seconds.duration(prediction.latest())),
        prediction.chance(),
        Seconds.duration(prediction.waiting()),
        prediction.partial());
  }
}
