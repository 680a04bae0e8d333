package dev.punctual.spark.journal;

import static dev.punctual.spark.journal.Samples.report;
import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.spark.Outcome.Cause;
import dev.punctual.spark.Outcome.Verdict;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JournalTest {
  private final Journal journal = new Journal(2);

  @Test
  void queriesThatMetTheirDeadlinesNeverPushAMissOut() {
    journal.add(report(0, Verdict.MISSED));
    IntStream.rangeClosed(1, 1000).forEach(number -> journal.add(report(number, Verdict.MET)));

    assertThat(journal.contents().reports())
        .extracting(QueryReport::description)
        .containsExactly("q0", "q999", "q1000");
    assertThat(journal.contents().totals())
        .isEqualTo(new Journal.Totals(1000, Map.of(Cause.QUEUE, 1L), 0));
  }

  @Test
  void anEndReplacesTheWarningBeforeIt() {
    journal.add(report(0, null));
    journal.add(report(0, Verdict.MET));

    assertThat(journal.contents().reports()).containsExactly(report(0, Verdict.MET));
    assertThat(journal.contents().totals()).isEqualTo(new Journal.Totals(1, Map.of(), 0));
  }
}
