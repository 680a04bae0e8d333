package dev.punctual.cli.submit;

import dev.punctual.input.Durations;
import dev.punctual.report.Text;
import dev.punctual.spark.status.Status;
import dev.punctual.spark.status.StatusEcho;
import dev.punctual.spark.status.StatusFormat;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells how a submitted application goes, from its status file. Thread-safe. */
final class SubmitReport {
  private static final Duration BETWEEN_LINES = Duration.ofSeconds(10);

  private final String run;
  private final PrintWriter out;
  private @Nullable Status latest;
  private @Nullable Status shown;
  private String fault = "the driver wrote none";

  /** It heeds only the status of this {@code run}: the file may still hold an earlier one. */
  SubmitReport(String run, PrintWriter out) {
    this.run = run;
    this.out = out;
  }

  /** Takes the file's content, or a line of {@link StatusEcho}. */
  synchronized void accept(String text) {
    if (text.startsWith(StatusEcho.FAULT)) {
      fault = text.substring(StatusEcho.FAULT.length());
    }
    StatusFormat.read(text)
        .filter(status -> status.run().equals(Optional.of(run)))
        .ifPresent(this::show);
  }

  /** Prints the summary, and returns whether a deadline was missed. */
  synchronized boolean finish(int sparksExitCode) {
    if (latest == null) {
      say("no status of this run was found: " + fault);
      return false;
    }
    Status status = latest;
    List<String> parts =
        new ArrayList<>(List.of(status.application() + " " + ending(status, sparksExitCode)));
    Status.Queries queries = status.queries();
    parts.add(
        "queries: %d ended, %d on time, %d late"
            .formatted(queries.ended(), queries.met(), queries.missed()));
    status
        .atRiskSince()
        .ifPresent(time -> parts.add("at risk after " + between(status.submitted(), time)));
    Duration idle = status.heldIdle().plus(status.reservedIdle());
    if (!idle.isZero()) {
      parts.add(Durations.format(idle) + " of slot time kept idle");
    }
    say(String.join("; ", parts));
    return status.anyMissed();
  }

  /**
   * The driver cannot tell that an application failed outside its queries, but the exit code can.
   */
  private static String ending(Status status, int exitCode) {
    String ran = between(status.submitted(), status.updated());
    String margin = between(status.updated(), status.deadline().orElse(status.updated()));
    return switch (exitCode == 0 ? status.state() : Status.State.FAILED) {
      case MET -> "ended after %s, %s early".formatted(ran, margin);
      case MISSED -> "ended after %s, %s late".formatted(ran, margin);
      case FINISHED -> "ended after " + ran;
      case FAILED ->
          exitCode == 0 ? "ended after " + ran + " on a query that failed" : "failed after " + ran;
      case RUNNING -> "has no outcome: it was still running after " + ran;
    };
  }

  private void show(Status status) {
    latest = status;
    boolean due =
        shown == null
            || status.atRisk() != shown.atRisk()
            || (status.isNewsAfter(shown)
                && status.updated().isAfter(shown.updated().plus(BETWEEN_LINES)))
            || status.updated().isAfter(shown.updated().plus(BETWEEN_LINES.multipliedBy(6)));
    if (due && status.state() == Status.State.RUNNING) {
      shown = status;
      say(progress(status));
    }
  }

  private static String progress(Status status) {
    Status.Queries queries = status.queries();
    var line = new StringBuilder(status.atRisk() ? "AT RISK: " : "");
    line.append(
        "after %s, queries ended: %d"
            .formatted(between(status.submitted(), status.updated()), queries.ended()));
    line.append(queries.usual() > 0 ? " of about " + queries.usual() : "");
    Optional<Status.End> forecast = status.forecast().filter(end -> !end.partial());
    forecast.ifPresent(
        end -> line.append("; should end in ").append(between(status.updated(), end.expected())));
    if (forecast.isPresent() && status.deadline().isPresent()) {
      Instant expected = forecast.get().expected();
      Instant deadline = status.deadline().get();
      line.append(
          ", %s %s (%d%% chance to be on time)"
              .formatted(
                  between(expected, deadline),
                  expected.isAfter(deadline) ? "late" : "early",
                  Math.round(100 * forecast.get().chance())));
    }
    status
        .deadline()
        .filter(due -> forecast.isEmpty())
        .ifPresent(
            due ->
                line.append(due.isBefore(status.updated()) ? "; overdue by " : "; due in ")
                    .append(between(status.updated(), due)));
    return line.toString();
  }

  private static String between(Instant from, Instant to) {
    Duration time = Duration.between(from, to).abs();
    return Durations.format(time.toSeconds() >= 10 ? time.truncatedTo(ChronoUnit.SECONDS) : time);
  }

  private void say(String line) {
    out.println(Text.printable("punctual: " + line));
    out.flush();
  }
}
