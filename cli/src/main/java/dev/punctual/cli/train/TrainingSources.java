package dev.punctual.cli.train;

import dev.punctual.cli.common.FleetOptions;
import dev.punctual.cli.common.SlackOption;
import dev.punctual.cli.common.Sources;
import dev.punctual.cli.common.Terminal;
import dev.punctual.input.BadInputException;
import dev.punctual.learn.train.Curriculum;
import dev.punctual.learn.train.GeneratedWorkloads;
import dev.punctual.learn.train.SampledWorkloads;
import dev.punctual.replay.JobStream;
import dev.punctual.replay.Scenario;
import dev.punctual.simulate.Job;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The options that say what {@code train} learns from. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class TrainingSources {
  private static final int MOST_JOBS = 1000;
  private static final double LEAST_LOAD = 0.01;
  private static final int MOST_LOAD = 100;

  @Spec CommandSpec own;

  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Parameters(
      paramLabel = "SOURCE",
      description =
          "Anything that replay reads. Streams are drawn from its jobs. Default: generated workloads of many kinds, loads and clusters.")
  List<String> paths = new ArrayList<>();

  @Option(names = "--jobs", paramLabel = "N", description = "A stream's length. Default: 30.")
  int jobs = 30;

  @Option(
      names = "--load",
      paramLabel = "SHARE",
      description = "Streams have from 2/3 to 4/3 of this load. Default: 0.9.")
  double load = 0.9;

  @Mixin SlackOption slack;
  @Mixin FleetOptions fleets;
  @Mixin Sources sources;

  List<Path> files() {
    return Stream.concat(paths.stream().map(Path::of), Stream.ofNullable(fleets.cluster)).toList();
  }

  /** Without {@code --cluster}, streams run on the executors of the log with the most queries. */
  Curriculum curriculum(Terminal terminal) {
    if (paths.isEmpty()) {
      refuseOptions();
      return new GeneratedWorkloads();
    }
    if (jobs > MOST_JOBS) {
      throw new BadInputException("--jobs is %d; give up to %d".formatted(jobs, MOST_JOBS));
    }
    if (!(load >= LEAST_LOAD && load <= MOST_LOAD)) {
      throw new BadInputException(
          "--load is %s; give one from %s to %s, where 1 keeps every slot busy"
              .formatted(load, LEAST_LOAD, MOST_LOAD));
    }
    JobStream stream = slack.stream(jobs, load);
    List<Scenario> scenarios =
        paths.stream().flatMap(path -> read(path, terminal).stream()).toList();
    List<Job> samples = scenarios.stream().flatMap(one -> one.jobs().stream()).toList();
    Scenario largest =
        Collections.max(scenarios, Comparator.comparingInt(one -> one.jobs().size()));
    return SampledWorkloads.of(samples, fleets.fleetFor(largest), stream);
  }

  /** A damaged log is reported, and stops the command only if there is no other at its path. */
  private List<Scenario> read(String path, Terminal terminal) {
    List<Scenario> scenarios = new ArrayList<>();
    List<Supplier<Scenario>> found = sources.open(path);
    for (int i = 0; i < found.size(); i++) {
      try {
        scenarios.add(found.get(i).get());
      } catch (BadInputException e) {
        if (scenarios.isEmpty() && i == found.size() - 1) {
          throw e;
        }
        terminal.note("Left out " + e.getMessage());
      }
    }
    scenarios.forEach(one -> one.notes().forEach(terminal::note));
    return scenarios;
  }

  private void refuseOptions() {
    for (OptionSpec option : own.options()) {
      if (!option.inherited()
          && command.commandLine().getParseResult().hasMatchedOption(option.longestName())) {
        throw new BadInputException(
            option.longestName() + " needs a SOURCE, since generated workloads choose their own");
      }
    }
  }
}
