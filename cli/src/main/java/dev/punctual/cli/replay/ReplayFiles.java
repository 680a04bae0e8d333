package dev.punctual.cli.replay;

import dev.punctual.cli.common.OutputFile;
import dev.punctual.format.GraphWriter;
import dev.punctual.input.BadInputException;
import dev.punctual.input.NamePattern;
import dev.punctual.replay.JobGraph;
import dev.punctual.replay.Replay;
import dev.punctual.report.Table;
import dev.punctual.simulate.Job;
import dev.punctual.simulate.Launch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The files that {@code replay} can write beside its report. */
final class ReplayFiles {
  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "Write every launch of one policy as CSV.")
  @Nullable Path trace;

  @Option(
      names = "--dag",
      paramLabel = "FILE",
      description =
          "Write one query's DAG: as DOT if the name ends in .dot, or else as a graph for plan.")
  @Nullable Path dag;

  @Option(
      names = "--query",
      paramLabel = "NAME",
      description = "The query for --dag, by id or name. Default: the one with the most work.")
  String query = "*";

  private @Nullable OutputFile traceFile;
  private @Nullable OutputFile dagFile;

  /** Checks the paths before any long work. */
  void prepare(List<Path> inputs) throws IOException {
    traceFile = trace == null ? null : new OutputFile(trace, inputs);
    dagFile = dag == null ? null : new OutputFile(dag, inputs);
  }

  boolean areWanted() {
    return trace != null || dag != null;
  }

  /** Runs a policy, and streams its trace to the file if one is wanted. */
  Replay.Outcome run(Replay replay, String policy) {
    if (traceFile == null) {
      return replay.run(policy);
    }
    List<Replay.Outcome> outcome = new ArrayList<>();
    traceFile.write(
        csv -> {
          csv.write("job,stage,task,executor,start,finish\n");
          try {
            outcome.add(replay.run(policy, launch -> writeRow(csv, launch)));
          } catch (UncheckedIOException e) {
            throw e.getCause();
          }
        });
    return outcome.get(0);
  }

  void writeDag(Replay replay) {
    if (dagFile == null) {
      return;
    }
    Job job =
        replay.scenario().jobs().stream()
            .filter(one -> one.isCalled(new NamePattern(query)))
            .filter(one -> one.work() > 0)
            .max(Comparator.comparingDouble(Job::work))
            .orElseThrow(
                () ->
                    new BadInputException(
                        "No query with tasks is called '%s'; --json lists their ids and names"
                            .formatted(query)));
    if (String.valueOf(dag).toLowerCase(Locale.ROOT).matches("(?s).*\\.(dot|gv)(\\.gz)?")) {
      dagFile.write(out -> JobGraph.writeDot(job, out));
    } else {
      dagFile.write(out -> GraphWriter.write(JobGraph.of(job, replay.fleet()), out));
    }
  }

  private static void writeRow(Writer csv, Launch at) {
    try {
      Table.writeCsvRow(
          csv, List.of(at.job(), at.stage(), at.task(), at.executor(), at.start(), at.finish()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
