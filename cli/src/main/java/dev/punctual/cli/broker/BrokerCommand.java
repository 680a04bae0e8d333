package dev.punctual.cli.broker;

import dev.punctual.broker.BrokerReplay;
import dev.punctual.broker.ClustersFile;
import dev.punctual.broker.Organisation;
import dev.punctual.cli.common.Sources;
import dev.punctual.cli.common.Terminal;
import dev.punctual.replay.Scenario;
import dev.punctual.replay.Schedulings;
import dev.punctual.report.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "broker",
    description = "Replays jobs over several clusters, under each organisation of brokers.",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class BrokerCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "SOURCE",
      description = "A workload, or anything else that replay reads.")
  String source;

  @Option(names = "--clusters", paramLabel = "FILE", required = true, description = "As JSON.")
  Path clusters;

  @Option(
      names = "--organisation",
      split = ",",
      paramLabel = "O",
      description = "Some of ${COMPLETION-CANDIDATES}. Default: all.")
  List<Organisation> organisations = List.of(Organisation.values());

  @Option(names = "--policy", paramLabel = "P", description = "Each cluster's. Default: edf.")
  String policy = "edf";

  @Mixin TermsOptions terms;

  @Option(names = "--seed", paramLabel = "N", description = "Decides where jobs are submitted.")
  long seed = 1;

  @Option(names = "--csv", description = "Print CSV.")
  boolean csv;

  @Mixin Sources sources;

  @Override
  public Integer call() throws IOException {
    var replay =
        new BrokerReplay(
            ClustersFile.read(clusters),
            terms.toTerms(),
            () -> Schedulings.create(policy),
            terms.margin(),
            seed);
    var terminal = Terminal.of(spec);
    Scenario scenario = sources.together(source, terminal);
    if (scenario.jobs().stream().noneMatch(job -> Double.isFinite(job.dueIfArriving(0)))) {
      terminal.note("No job has a deadline. generate --from makes a stream in which each has one.");
    }
    List<Optional<Organisation>> rows = new ArrayList<>(List.of(Optional.empty()));
    organisations.forEach(organisation -> rows.add(Optional.of(organisation)));
    Table table =
        BrokerReplay.toTable(
            rows.parallelStream().map(row -> replay.run(scenario.jobs(), row)).toList());
    terminal.print(table, csv);
    return 0;
  }
}
