package dev.punctual.spark.metrics;

import com.codahale.metrics.Counter;
import com.codahale.metrics.Gauge;
import com.codahale.metrics.MetricRegistry;
import dev.punctual.spark.Forecast;
import dev.punctual.spark.Outcome;
import dev.punctual.spark.Outcome.Cause;
import dev.punctual.spark.journal.QueryReport;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Punctual's counters and gauges. Spark copies a plugin's registry once, so all exist from the
 * start. Dashboards depend on their names.
 */
public final class Metrics {
  private final MetricRegistry registry;
  private final Counter met;
  private final Counter missed;
  private final Counter failed;
  private final Counter warned;
  private final Counter lateMillis;
  private final Counter lostCalls;
  private final Map<Cause, Counter> causes = new EnumMap<>(Cause.class);

  public Metrics(MetricRegistry registry) {
    this.registry = registry;
    met = registry.counter("queries.met");
    missed = registry.counter("queries.missed");
    failed = registry.counter("queries.failed");
    warned = registry.counter("queries.warned");
    lateMillis = registry.counter("queries.lateMillis");
    lostCalls = registry.counter("listeners.lostCalls");
    for (Cause cause : Cause.values()) {
      causes.put(cause, registry.counter("cause." + cause.label()));
    }
  }

  /** Adds the gauges, which ask these sources whenever a sink reads them. */
  public void watch(
      BooleanSupplier healthy,
      Supplier<List<QueryReport>> running,
      Supplier<Optional<Forecast>> application) {
    gauge("healthy", () -> healthy.getAsBoolean() ? 1 : 0);
    count("running.queries", running, query -> true);
    count("running.atRisk", running, QueryReport::atRisk);
    count("running.overdue", running, query -> query.margin() < 0);
    gauge(
        "application.atRisk", () -> application.get().filter(Forecast::atRisk).isPresent() ? 1 : 0);
  }

  public Counter lostCalls() {
    return lostCalls;
  }

  public void warned() {
    warned.inc();
  }

  public void ended(Outcome outcome) {
    if (outcome.cause().isPresent()) {
      missed.inc();
      Objects.requireNonNull(causes.get(outcome.cause().get())).inc();
      lateMillis.inc(Math.max(0, -outcome.margin().toMillis()));
    } else {
      (outcome.verdict() == Outcome.Verdict.MET ? met : failed).inc();
    }
  }

  private void count(
      String name, Supplier<List<QueryReport>> queries, Predicate<QueryReport> test) {
    gauge(name, () -> queries.get().stream().filter(test).count());
  }

  private void gauge(String name, LongSupplier value) {
    registry.register(name, (Gauge<Long>) value::getAsLong);
  }
}
