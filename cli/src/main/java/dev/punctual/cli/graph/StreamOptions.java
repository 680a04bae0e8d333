package dev.punctual.cli.graph;

import dev.punctual.cli.common.FleetOptions;
import dev.punctual.cli.common.SlackOption;
import dev.punctual.cli.common.Sources;
import dev.punctual.cli.common.Terminal;
import dev.punctual.replay.JobStream;
import dev.punctual.replay.Scenario;
import dev.punctual.simulate.Job;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options with which {@code generate} writes a stream of jobs, and not a graph. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class StreamOptions {
  @Option(
      names = "--from",
      paramLabel = "SOURCE",
      description = "Write a stream of jobs for replay, drawn from anything that replay reads.")
  @Nullable String source;

  @Option(names = "--jobs", paramLabel = "N", description = "The stream's length. Default: 100.")
  int jobs = 100;

  @Option(
      names = "--load",
      paramLabel = "SHARE",
      description = "The work that arrives, as a share of what the cluster can do. Default: 0.8.")
  double load = 0.8;

  @Mixin SlackOption slack;
  @Mixin FleetOptions fleets;
  @Mixin Sources sources;

  List<Job> draw(String path, long seed, Terminal terminal) {
    JobStream stream = slack.stream(jobs, load);
    Scenario samples = sources.together(path, terminal);
    return stream.draw(samples.jobs(), fleets.fleetFor(samples), seed);
  }
}
