package dev.punctual.forecast;

import dev.punctual.dispatch.Directive;
import dev.punctual.dispatch.QueryPlan;
import dev.punctual.dispatch.QueryState;
import dev.punctual.dispatch.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * Predicts when the queries that a directive ranks will finish, under any policy.
 *
 * <p>A model gives one time for each, from its own work and the work ahead of it. The range and the
 * chance come from how wrong that model has lately been in the same situation, so they take in
 * whatever it leaves out: later arrivals, slow drivers, bad estimates. Not thread-safe.
 */
public final class Forecaster {
  /** Added to both the true and the predicted time, so that a trifle is never a large error. */
  private static final double NOISE_SECONDS = 0.05;

  private static final double TAIL_SHARE = 0.05;

  /** A query's forecasts are kept for judging only at this many points. */
  private static final int MOST_SAMPLES = 4;

  private record Sample(ErrorLog log, double time, double length) {}

  private final ErrorLog guessed = new ErrorLog(3, 8);
  private final ErrorLog late = new ErrorLog(1.2, 3);
  private final ErrorLog queued = new ErrorLog(1.1, 2);
  private final ErrorLog leading = new ErrorLog(1.1, 2);
  private final Map<Long, List<Sample>> samples = new HashMap<>();

  /** Returns a prediction for each ranked query, in order; none while there is no executor. */
  public List<Prediction> predict(Snapshot snapshot, Directive directive) {
    return predict(snapshot, directive, QueryState::deadline);
  }

  /** The same, with the chances of meeting other deadlines than those that the policy was given. */
  public List<Prediction> predict(
      Snapshot snapshot, Directive directive, ToDoubleFunction<QueryState> deadlines) {
    List<Prediction> predictions = new ArrayList<>();
    if (snapshot.executors().isEmpty()) {
      return predictions;
    }
    var supply = new Supply(snapshot);
    double workAhead = 0;
    for (QueryPlan plan : directive.queries()) {
      if (plan.isStandIn()) {
        continue;
      }
      var outlook = new Outlook(plan.query(), supply);
      workAhead += outlook.work();
      double served = outlook.work() > 0 ? supply.timeFor(workAhead) + outlook.narrowTime() : 0;
      double finish = Math.max(outlook.finish(), served);
      predictions.add(
          predict(plan, outlook, finish, deadlines.applyAsDouble(plan.query()), snapshot.now()));
    }
    return predictions;
  }

  /** Learns from a query that succeeded. */
  public void finished(long query, double time) {
    for (Sample sample : samples.getOrDefault(query, List.of())) {
      sample.log().add((Math.max(0, time - sample.time()) + NOISE_SECONDS) / sample.length());
    }
    samples.remove(query);
  }

  /** Forgets all queries but these. */
  public void retain(Set<Long> queries) {
    samples.keySet().retainAll(queries);
  }

  private Prediction predict(
      QueryPlan plan, Outlook outlook, double finish, double deadline, double now) {
    QueryState query = plan.query();
    boolean partial = query.hasGuesses();
    double waiting = finish - outlook.finish();
    double length = finish - now + NOISE_SECONDS;
    ErrorLog log = logFor(partial, plan.late(), waiting > length / 2);
    sample(query.id(), new Sample(log, now, length));
    double origin = now - NOISE_SECONDS;
    return new Prediction(
        query,
        Math.max(now, origin + length * log.quantile(TAIL_SHARE)),
        Math.max(now, origin + length * log.quantile(0.5)),
        Math.max(now, origin + length * log.quantile(1 - TAIL_SHARE)),
        now > deadline ? 0 : log.shareWithin((deadline - origin) / length),
        waiting,
        partial);
  }

  private ErrorLog logFor(boolean partial, boolean isLate, boolean mostlyWaiting) {
    if (partial) {
      return guessed;
    }
    if (isLate) {
      return late;
    }
    return mostlyWaiting ? queued : leading;
  }

  /**
   * Keeps a query's first forecast, and then one whenever half of the last one's time has passed.
   */
  private void sample(long query, Sample sample) {
    List<Sample> kept = samples.computeIfAbsent(query, id -> new ArrayList<>());
    Sample last = kept.isEmpty() ? null : kept.get(kept.size() - 1);
    if (last == null
        || (kept.size() < MOST_SAMPLES && sample.time() > last.time() + last.length() / 2)) {
      kept.add(sample);
    }
  }
}
