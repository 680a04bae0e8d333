package dev.punctual.policy;

import dev.punctual.dispatch.QueryPlan;
import dev.punctual.dispatch.QueryState;
import dev.punctual.dispatch.Snapshot;
import dev.punctual.forecast.Outlook;
import dev.punctual.forecast.Supply;
import java.util.List;

/**
 * Lets a query without a deadline finish ahead of queries that can spare the time. It must be the
 * only one without a deadline, since the order among several is Spark's.
 */
final class Lending {
  /** No query waits for more than this many times its own work, however far off its deadline is. */
  private static final double MOST_TIMES_OWN_WORK = 4;

  /** A query lends only while the work up to its end stays within this share of its allowance. */
  private static final double MOST_OF_ALLOWANCE = 2.0 / 3;

  private Lending() {}

  /** Adds a plan for that query if it may pass any of {@code plans}, which follow the verdict. */
  static void offer(
      Snapshot snapshot, Supply supply, Triage.Verdict verdict, List<QueryPlan> plans) {
    List<QueryState> others =
        snapshot.queries().stream()
            .filter(query -> !query.hasDeadline() && !query.stages().isEmpty())
            .limit(2)
            .toList();
    if (others.size() != 1 || others.get(0).hasGuesses()) {
      return;
    }
    double lent = new Outlook(others.get(0), supply).work();
    double total = lent + verdict.order().stream().mapToDouble(Triage.Case::work).sum();
    int place = plans.size();
    for (; place > 0; place--) {
      Triage.Case job = verdict.order().get(place - 1);
      QueryPlan plan = plans.get(place - 1);
      if (plan.query().hasGuesses()
          || lent > MOST_TIMES_OWN_WORK * job.work()
          || (!plan.late() && total > MOST_OF_ALLOWANCE * job.allowance())) {
        break;
      }
      total -= job.work();
    }
    if (place < plans.size()) {
      plans.add(place, QueryPlan.ranked(others.get(0), "is nearly done, and others can wait"));
    }
  }
}
