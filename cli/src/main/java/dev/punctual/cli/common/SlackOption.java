package dev.punctual.cli.common;

import dev.punctual.input.BadInputException;
import dev.punctual.replay.JobStream;
import java.util.List;
import picocli.CommandLine.Option;

/** The deadlines of a stream of jobs. */
public final class SlackOption {
  @Option(
      names = "--slack",
      paramLabel = "LEAST,MOST",
      split = ",",
      hideParamSyntax = true,
      description = "Deadlines, as multiples of each job's time alone. Default: 1.5,6.")
  List<Double> slack = List.of(1.5, 6.0);

  public JobStream stream(int jobs, double load) {
    if (slack.isEmpty() || slack.size() > 2) {
      throw new BadInputException("--slack takes one multiple or two, such as 1.5,6");
    }
    return new JobStream(jobs, load, slack.get(0), slack.get(slack.size() - 1));
  }
}
