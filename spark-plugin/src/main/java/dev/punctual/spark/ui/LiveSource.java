package dev.punctual.spark.ui;

import dev.punctual.spark.backend.Installation;
import dev.punctual.spark.config.Mode;
import dev.punctual.spark.config.Setting;
import dev.punctual.spark.extract.QueryId;
import dev.punctual.spark.journal.Journal;
import dev.punctual.spark.journal.QueryReport;
import dev.punctual.spark.live.Controls;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The queries of a running application. */
public record LiveSource(Installation installation, Journal journal, Controls controls)
    implements Source {

  /** The journal is read last, so a query that ends meanwhile appears once, as ended. */
  @Override
  public Journal.Contents contents(Optional<QueryId> detailed) {
    Map<QueryId, QueryReport> reports = new LinkedHashMap<>();
    installation.running(detailed).forEach(report -> reports.put(report.id(), report));
    Journal.Contents ended = journal.contents();
    ended.reports().forEach(report -> reports.put(report.id(), report));
    return new Journal.Contents(List.copyOf(reports.values()), ended.totals());
  }

  @Override
  public List<String> notices() {
    List<String> notices = new ArrayList<>();
    Mode mode = controls.get(Setting.MODE);
    if (installation.failure().isPresent()) {
      notices.add(
          "Punctual has failed, and Spark's own scheduling has taken over. The driver's log says why.");
    } else if (mode != Mode.ON) {
      notices.add(
          "%s is %s, so deadlines do not affect the order of tasks."
              .formatted(Setting.MODE, mode.name().toLowerCase(Locale.ROOT)));
    }
    installation.applicationForecast().ifPresent(forecast -> notices.add(forecast + "."));
    return notices;
  }

  @Override
  public boolean isLive() {
    return true;
  }
}
