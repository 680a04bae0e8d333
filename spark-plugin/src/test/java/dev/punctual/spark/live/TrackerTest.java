package dev.punctual.spark.live;

import static dev.punctual.spark.extract.Events.job;
import static dev.punctual.spark.extract.Events.resultStage;
import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.spark.Outcome;
import dev.punctual.spark.config.DeadlineSpec;
import dev.punctual.spark.config.Settings;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TrackerTest {
  private static final long MINUTE = 60_000;

  private final Controls controls = new Controls(Settings.from(Map.of()));
  private final Deadlines deadlines = new Deadlines(controls, Instant.EPOCH, Instant.EPOCH);
  private final Tracker tracker = Trackers.of(controls, deadlines, new TaskLog(), new Heard());
  private final OutcomeLog log = new OutcomeLog();

  @BeforeEach
  void startAJobUnderADeadline() {
    String tag = deadlines.scopes().open(DeadlineSpec.parse("1h"), log).toString();
    tracker.accept(job(0, Map.of("spark.job.tags", "other," + tag), resultStage(0, "count")));
  }

  @Test
  void aQueryWhoseEndWasDroppedIsForgottenWithoutAVerdict() {
    tracker.tidy(30 * MINUTE, query -> true);
    tracker.tidy(30 * MINUTE + 1000, query -> false);
    assertThat(tracker.anyDeadline()).isTrue();

    tracker.tidy(32 * MINUTE, query -> false);

    assertThat(tracker.queries()).isEmpty();
    assertThat(log.outcomes()).isEmpty();
  }

  @Test
  void aQueryThatIsRunningWhenSparkStopsWasCancelled() {
    tracker.close(MINUTE);

    assertThat(log.outcomes())
        .extracting(Outcome::toString)
        .containsExactly("Job 0 (site) was cancelled 59m before its deadline, having run for 1m");
  }
}
