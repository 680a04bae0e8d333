package dev.punctual.policy;

import dev.punctual.dispatch.Hold;
import dev.punctual.dispatch.QueryState;
import dev.punctual.dispatch.StageState;
import dev.punctual.dispatch.StageWork;
import dev.punctual.forecast.Outlook;
import dev.punctual.forecast.Supply;
import java.util.List;

/**
 * Decides how many slots to keep for the stages of a query that are about to open: just enough for
 * each to need no more than its part of the query's slack.
 */
final class Holding {
  /** A hold begins at most this long before its stage opens. */
  private static final double EARLIEST_SECONDS = 2;

  /** A query whose driver has been quiet for this long gets no slots held for it. */
  private static final double LONGEST_GAP_SECONDS = 2;

  /** Of a stage's part of the slack: what it may lose by waiting, and by running on fewer slots. */
  private static final double FOR_WAITING = 0.1;

  private static final double FOR_FEWER_SLOTS = 0.5;

  private Holding() {}

  /** {@code delay} is how long the queries before this one will keep it waiting. */
  static Hold of(Outlook outlook, double delay, Supply supply) {
    QueryState query = outlook.query();
    List<StageState> stages = query.stages();
    double now = supply.now();
    boolean quiet =
        now > query.lastProgress() + LONGEST_GAP_SECONDS
            && stages.stream().noneMatch(StageState::open);
    if (quiet || now > query.deadline() || outlook.stagesToOpen() == 0) {
      return Hold.NONE;
    }
    double spare =
        Math.max(0, query.deadline() - outlook.finish() - delay) / outlook.stagesToOpen();
    int slots = 0;
    double from = Double.POSITIVE_INFINITY;
    for (int i = 0; i < stages.size(); i++) {
      StageState stage = stages.get(i);
      double opensAt = outlook.opensAt(i) + (stage.parents().isEmpty() ? 0 : delay);
      if (!stage.open() && opensAt <= now + EARLIEST_SECONDS) {
        slots = Math.max(slots, slotsNeeded(stage.work(), FOR_FEWER_SLOTS * spare, supply));
        from = Math.min(from, opensAt);
      }
    }
    return slots == 0 ? Hold.NONE : new Hold(slots, from + FOR_WAITING * spare);
  }

  private static int slotsNeeded(StageWork work, double extraTime, Supply supply) {
    int usable = Math.min(work.waitingTasks(), supply.slots());
    if (work.isGuess()) {
      return usable;
    }
    double share = work.waitingWork() / supply.capacity() / (supply.timeAlone(work) + extraTime);
    return (int) Math.min(usable, Math.ceil(share * supply.slots()));
  }
}
