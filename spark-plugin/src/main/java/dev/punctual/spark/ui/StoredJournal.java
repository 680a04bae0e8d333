package dev.punctual.spark.ui;

import dev.punctual.spark.journal.Journal;
import dev.punctual.spark.journal.ReportFormat;
import java.util.List;
import org.apache.spark.util.kvstore.KVIndex;

/** A journal in the History Server's store, which needs a class with public fields. */
public final class StoredJournal {
  /** A later format will have another key, so neither misreads the other's store. */
  static final String KEY = "version-" + ReportFormat.VERSION;

  @KVIndex public String key = KEY;
  public List<String> reports = List.of();
  public String totals = "";

  /** The events that were damaged, or of another version. */
  public int unreadable;

  static StoredJournal of(Journal.Contents contents, int unreadable) {
    var stored = new StoredJournal();
    stored.reports =
        contents.reports().stream().map(report -> ReportFormat.write(report).toString()).toList();
    stored.totals = ReportFormat.write(contents.totals()).toString();
    stored.unreadable = unreadable;
    return stored;
  }
}
