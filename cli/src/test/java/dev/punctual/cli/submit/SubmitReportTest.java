package dev.punctual.cli.submit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.spark.status.Status;
import dev.punctual.spark.status.StatusFormat;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SubmitReportTest {
  private final StringWriter out = new StringWriter();
  private final SubmitReport report = new SubmitReport("tonight", new PrintWriter(out));

  @Test
  void riskIsShownAtOnceAndTheOutcomeLast() throws IOException {
    report.accept(status("tonight", Status.State.RUNNING, 60, 0.9));
    report.accept(status("tonight", Status.State.RUNNING, 61, 0.9));
    report.accept(status("tonight", Status.State.RUNNING, 62, 0.1));
    report.accept(status("tonight", Status.State.MISSED, 700, 0));

    assertThat(report.finish(0)).isTrue();
    assertThat(out.toString().lines())
        .containsExactly(
            "punctual: after 1m, queries ended: 3 of about 20; should end in 8m, 1m early (90% chance to be on time)",
            "punctual: AT RISK: after 1m2s, queries ended: 3 of about 20; should end in 10m38s, 1m40s late (10% chance to be on time)",
            "punctual: etl ended after 11m40s, 1m40s late; queries: 3 ended, 3 on time, 0 late");
  }

  @Test
  void aFirstRunPromisesNoEnd() throws IOException {
    report.accept(
        status("tonight", Status.State.RUNNING, 60, 1)
            .replace("\"partial\":false", "\"partial\":true"));

    assertThat(out.toString().strip()).endsWith("; due in 9m");
  }

  @Test
  void lastNightsFileIsNotTakenForTonights() throws IOException {
    report.accept(status("yesterday", Status.State.MISSED, 700, 0));

    assertThat(report.finish(0)).isFalse();
    assertThat(out.toString()).contains("no status of this run");
  }

  @Test
  void anApplicationThatCrashesEarlyIsNotCalledOnTime() throws IOException {
    report.accept(status("tonight", Status.State.MET, 60, 1));

    report.finish(1);

    assertThat(out.toString()).contains("etl failed after 1m");
  }

  private static String status(String run, Status.State state, int seconds, double chance)
      throws IOException {
    Instant end = Instant.ofEpochSecond(chance < 0.5 ? 700 : 540);
    return StatusFormat.write(
        new Status(
            "etl",
            "id",
            Optional.of(run),
            state,
            Instant.EPOCH,
            Instant.ofEpochSecond(seconds),
            Optional.of(Instant.ofEpochSecond(600)),
            Optional.of(new Status.End(end, end, end, chance, false)),
            Optional.empty(),
            new Status.Queries(3, 20, 3, 0),
            Duration.ZERO,
            Duration.ZERO));
  }
}
