package dev.punctual.cli.history;

import dev.punctual.cli.common.Sources;
import dev.punctual.cli.common.Terminal;
import dev.punctual.estimate.History;
import dev.punctual.input.BadInputException;
import dev.punctual.report.Text;
import dev.punctual.spark.eventlog.LogSource;
import dev.punctual.spark.history.HistoryFolder;
import dev.punctual.spark.history.LoggedRuns;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "history",
    description = "Fills a history folder from old event logs, so that a first run has estimates.",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class HistoryCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "LOGS",
      arity = "1..*",
      description = "Event logs, or folders or zips of them.")
  List<String> paths;

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      required = true,
      description = "What spark.punctual.history.dir will name. What is in it is kept.")
  String dir;

  @Mixin Sources sources;

  /** A damaged log is reported, and does not stop the others. */
  @Override
  public Integer call() {
    List<LogSource> logs = paths.stream().flatMap(path -> sources.logs(path).stream()).toList();
    var history = new History();
    long stages = 0;
    int read = 0;
    for (LogSource log : logs) {
      try {
        stages += LoggedRuns.record(log.read(), history);
        read++;
      } catch (BadInputException e) {
        Terminal.of(spec).complain(String.valueOf(e.getMessage()));
      }
    }
    if (read > 0) {
      save(history);
      spec.commandLine()
          .getOut()
          .println(
              Text.printable(
                  "Learned from %s in %s. %s now knows %s."
                      .formatted(
                          Text.count(stages, "stage"),
                          Text.count(read, "log"),
                          dir,
                          Text.count(history.shapes().size(), "stage shape"))));
    }
    return read == logs.size() ? 0 : CommandLine.ExitCode.USAGE;
  }

  private void save(History history) {
    try {
      HistoryFolder.withDefaultHadoop(dir, history, Terminal.of(spec)::complain).save();
    } catch (IOException | RuntimeException e) { // Hadoop throws either for a bad address.
      throw new BadInputException(dir + " cannot be written: " + e.getMessage(), e);
    }
  }
}
