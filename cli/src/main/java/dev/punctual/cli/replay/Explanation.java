package dev.punctual.cli.replay;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.punctual.cli.common.OutputFile;
import dev.punctual.explain.ChangeReport;
import dev.punctual.explain.Changes;
import dev.punctual.explain.ReplayPage;
import dev.punctual.explain.Run;
import dev.punctual.input.BadInputException;
import dev.punctual.replay.ReplayResult;
import dev.punctual.replay.Scenario;
import dev.punctual.spark.eventlog.EventLog;
import dev.punctual.spark.eventlog.LogRun;
import dev.punctual.spark.eventlog.LogScenario;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The page of {@code replay}, and its comparison with a baseline. */
final class Explanation {
  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Write a page with timelines, DAGs and where each query's time went.")
  @Nullable Path html;

  @Option(
      names = "--baseline",
      paramLabel = "LOGS",
      description =
          "Rank by cause what changed since an earlier run: this log, or the last run in this folder that was on time.")
  @Nullable String baseline;

  private @Nullable OutputFile page;
  private @Nullable EventLog log;
  private int logsRead;
  private Optional<ChangeReport> changes = Optional.empty();

  boolean isWanted() {
    return html != null || baseline != null;
  }

  /** Checks the page's path before any long work. */
  void prepare(List<Path> inputs) throws IOException {
    Stream<Path> all = Stream.concat(inputs.stream(), Stream.ofNullable(baseline).map(Path::of));
    page = html == null ? null : new OutputFile(html, all.toList());
  }

  /** Is told of each log that is replayed. Several have no one recorded timeline. */
  void read(EventLog replayed) {
    log = isWanted() && ++logsRead == 1 ? replayed : null;
  }

  /** Compares and writes the page. {@code timed} gives a scenario the command's deadlines. */
  void explain(ReplayResult result, UnaryOperator<Scenario> timed) {
    Optional<Run> recorded = Optional.ofNullable(log).map(one -> LogRun.of(one, result.scenario()));
    if (baseline != null) {
      if (log == null) {
        throw new BadInputException(
            "--baseline compares recorded runs, so SOURCE must be the event log of one application");
      }
      var baselines =
          new Baselines(
              baseline,
              one -> LogRun.of(one, timed.apply(LogScenario.of(one, LogScenario.Arrivals.FIXED))));
      Changes found = Changes.between(baselines.choose(log.application()), recorded.orElseThrow());
      changes = Optional.of(new ChangeReport(found, baselines.notes()));
    }
    if (page != null) {
      String text = ReplayPage.html(result, recorded, changes);
      page.write(out -> out.write(text));
    }
  }

  void writeText(Appendable out) throws IOException {
    if (changes.isPresent()) {
      changes.get().writeText(out);
    }
  }

  void writeJson(JsonGenerator json) throws IOException {
    if (changes.isPresent()) {
      changes.get().writeJson(json);
    }
  }
}
