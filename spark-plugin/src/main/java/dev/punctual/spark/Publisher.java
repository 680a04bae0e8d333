package dev.punctual.spark;

import dev.punctual.spark.journal.Journal;
import dev.punctual.spark.journal.QueryReport;
import dev.punctual.spark.live.Audience;
import dev.punctual.spark.metrics.Listeners;
import dev.punctual.spark.metrics.Metrics;
import java.util.function.Consumer;

/** Passes risks and outcomes on to the journal, the event log, the metrics and the listeners. */
record Publisher(
    Journal journal, Consumer<QueryReport> eventLog, Metrics metrics, Listeners listeners)
    implements Audience {

  /** It is logged now, since a driver that dies will log no end. */
  @Override
  public void atRisk(Forecast forecast, QueryReport report) {
    eventLog.accept(report);
    metrics.warned();
    listeners.tell(listener -> listener.onAtRisk(forecast));
  }

  @Override
  public void applicationAtRisk(Forecast forecast) {
    listeners.tell(listener -> listener.onAtRisk(forecast));
  }

  @Override
  public void ended(Outcome outcome, QueryReport report) {
    journal.add(report);
    eventLog.accept(report);
    metrics.ended(outcome);
    if (outcome.cause().isPresent()) {
      listeners.tell(listener -> listener.onMissed(outcome));
    } else if (outcome.verdict() == Outcome.Verdict.MET) {
      listeners.tell(listener -> listener.onMet(outcome));
    } else {
      listeners.tell(listener -> listener.onFailed(outcome));
    }
  }
}
