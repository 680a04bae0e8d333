package dev.punctual.spark.live;

import dev.punctual.spark.Forecast;
import dev.punctual.spark.Outcome;
import dev.punctual.spark.journal.QueryReport;
import java.util.ArrayList;
import java.util.List;

/** An audience that remembers ends. */
final class Heard implements Audience {
  final List<Outcome> outcomes = new ArrayList<>();
  final List<QueryReport> reports = new ArrayList<>();

  @Override
  public void atRisk(Forecast forecast, QueryReport report) {}

  @Override
  public void applicationAtRisk(Forecast forecast) {}

  @Override
  public void ended(Outcome outcome, QueryReport report) {
    outcomes.add(outcome);
    reports.add(report);
  }
}
