package dev.punctual.spark.live;

import dev.punctual.spark.Forecast;
import dev.punctual.spark.Outcome;
import dev.punctual.spark.journal.QueryReport;

/** Hears how deadlines fare. It is called under the tracker's lock, so it must never wait. */
public interface Audience {
  /** A query has come to be at risk, for the first time. */
  void atRisk(Forecast forecast, QueryReport report);

  void applicationAtRisk(Forecast forecast);

  void ended(Outcome outcome, QueryReport report);
}
