package dev.punctual.cli.common;

import dev.punctual.format.ClusterFile;
import dev.punctual.format.Limits;
import dev.punctual.input.BadInputException;
import dev.punctual.replay.Recording;
import dev.punctual.replay.Scenario;
import dev.punctual.simulate.Fleet;
import dev.punctual.simulate.Machine;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which executors to simulate. */
public final class FleetOptions {
  @Option(
      names = "--cluster",
      paramLabel = "FILE",
      description = "The executors, as JSON. Default: those of the log.")
  public @Nullable Path cluster;

  @Option(
      names = "--executors",
      paramLabel = "N",
      description = "This many executors, of the same kinds in the same shares.")
  @Nullable Integer executors;

  @Option(
      names = "--cores",
      paramLabel = "N",
      description = "The tasks that each executor runs at once.")
  @Nullable Integer cores;

  @Option(
      names = "--price",
      paramLabel = "AMOUNT",
      description = "The price of one executor for an hour.")
  @Nullable Double price;

  public Fleet fleetFor(Scenario scenario) {
    Fleet fleet = base(scenario);
    if (executors != null) {
      fleet = fleet.resized(checked("--executors", executors));
    }
    if (cores != null) {
      fleet = fleet.withSlotsEach(checked("--cores", cores));
    }
    if (price != null && !(price >= 0 && price <= Limits.AMOUNT)) {
      throw new BadInputException("--price is " + price + "; give a number of 0 or more");
    }
    return price == null ? fleet : fleet.priced(price);
  }

  public static int checked(String option, int count) {
    return Numbers.within(option, count, 1, Limits.PROCESSORS);
  }

  private Fleet base(Scenario scenario) {
    if (cluster != null) {
      return ClusterFile.readFleet(cluster);
    }
    Optional<Fleet> recorded = scenario.recording().map(Recording::fleet);
    if (recorded.isEmpty() && executors == null && cores == null) {
      throw new BadInputException(
          scenario.id()
              + " does not say what it ran on; give --cluster FILE, or --executors N and --cores N");
    }
    return recorded.orElse(new Fleet(List.of(new Machine("executor-0", 1, 1)), 0));
  }
}
