package dev.punctual.spark.journal;

import dev.punctual.spark.Outcome.Cause;
import dev.punctual.spark.Outcome.Verdict;
import dev.punctual.spark.extract.QueryId;

/** Reports without detail. */
public final class Samples {
  private Samples() {}

  /** A null verdict makes one that is running. */
  public static QueryReport report(int number, Verdict verdict) {
    boolean late = verdict == Verdict.MISSED;
    return new QueryReport(
        new QueryId(QueryId.Kind.SQL, number),
        "q" + number,
        1000L * number,
        1000,
        late ? 2000 : 500,
        verdict,
        late ? Cause.QUEUE : null,
        null,
        null,
        null,
        null);
  }
}
