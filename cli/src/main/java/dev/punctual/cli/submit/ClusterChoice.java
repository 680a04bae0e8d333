package dev.punctual.cli.submit;

import dev.punctual.broker.Broker;
import dev.punctual.broker.ClustersFile;
import dev.punctual.broker.Decision;
import dev.punctual.broker.DedicatedCluster;
import dev.punctual.broker.Dimension;
import dev.punctual.broker.Member;
import dev.punctual.broker.Organisation;
import dev.punctual.broker.Terms;
import dev.punctual.cli.Main;
import dev.punctual.cli.broker.TermsOptions;
import dev.punctual.cli.common.PastRuns;
import dev.punctual.cli.common.Terminal;
import dev.punctual.input.BadInputException;
import dev.punctual.report.Text;
import dev.punctual.size.PastRun;
import dev.punctual.spark.config.DeadlineSpec;
import dev.punctual.spark.config.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The part of {@code submit} that has a broker choose the master. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ClusterChoice {
  /** The arguments for spark-submit, unless there is an exit code to stop with. */
  record Route(List<String> arguments, OptionalInt exitCode) {}

  /** The options of spark-submit that stand for settings, and outrank them. */
  private static final Map<String, String> SHORTHANDS =
      Map.of(
          "--name", "spark.app.name",
          "--executor-cores", "spark.executor.cores",
          "--executor-memory", "spark.executor.memory",
          "--total-executor-cores", "spark.cores.max");

  @Option(
      names = "--clusters",
      paramLabel = "FILE",
      description = "Choose the master among the clusters in this file, from past runs.")
  @Nullable Path file;

  @Option(
      names = "--history",
      paramLabel = "LOGS",
      description = "The event logs of past runs. Default: spark.eventLog.dir.")
  @Nullable String history;

  @Option(
      names = "--application",
      paramLabel = "NAME",
      description = "Its name in those logs; * stands for anything. Default: Spark's --name.")
  @Nullable String application;

  @Mixin TermsOptions terms;

  @Option(
      names = "--organisation",
      paramLabel = "O",
      description = "${COMPLETION-CANDIDATES}. The last two ask nearest --home first.")
  Organisation organisation = Organisation.CENTRAL;

  @Option(names = "--home", paramLabel = "CLUSTER", description = "Default: the file's first.")
  @Nullable String home;

  @Option(names = "--dry-run", description = "Print the offers and the choice, and submit nothing.")
  boolean dryRun;

  /** Returns the arguments as they are without {@code --clusters}, and else with a master. */
  Route route(List<String> given, Path defaults, @Nullable String deadline, Terminal terminal)
      throws IOException {
    var line = new SubmitArguments(given, defaults);
    checkCombination(line);
    if (file == null) {
      return new Route(given, OptionalInt.empty());
    }
    List<Member> members = ClustersFile.read(file);
    Terms wanted = terms.toTerms();
    Member.checkPrices(members, wanted);
    List<DedicatedCluster> clusters =
        members.stream().map(member -> cluster(member, given, defaults)).toList();
    Map<String, String> conf = settings(line);
    List<DedicatedCluster.Run> runs = pastRuns(conf, members, terminal);
    Decision decision =
        new Broker<>(clusters, organisation)
            .decide(
                runs,
                withDeadline(wanted, deadline, conf),
                home == null ? members.get(0).name() : home);
    PrintWriter out = dryRun ? terminal.out() : terminal.err();
    out.println("Offers, simulated from " + Text.count(runs.size(), "past run") + ":");
    decision.toTable().writeText(out);
    out.flush();
    if (decision.chosen().isEmpty()) {
      terminal.complain(decision.reason());
      terminal.note("Nothing was submitted.");
      return new Route(given, OptionalInt.of(Main.LIMIT_BROKEN));
    }
    String name = decision.chosen().get().cluster();
    Member chosen = members.stream().filter(one -> one.name().equals(name)).findAny().orElseThrow();
    out.println(
        Text.printable(
            "Chose %s (%s): %s.".formatted(name, chosen.access().master(), decision.reason())));
    out.flush();
    return new Route(onto(chosen, given), dryRun ? OptionalInt.of(0) : OptionalInt.empty());
  }

  private void checkCombination(SubmitArguments line) {
    for (String option : List.of("--clusters", "--budget", "--limit", "--weight", "--dry-run")) {
      if (line.option(option).isPresent()) {
        throw new BadInputException("Put " + option + " before the options for spark-submit");
      }
    }
    boolean chooses =
        terms.anyGiven()
            || history != null
            || application != null
            || home != null
            || dryRun
            || organisation != Organisation.CENTRAL;
    if (file == null && chooses) {
      throw new BadInputException("The options for choosing a cluster need --clusters FILE");
    }
    if (file != null && line.option("--master").isPresent()) {
      throw new BadInputException("--clusters chooses the master; leave out --master");
    }
  }

  /** The user's own settings come later, so they outrank the cluster's. */
  private static List<String> onto(Member member, List<String> given) {
    List<String> all = new ArrayList<>(List.of("--master", member.access().master()));
    member
        .access()
        .conf()
        .forEach((key, value) -> all.addAll(List.of("--conf", key + "=" + value)));
    all.addAll(given);
    return all;
  }

  private static Map<String, String> settings(SubmitArguments line) {
    Map<String, String> conf = new HashMap<>(line.conf());
    SHORTHANDS.forEach((option, key) -> line.option(option).ifPresent(text -> conf.put(key, text)));
    return conf;
  }

  private DedicatedCluster cluster(Member member, List<String> given, Path defaults) {
    if (member.access().master().isEmpty()) {
      throw new BadInputException(
          "%s: cluster '%s' has no 'master'; give one such as spark://host:7077 or yarn"
              .formatted(file, member.name()));
    }
    var demand = ExecutorDemand.of(settings(new SubmitArguments(onto(member, given), defaults)));
    return new DedicatedCluster(
        member,
        () ->
            member.access().ui().isPresent()
                ? demand.on(StandaloneMaster.workers(member.access().ui().get()))
                : demand.on(member.fleet().orElseThrow()),
        terms.margin());
  }

  private List<DedicatedCluster.Run> pastRuns(
      Map<String, String> conf, List<Member> members, Terminal terminal) {
    String folder = history == null ? conf.get("spark.eventLog.dir") : history;
    if (folder == null) {
      throw new BadInputException(
          "--clusters goes by the event logs of past runs; give --history LOGS, or set spark.eventLog.dir");
    }
    PastRuns past =
        RecentRuns.read(folder, application == null ? conf.get("spark.app.name") : application);
    past.notes().forEach(terminal::note);
    return past.runs().stream()
        .map(
            run ->
                new DedicatedCluster.Run(
                    run.scenario().workload(),
                    run.scenario().recording().orElseThrow().fleet(),
                    speedOf(run, members)))
        .toList();
  }

  /** A run on a master that the file does not list counts as one at speed 1. */
  private static double speedOf(PastRun run, List<Member> members) {
    return members.stream()
        .filter(member -> member.access().master().equals(run.settings().get("spark.master")))
        .mapToDouble(Member::speed)
        .max()
        .orElse(1);
  }

  private static Terms withDeadline(Terms terms, @Nullable String given, Map<String, String> conf) {
    Optional<DeadlineSpec> deadline =
        DeadlineSpec.parseSetting(
            given == null ? conf.getOrDefault(Settings.APPLICATION_DEADLINE, "") : given);
    Instant now = Instant.now();
    return deadline
        .map(due -> Duration.between(now, due.dueFor(now)).toMillis() / 1000.0)
        .map(seconds -> terms.within(Dimension.TIME, seconds))
        .orElse(terms);
  }
}
