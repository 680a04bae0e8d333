package dev.punctual.spark.live;

import static dev.punctual.spark.extract.Events.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.punctual.dispatch.Directive;
import dev.punctual.dispatch.ExecutorState;
import dev.punctual.dispatch.QueryPlan;
import dev.punctual.dispatch.QueryState;
import dev.punctual.dispatch.Snapshot;
import dev.punctual.explain.Breakdown;
import dev.punctual.spark.Outcome;
import dev.punctual.spark.Outcome.Cause;
import dev.punctual.spark.config.Settings;
import dev.punctual.spark.extract.Ending;
import dev.punctual.spark.extract.Event;
import dev.punctual.spark.extract.QueryId;
import dev.punctual.spark.journal.Diagnosis;
import dev.punctual.spark.journal.QueryReport;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** One job of one stage on two slots, due after ten seconds. Times are in seconds. */
class CausesTest {
  private final Controls controls =
      new Controls(Settings.from(Map.of("spark.punctual.cancelOnMiss", "true")));
  private final Deadlines deadlines = new Deadlines(controls, Instant.EPOCH, Instant.EPOCH);
  private final TaskLog tasks = new TaskLog();
  private final Heard heard = new Heard();
  private final Tracker tracker = Trackers.of(controls, deadlines, tasks, heard);
  private int job = -1;
  private long taskId;

  @Test
  void waitingForSlotsIsTheQueue() {
    open(2, 1);
    task(0, 9, 12);
    task(1, 9, 12);

    assertThat(finish(12).toString())
        .isEqualTo(
            "Job 0 (site) missed its deadline by 2s, having run for 12s. Cause: queue (it waited 8s for slots)");
    assertThat(report().seconds()).isEqualTo(new Breakdown(3, 0, 0, 8, 1));
    assertThat(advice()).contains("Without that loss, it would have finished about 6s early.");
  }

  @Test
  void timeBeforeTheSchedulerHasTheTasksIsTheDrivers() {
    open(2, 1);
    tracker.queued(Submission.taskSet(job, 0), Instant.ofEpochSecond(9));
    task(0, 9, 12);
    task(1, 9, 12);

    assertThat(finish(12).cause()).contains(Cause.DRIVER);
    assertThat(report().seconds()).isEqualTo(new Breakdown(3, 0, 0, 0, 9));
  }

  @Test
  void oneLongTaskIsSkew() {
    open(2, 0);
    task(0, 0, 1);
    task(1, 0, 13);

    assertThat(finish(13).explanation())
        .isEqualTo("uneven tasks cost 6s; in stage 0 the longest took 13s and the average 7s");
  }

  @Test
  void aFailedAttemptIsARetry() {
    open(1, 0);
    attempt(0, 0, 7, false);
    task(0, 7, 12);

    assertThat(finish(12).explanation()).isEqualTo("1 wasted task attempt cost 7s");
  }

  @Test
  void tooMuchWorkIsImpossibleHoweverLongItAlsoWaited() {
    open(6, 0);
    for (int i = 0; i < 6; i++) {
      int start = 30 + 4 * (i / 2);
      task(i, start, start + 4);
    }

    assertThat(finish(42).explanation())
        .isEqualTo("its work alone needs 12s on 2 slots, and 10s was allowed");
    assertThat(advice())
        .containsExactly(
            "A deadline of 12s or more, which is its time without any wait.",
            "Or about 3 slots in place of 2.");
  }

  @Test
  void moreSlotsAreNotAdvisedForOneLongTask() {
    open(1, 0);
    task(0, 0, 12);

    assertThat(finish(12).cause()).contains(Cause.IMPOSSIBLE);
    assertThat(advice()).last().asString().startsWith("More slots would not");
  }

  @Test
  void theWaitOfAQueryThatIsLateAlreadyIsNotTheCause() {
    open(1, 0);
    attempt(0, 0, 11, false);
    task(0, 60, 62);

    assertThat(finish(62).cause()).contains(Cause.RETRIES);
  }

  @Test
  void aQueryCancelledBeforeAnyLaunchWasInTheQueue() {
    open(100, 1);
    tracker.cancellations(Instant.ofEpochSecond(11));
    tracker.accept(new Event.JobEnded(job, 11_000, Ending.CANCELLED));

    assertThat(heard.outcomes.get(0).toString())
        .contains("was cancelled", "Cause: queue (it waited 10s for slots)");
  }

  @Test
  void tasksThatACancellationKillsAreNoRetries() {
    open(1, 0);
    tracker.cancellations(Instant.ofEpochSecond(11));
    attempt(0, 0, 11, false);
    tracker.accept(new Event.JobEnded(job, 11_000, Ending.CANCELLED));

    assertThat(heard.outcomes.get(0).cause()).contains(Cause.IMPOSSIBLE);
  }

  @Test
  void aQueryThatItsUserCancelledHasNoCause() {
    open(1, 0);
    tracker.accept(new Event.JobEnded(job, 11_000, Ending.CANCELLED));

    assertThat(heard.outcomes.get(0).cause()).isEmpty();
  }

  @Test
  void droppedEventsLeaveTheCauseUnknown() {
    open(2, 0);
    task(0, 0, 1);

    assertThat(finish(12).cause()).contains(Cause.UNKNOWN);
    assertThat(report().seconds()).isNull();
  }

  @Test
  void tooManyTasksAreDroppedAndTheNextQueryIsExplainedAgain() {
    open(TaskLog.MOST_TASKS + 1, 0);
    for (int i = 0; i <= TaskLog.MOST_TASKS; i++) {
      task(i, 0, 12);
    }
    assertThat(finish(12).cause()).contains(Cause.UNKNOWN);

    open(1, 0);
    task(0, 0, 12);
    assertThat(finish(12).cause()).contains(Cause.IMPOSSIBLE);
  }

  @Test
  void onlyTheStagesOfRunningQueriesWithADeadlineAreWatched() {
    tracker.accept(job(99, Map.of(), stage(99, 1)));
    open(1, 0);
    assertThat(tasks.watches(99)).isFalse();
    assertThat(tasks.watches(job)).isTrue();

    finish(1);
    assertThat(tasks.watches(job)).isFalse();
  }

  @Test
  void theUsesAddUpToTheLengthOfAnyRun() {
    var random = new Random(1);
    for (int run = 0; run < 200; run++) {
      int width = 1 + random.nextInt(9);
      int[] free = {2 + random.nextInt(5), 2 + random.nextInt(5)};
      open(width, random.nextInt(3));
      for (int i = 0; i < width; ) {
        int slot = free[0] <= free[1] ? 0 : 1;
        int start = free[slot];
        free[slot] += 1 + random.nextInt(6);
        attempt(i++, start, free[slot], true);
        if (random.nextInt(4) == 0) {
          attempt(i - 1, free[slot], ++free[slot], false);
        }
      }
      int end = Math.max(free[0], free[1]) + random.nextInt(3);

      assertThat(finish(end).cause().isPresent()).isEqualTo(end > 10);
      Breakdown uses = report().seconds();
      assertThat(uses.work() + uses.skew() + uses.retries() + uses.queue() + uses.driver())
          .isCloseTo(end, within(0.005));
    }
  }

  private void open(int width, int time) {
    job++;
    tracker.accept(job(job, Map.of(Settings.DEADLINE, "10s"), stage(job, width)));
    tracker.accept(new Event.StageSubmitted(job, 0, width, 1000L * time));
    tasks.submitted(job, 0, width, 1000L * time);
    var query = new QueryState(new QueryId(QueryId.Kind.JOB, job).packed(), 10, 0, List.of());
    tracker.forecast(
        new Snapshot(0, List.of(new ExecutorState("1", 2, 1, List.of())), List.of(query)),
        new Directive(List.of(QueryPlan.ranked(query, "")), 1),
        Instant.EPOCH);
  }

  private static Event.DeclaredStage stage(int id, int width) {
    return new Event.DeclaredStage(id, "site", width, List.of(), false, id, Set.of());
  }

  private void task(int partition, int start, int finish) {
    attempt(partition, start, finish, true);
  }

  private void attempt(int partition, int start, int finish, boolean succeeded) {
    tasks.ended(
        job,
        0,
        taskId++,
        new TaskLog.Task(partition, "1", 1000L * start, 1000L * finish, succeeded, 0, 0));
  }

  private Outcome finish(int time) {
    tasks.completed(job, 0, true, 1000L * time);
    tracker.accept(new Event.StageCompleted(job, true, 1000L * time));
    tracker.accept(new Event.JobEnded(job, 1000L * time, Ending.SUCCEEDED));
    return heard.outcomes.get(job);
  }

  private QueryReport report() {
    return heard.reports.get(job);
  }

  private List<String> advice() {
    return Diagnosis.of(report()).orElseThrow().advice();
  }
}
