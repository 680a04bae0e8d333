package dev.punctual.spark.journal;

import dev.punctual.spark.Outcome.Cause;
import dev.punctual.spark.Outcome.Verdict;
import dev.punctual.spark.extract.QueryId;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The latest reports, and totals of all. Those that met their deadlines are bounded apart, so that
 * a stream of them cannot push last night's miss out. Thread-safe.
 */
public final class Journal {
  /**
   * How many queries have ended, in each way.
   *
   * @param failed those that failed, or that a user cancelled
   */
  public record Totals(long met, Map<Cause, Long> misses, long failed) {
    public long missed() {
      return misses.values().stream().mapToLong(Long::longValue).sum();
    }
  }

  /** A journal at one moment, with its reports in the order of starting. */
  public record Contents(List<QueryReport> reports, Totals totals) {}

  private final int mostOfEachKind;
  private final Map<QueryId, QueryReport> onTime = new LinkedHashMap<>();
  private final Map<QueryId, QueryReport> others = new LinkedHashMap<>();
  private final Map<Cause, Long> misses = new EnumMap<>(Cause.class);
  private long met;
  private long failed;

  public Journal(int mostOfEachKind) {
    this.mostOfEachKind = mostOfEachKind;
  }

  /** Adds a report, in place of any that was made while its query ran. */
  public synchronized void add(QueryReport report) {
    others.remove(report.id());
    Map<QueryId, QueryReport> kept = report.verdict() == Verdict.MET ? onTime : others;
    kept.put(report.id(), report);
    if (kept.size() > mostOfEachKind) {
      kept.remove(kept.keySet().iterator().next());
    }
    Cause cause = report.cause();
    if (cause != null) {
      misses.merge(cause, 1L, Long::sum);
    } else if (report.verdict() == Verdict.MET) {
      met++;
    } else if (!report.running()) {
      failed++;
    }
  }

  public synchronized Contents contents() {
    return new Contents(
        Stream.concat(onTime.values().stream(), others.values().stream())
            .sorted(
                Comparator.comparingLong(QueryReport::start)
                    .thenComparingLong(report -> report.id().packed()))
            .toList(),
        new Totals(met, new EnumMap<>(misses), failed));
  }
}
