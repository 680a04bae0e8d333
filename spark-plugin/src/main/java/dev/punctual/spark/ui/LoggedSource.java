package dev.punctual.spark.ui;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.punctual.report.Text;
import dev.punctual.spark.extract.QueryId;
import dev.punctual.spark.journal.Journal;
import dev.punctual.spark.journal.QueryReport;
import dev.punctual.spark.journal.Redactor;
import dev.punctual.spark.journal.ReportFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.ui.SparkUI;
import org.apache.spark.util.kvstore.KVStore;

/** The queries of an application in the History Server. */
final class LoggedSource implements Source {
  private final Journal.Contents logged;
  private final List<String> notices;

  LoggedSource(Journal.Contents logged, List<String> notices) {
    this.logged = logged;
    this.notices = notices;
  }

  /** An application that logged no report gets no tab. */
  static void attachIfAny(SparkUI ui) {
    KVStore store = ui.store().store();
    try {
      if (store.count(StoredJournal.class) > 0) {
        var redactor = new Redactor(key -> ui.conf().get(key, null));
        Tab.attach(ui, of(store.read(StoredJournal.class, StoredJournal.KEY), redactor));
      }
    } catch (Exception e) {
      throw new IllegalStateException("The History Server's store cannot be read", e);
    }
  }

  /** The server may have been told to hide more than the application was. */
  private static LoggedSource of(StoredJournal stored, Redactor redactor)
      throws JsonProcessingException {
    List<QueryReport> reports = new ArrayList<>();
    for (String json : stored.reports) {
      QueryReport report = ReportFormat.read(json, QueryReport.class);
      reports.add(report.withDescription(redactor.redact(report.description())));
    }
    String unreadable =
        "%s in this log could not be read: damaged, or written by a newer Punctual."
            .formatted(Text.count(stored.unreadable, "report"));
    return new LoggedSource(
        new Journal.Contents(reports, ReportFormat.read(stored.totals, Journal.Totals.class)),
        stored.unreadable > 0 ? List.of(unreadable) : List.of());
  }

  @Override
  public Journal.Contents contents(Optional<QueryId> detailed) {
    return logged;
  }

  @Override
  public List<String> notices() {
    return notices;
  }

  @Override
  public boolean isLive() {
    return false;
  }
}
