package dev.punctual.spark.live;

import dev.punctual.dispatch.QueryState;
import dev.punctual.dispatch.Snapshot;
import dev.punctual.dispatch.StageState;
import dev.punctual.forecast.Outlook;
import dev.punctual.forecast.Prediction;
import dev.punctual.forecast.Supply;
import dev.punctual.spark.Forecast;
import dev.punctual.spark.extract.DagStage;
import dev.punctual.spark.journal.QueryReport.Detail;
import dev.punctual.spark.journal.QueryReport.Prospect;
import dev.punctual.spark.journal.QueryReport.Span;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What was expected of a running query with a deadline, to set beside what it does. */
final class Dossier {
  /** A stage has one id while it is predicted and another once it is open, and plans change. */
  private static final int MOST_PLANNED = 4 * Detail.MOST_STAGES;

  private final Instant start;
  private final Map<Long, Span> planned = new HashMap<>();

  /** Spark's ids of the stages that the {@link TaskLog} watches for it. */
  final Set<Integer> stages = new HashSet<>();

  @Nullable Prospect firstForecast;
  @Nullable Prospect forecast;
  @Nullable Long atRiskAfter;

  /** The most that any forecast has seen. */
  int slots;

  Dossier(Instant start) {
    this.start = start;
  }

  long millisTo(Instant time) {
    return Duration.between(start, time).toMillis();
  }

  void expect(Forecast latest) {
    forecast =
        new Prospect(
            millisTo(latest.earliest()),
            millisTo(latest.expected()),
            millisTo(latest.latest()),
            Math.floor(100 * latest.chance()) / 100,
            latest.waiting().toMillis(),
            latest.partial());
  }

  /** Keeps the first forecast, and each stage's place in the first that has it. */
  void plan(Prediction prediction, Snapshot snapshot, Instant now) {
    QueryState query = prediction.query();
    if (planned.size() >= MOST_PLANNED
        || query.stages().stream().allMatch(stage -> planned.containsKey(stage.id()))) {
      return;
    }
    firstForecast = firstForecast == null ? forecast : firstForecast;
    var supply = new Supply(snapshot);
    var alone = new Outlook(query, supply);
    for (int i = 0; i < query.stages().size() && planned.size() < MOST_PLANNED; i++) {
      StageState stage = query.stages().get(i);
      double wait = stage.work().running().tasks() > 0 ? 0 : prediction.waiting();
      Instant from = now.plus(Seconds.duration(alone.opensAt(i) + wait - snapshot.now()));
      Instant to = from.plus(Seconds.duration(supply.timeAlone(stage.work())));
      planned.putIfAbsent(stage.id(), new Span(millisTo(from), millisTo(to)));
    }
  }

  @Nullable Span planned(DagStage stage) {
    Span ahead = planned.get(stage.key());
    return ahead != null || stage.sparkStage().isEmpty()
        ? ahead
        : planned.get(Submission.taskSet(stage.sparkStage().getAsInt(), 0));
  }
}
