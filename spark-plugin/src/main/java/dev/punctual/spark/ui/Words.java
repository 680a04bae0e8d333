package dev.punctual.spark.ui;

import dev.punctual.input.Durations;
import dev.punctual.report.Table.Badge;
import dev.punctual.spark.Outcome.Cause;
import dev.punctual.spark.Outcome.Verdict;
import dev.punctual.spark.journal.QueryReport;
import dev.punctual.spark.journal.QueryReport.Prospect;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How both pages put a query's state. */
final class Words {
  private static final int BLUE = 0;
  private static final int ORANGE = 1;
  private static final int GREEN = 2;
  private static final int RED = 4;
  private static final int GREY = 9;

  /** As on Spark's own pages. */
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("yyyy/MM/dd HH:mm:ss", Locale.US);

  private Words() {}

  static String clock(long epochMillis) {
    return CLOCK.format(Instant.ofEpochMilli(epochMillis).atZone(ZoneId.systemDefault()));
  }

  /** To a hundredth of a second, and from a minute on to the second. */
  static String time(long millis) {
    long length = Math.abs(millis);
    long unit = length < 1000 ? 1 : length < 60_000 ? 10 : 1000;
    return Durations.format(Duration.ofMillis((length + unit / 2) / unit * unit));
  }

  static String allowed(QueryReport query) {
    return query.allowed() > 0 ? time(query.allowed()) : "passed";
  }

  static String margin(QueryReport query) {
    boolean finished = query.verdict() == Verdict.MET || query.verdict() == Verdict.MISSED;
    String side = finished ? " early" : " left";
    return time(query.margin())
        + (query.margin() < 0 || query.verdict() == Verdict.MISSED ? " late" : side);
  }

  /** The latest forecast of a running query, and the first of one that has ended. */
  static String forecast(QueryReport query) {
    Prospect forecast = shown(query);
    return forecast == null
        ? "none"
        : time(forecast.expected()) + (forecast.partial() ? " (partial)" : "");
  }

  /** The chance of a miss by the same forecast, or when one that has ended came to be at risk. */
  static String risk(QueryReport query) {
    Long warned = query.atRiskAfter();
    if (!query.running() && warned != null) {
      return "warned at " + time(warned);
    }
    Prospect forecast = shown(query);
    return forecast == null ? "unknown" : Math.round(100 * (1 - forecast.chance())) + "%";
  }

  private static @Nullable Prospect shown(QueryReport query) {
    return query.running() ? query.forecast() : query.firstForecast();
  }

  static Badge state(QueryReport query, boolean live) {
    Verdict verdict = query.verdict();
    if (verdict != null) {
      int colour = verdict == Verdict.MET ? GREEN : query.cause() == null ? GREY : RED;
      return new Badge(verdict.name().toLowerCase(Locale.ROOT), colour);
    }
    if (!live) {
      return new Badge("unfinished", GREY);
    }
    if (query.margin() < 0) {
      return new Badge("overdue", RED);
    }
    return query.atRisk() ? new Badge("at risk", ORANGE) : new Badge("running", BLUE);
  }

  /** That of the same use of time in a breakdown. */
  static int colour(Cause cause) {
    return switch (cause) {
      case IMPOSSIBLE -> BLUE;
      case SKEW -> 3;
      case RETRIES -> RED;
      case QUEUE -> 5;
      case DRIVER -> GREY;
      case UNKNOWN -> 7;
    };
  }
}
