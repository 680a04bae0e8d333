package dev.punctual.policy;

import dev.punctual.dispatch.Directive;
import dev.punctual.dispatch.Hold;
import dev.punctual.dispatch.Policy;
import dev.punctual.dispatch.QueryPlan;
import dev.punctual.dispatch.QueryState;
import dev.punctual.dispatch.Snapshot;
import dev.punctual.dispatch.StagePlan;
import dev.punctual.dispatch.StageState;
import dev.punctual.forecast.Outlook;
import dev.punctual.forecast.Supply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The default policy. It saves the most important set of queries that can be saved ({@link
 * Triage}), runs each along its longest path, and keeps slots for stages that are about to open
 * ({@link Holding}).
 */
public final class PunctualPolicy implements Policy {
  private static final double PATIENCE_SECONDS = 0.05;

  /**
   * Giving up fulfils itself, so a query is hopeless only if this share of its time is too much.
   */
  private static final double BEST_CASE = 0.8;

  /** The share of a stage's time to spare that a slow slot may use up, as estimates can be low. */
  private static final double SAFE_SHARE = 0.6;

  /** The policy looks again after this share of the time that the first query still needs. */
  private static final double REVIEW_SHARE = 0.05;

  private static final double SOONEST_REVIEW_SECONDS = 0.02;

  /** It looks at least this often, unless that query's open stages will last for minutes. */
  private static final double USUAL_REVIEW_SECONDS = 1;

  private static final double LOOKS_TO_A_STAGES_END = 100;

  private final Headroom headroom = new Headroom();

  @Override
  public double patience() {
    return PATIENCE_SECONDS;
  }

  @Override
  public Directive decide(Snapshot snapshot) {
    List<QueryState> queries = EdfPolicy.byDeadline(snapshot);
    if (queries.isEmpty() || snapshot.executors().isEmpty()) {
      return new EdfPolicy().decide(snapshot);
    }
    var supply = new Supply(snapshot);
    List<Outlook> outlooks = new ArrayList<>();
    List<Triage.Case> cases = new ArrayList<>();
    for (QueryState query : queries) {
      // An overdue micro-batch is due at once, so that slots are still held for it.
      boolean overdue = query.microBatch() && query.deadline() < snapshot.now();
      var outlook = new Outlook(overdue ? query.withDeadline(snapshot.now()) : query, supply);
      cases.add(
          new Triage.Case(
              outlooks.size(), outlook.work(), query.importance(), allowance(outlook, supply)));
      outlooks.add(outlook);
    }
    Triage.Verdict verdict = LateStreams.triage(cases, i -> queries.get(i).microBatch());
    List<QueryPlan> plans = new ArrayList<>();
    double workAhead = 0;
    int tight = 0;
    int savedBehind = verdict.saved().size();
    for (Triage.Case job : verdict.order()) {
      Outlook outlook = outlooks.get(job.index());
      boolean saved = verdict.saved().contains(job);
      savedBehind -= saved ? 1 : 0;
      double delay = job.work() > 0 ? workAhead / supply.capacity() : 0;
      QueryPlan plan =
          QueryPlan.ranked(outlook.query(), reason(job, saved))
              .withStages(stagePlans(outlook, delay, snapshot.now()))
              .withHold(saved || savedBehind == 0 ? Holding.of(outlook, delay, supply) : Hold.NONE);
      plans.add(saved ? plan : plan.givenUp());
      workAhead += job.work();
      tight =
          saved && workAhead > (1 - Headroom.MOST_SHARE) * job.allowance() ? plans.size() : tight;
    }
    headroom.keep(
        verdict.order().stream().map(job -> outlooks.get(job.index())).toList(),
        tight,
        supply,
        plans);
    boolean needsHeadroom = plans.size() > cases.size();
    if (!needsHeadroom) {
      Lending.offer(snapshot, supply, verdict, plans);
    }
    return new Directive(plans, reviewAt(outlooks.get(verdict.order().get(0).index()), supply));
  }

  private static double reviewAt(Outlook first, Supply supply) {
    double toAStagesEnd =
        first.query().stages().stream()
            .filter(StageState::open)
            .mapToDouble(stage -> supply.timeAlone(stage.work()))
            .max()
            .orElse(0);
    double latest = Math.max(USUAL_REVIEW_SECONDS, toAStagesEnd / LOOKS_TO_A_STAGES_END);
    double review = Math.min(latest, REVIEW_SHARE * (first.finish() - supply.now()));
    return supply.now() + Math.max(SOONEST_REVIEW_SECONDS, review);
  }

  private static double allowance(Outlook outlook, Supply supply) {
    double deadline = outlook.query().deadline();
    double least = Math.max(outlook.finish(), supply.timeFor(outlook.work())) - supply.now();
    return BEST_CASE * least > deadline - supply.now()
        ? -1
        : Math.max(outlook.work(), supply.workBy(deadline - outlook.narrowTime()));
  }

  private static String reason(Triage.Case job, boolean saved) {
    if (saved) {
      return job.allowance() < 0 ? "is a late stream" : "can be on time";
    }
    return job.allowance() < 0 ? "cannot be on time" : "gives way to save other queries";
  }

  private static Map<Long, StagePlan> stagePlans(Outlook outlook, double delay, double now) {
    Map<Long, StagePlan> plans = new HashMap<>();
    List<StageState> stages = outlook.query().stages();
    for (int i = 0; i < stages.size(); i++) {
      if (stages.get(i).open()) {
        double time = outlook.finish() + delay - outlook.tail(i) - now;
        plans.put(stages.get(i).id(), new StagePlan(outlook.tail(i), now + SAFE_SHARE * time));
      }
    }
    return plans;
  }
}
