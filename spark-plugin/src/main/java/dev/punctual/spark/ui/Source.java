package dev.punctual.spark.ui;

import dev.punctual.spark.extract.QueryId;
import dev.punctual.spark.journal.Journal;
import java.util.List;
import java.util.Optional;

/** Where the tab's reports come from. */
public interface Source {
  /** All that is kept. The report of {@code detailed} has its stages, even if it is running. */
  Journal.Contents contents(Optional<QueryId> detailed);

  /** Sentences that a reader must not miss. */
  List<String> notices();

  /** False for an event log, in which a query without an end may never have had one. */
  boolean isLive();
}
