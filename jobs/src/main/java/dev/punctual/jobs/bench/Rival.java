package dev.punctual.jobs.bench;

import dev.punctual.dispatch.Directive;
import dev.punctual.dispatch.Policy;
import dev.punctual.dispatch.QueryPlan;
import dev.punctual.dispatch.Snapshot;
import dev.punctual.input.BadInputException;
import dev.punctual.input.Spelling;
import dev.punctual.policy.Policies;
import dev.punctual.simulate.Scheduling;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** One of Spark's own configurations, or a policy of Punctual's. */
record Rival(String name) {
  /** Spark's FIFO order, as that of a single pool. */
  static final Rival FIFO = new Rival("fifo");

  /** A pool for each query. */
  static final Rival FAIR = new Rival("fair");

  /** The most that pools can do: every free slot goes to a query with a deadline, if one waits. */
  static final Rival TUNED = new Rival("fair-tuned");

  /** The tuned pools, with speculation. */
  static final Rival SPECULATION = new Rival("fair-speculation");

  static final List<Rival> STOCK = List.of(FIFO, FAIR, TUNED, SPECULATION);

  static final String POOLS =
      """
      <allocations>
        <pool name="urgent">
          <schedulingMode>FIFO</schedulingMode><weight>1000</weight><minShare>1000000</minShare>
        </pool>
        <pool name="batch">
          <schedulingMode>FIFO</schedulingMode><weight>1</weight><minShare>0</minShare>
        </pool>
      </allocations>
      """;

  /** Or throws {@link BadInputException}. A class can be checked only once Spark has started. */
  static Rival named(String typed) {
    String name = typed.strip();
    if (name.contains(Policies.WITH_MODEL)) {
      Policies.create(name);
      return new Rival(name);
    }
    if (Policies.isClassName(name)) {
      return new Rival(name);
    }
    List<String> known =
        Stream.concat(STOCK.stream().map(Rival::name), Policies.names().stream()).toList();
    if (!known.contains(name.toLowerCase(Locale.ROOT))) {
      throw new BadInputException(
          "There is no policy '%s'. Did you mean '%s'? Give one of %s, or the full name of a class"
              .formatted(name, Spelling.nearest(name, known), String.join(", ", known)));
    }
    return new Rival(name.toLowerCase(Locale.ROOT));
  }

  boolean isStock() {
    return STOCK.contains(this);
  }

  /** Whose application it can use. Rivals that differ only in their pools take turns in one. */
  Rival host() {
    return isStock() && !equals(SPECULATION) ? TUNED : this;
  }

  String pool(Arrival arrival) {
    if (equals(FAIR)) {
      // Spark breaks ties between pools by name, so names sort as the queries arrived.
      return String.format(Locale.ROOT, "%015.6f %s", arrival.at(), arrival.id());
    }
    return isStock() && !equals(FIFO) && arrival.isUrgent() ? "urgent" : "batch";
  }

  /** The simulator's nearest equivalent, for one run. It has no speculation. */
  Scheduling simulated() {
    if (!isStock()) {
      return Scheduling.by(Policies.create(name));
    }
    if (equals(FIFO)) {
      return Scheduling.FIFO;
    }
    return equals(FAIR) ? Scheduling.FAIR : Scheduling.by(new UrgentFirst());
  }

  /** The tuned pools: queries with a deadline in the order of arrival, and no slot held. */
  private static final class UrgentFirst implements Policy {
    @Override
    public Directive decide(Snapshot snapshot) {
      return new Directive(
          snapshot.queries().stream()
              .filter(query -> Double.isFinite(query.deadline()))
              .map(query -> QueryPlan.ranked(query, "in the urgent pool"))
              .toList(),
          Double.POSITIVE_INFINITY);
    }
  }
}
