package dev.punctual.spark.ui;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.punctual.spark.config.Setting;
import dev.punctual.spark.journal.Journal;
import dev.punctual.spark.journal.QueryReport;
import dev.punctual.spark.journal.ReportFormat;
import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.status.ElementTrackingStore;
import scala.runtime.BoxedUnit;

/**
 * Gathers the reports of a log as the History Server replays it. They go into the server's store,
 * because one on disk is opened again without a replay.
 */
final class LogReader extends SparkListener {
  private final Journal journal;
  private int read;
  private int unreadable;

  private LogReader(int retained) {
    journal = new Journal(retained);
  }

  static SparkListener into(ElementTrackingStore store, SparkConf conf) {
    var reader =
        new LogReader(
            Setting.RETAINED.parse(conf.get(Setting.RETAINED.key(), Setting.RETAINED.byDefault())));
    store.onFlush(
        () -> {
          if (reader.read + reader.unreadable > 0) {
            store.write(StoredJournal.of(reader.journal.contents(), reader.unreadable));
          }
          return BoxedUnit.UNIT;
        });
    return reader;
  }

  @Override
  public void onOtherEvent(SparkListenerEvent event) {
    if (event instanceof QueryReportEvent logged) {
      Optional<QueryReport> report = report(logged);
      report.ifPresent(journal::add);
      read += report.isPresent() ? 1 : 0;
      unreadable += report.isPresent() ? 0 : 1;
    }
  }

  static Optional<QueryReport> report(QueryReportEvent event) {
    try {
      return event.version() == ReportFormat.VERSION
          ? Optional.ofNullable(ReportFormat.read(String.valueOf(event.query()), QueryReport.class))
          : Optional.empty();
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }
}
