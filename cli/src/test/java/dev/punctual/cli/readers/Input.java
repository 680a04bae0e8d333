package dev.punctual.cli.readers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.punctual.broker.BrokerReplay;
import dev.punctual.broker.ClustersFile;
import dev.punctual.broker.Organisation;
import dev.punctual.broker.Terms;
import dev.punctual.estimate.TaskCosts;
import dev.punctual.format.AlibabaTrace;
import dev.punctual.format.ClusterFile;
import dev.punctual.format.GraphFile;
import dev.punctual.format.GraphFormat;
import dev.punctual.format.WorkloadFile;
import dev.punctual.input.BadInputException;
import dev.punctual.jobs.bench.SqlFolder;
import dev.punctual.learn.ModelFile;
import dev.punctual.model.Cluster;
import dev.punctual.model.TaskGraph;
import dev.punctual.model.Validator;
import dev.punctual.plan.Plan;
import dev.punctual.plan.Planners;
import dev.punctual.replay.Replay;
import dev.punctual.replay.ReplayResult;
import dev.punctual.replay.ReplaySummary;
import dev.punctual.replay.Scenario;
import dev.punctual.report.PlanReport;
import dev.punctual.simulate.Fleet;
import dev.punctual.simulate.Job;
import dev.punctual.simulate.Machine;
import dev.punctual.simulate.Scheduling;
import dev.punctual.spark.config.DeadlineSpec;
import dev.punctual.spark.eventlog.LogRun;
import dev.punctual.spark.eventlog.LogScenario;
import dev.punctual.spark.eventlog.LogSource;
import dev.punctual.spark.history.HistoryFormat;
import dev.punctual.spark.rules.Rules;
import dev.punctual.spark.status.StatusFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Every kind of input, with a good sample and the way in which the product reads and uses it. */
enum Input {
  GRAPH("graph.json"),
  WFFORMAT("wfformat.json"),
  DOT("graph.dot"),
  STG("graph.stg"),
  DAX("graph.dax"),
  MATRIX("matrix.csv"),
  EDGES("edges.csv"),
  CLUSTER("cluster.json"),
  CLUSTERS("clusters.json"),
  WORKLOAD("workload.json"),
  TRACE("batch_task.csv"),
  EVENT_LOG("events.jsonl"),
  RULES("rules.conf"),
  HISTORY("history.json"),
  STATUS("status.json"),
  MODEL("/dev/punctual/learn/mgs.model"),
  SQL("query.sql"),
  DURATION("duration.txt"),
  INSTANT("instant.txt");

  private static final Fleet TWO_SLOTS = new Fleet(List.of(new Machine("e", 2, 1)), 0);
  private static final TaskCosts TASKS = TaskCosts.uniform(3, 2, TaskCosts.EXPERIENCE);
  private static final List<Job> JOBS =
      List.of(new Job("j", 0, 60, List.of(new Job.Stage("s", List.of(), 0, TASKS, TASKS))));

  /** Using an input with more tasks would take long, and show no more. */
  private static final int MOST_TASKS = 5000;

  private final String resource;

  Input(String resource) {
    this.resource = resource;
  }

  byte[] sample() throws IOException {
    try (InputStream in = Input.class.getResourceAsStream(resource)) {
      return in.readAllBytes();
    }
  }

  Path save(Path folder, byte[] content) throws IOException {
    return Files.write(folder.resolve(Path.of(resource).getFileName()), content);
  }

  /** Returns what comes of a file, in words, or throws {@link BadInputException}. */
  String use(Path file) throws IOException {
    return switch (this) {
      case GRAPH -> plan(GraphFile.read(file).graph());
      case WFFORMAT, DOT, STG, DAX, MATRIX -> plan(onTwo(GraphFile.read(file)));
      case EDGES ->
          plan(
              onTwo(
                  GraphFile.read(
                          file + "'s matrix",
                          new ByteArrayInputStream(MATRIX.sample()),
                          GraphFormat.CSV)
                      .addEdges(file)));
      case CLUSTER -> replay(Scenario.of("", JOBS, List.of()), ClusterFile.readFleet(file));
      case CLUSTERS ->
          new BrokerReplay(ClustersFile.read(file), Terms.NONE, () -> Scheduling.FIFO, 0.1, 1)
              .run(JOBS, Optional.of(Organisation.CENTRAL))
              .toString();
      case WORKLOAD -> replay(Scenario.of("", WorkloadFile.read(file), List.of()), TWO_SLOTS);
      case TRACE -> replay(Scenario.of("", AlibabaTrace.read(file).jobs(), List.of()), TWO_SLOTS);
      case EVENT_LOG -> explain(file);
      case RULES -> Rules.parse(text(file)).toString();
      case HISTORY -> history(file);
      case STATUS ->
          StatusFormat.read(text(file))
              .orElseThrow(() -> new BadInputException(file + " is no status"))
              .toString();
      case MODEL -> Integer.toString(ModelFile.read(file).model().hashCode());
      case SQL -> SqlFolder.read(file.getParent()).urgent().get(0).sql().replaceAll("\\s+", " ");
      case DURATION, INSTANT -> DeadlineSpec.parse(text(file)).toString();
    };
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }

  private static TaskGraph onTwo(GraphFile file) {
    return file.on(Cluster.uniform(2).withNetwork(100, 0));
  }

  private static String plan(TaskGraph graph) throws IOException {
    Plan plan = Planners.named("heft").plan(graph);
    Validator.require(plan.schedule());
    var report = new PlanReport("", "heft", plan, 0);
    var text = new StringWriter();
    report.writeTable(text);
    report.writeSummary(text);
    return text.toString();
  }

  private static String explain(Path file) throws IOException {
    var log = LogSource.find(file.toString()).get(0).read();
    Scenario scenario = LogScenario.of(log, LogScenario.Arrivals.CHAINED);
    LogRun.of(log, scenario);
    return replay(scenario, scenario.recording().orElseThrow().fleet());
  }

  private static String replay(Scenario scenario, Fleet fleet) throws IOException {
    long tasks =
        scenario.jobs().stream()
            .flatMap(job -> job.stages().stream())
            .mapToLong(stage -> stage.actual().tasks())
            .sum();
    if (tasks + fleet.machines().size() > MOST_TASKS) {
      return "large";
    }
    var replay = new Replay(scenario, fleet, 1);
    var outcomes = Stream.of("fifo", "punctual").map(replay::run).toList();
    var text = new StringBuilder();
    new ReplaySummary(ReplayResult.of(replay, outcomes, List.of())).writeText(text);
    return text.toString();
  }

  private static String history(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      var history = HistoryFormat.read(in);
      return history.shapes().stream().map(shape -> shape.runs().get(0).work()).toList()
          + " "
          + history.applications().all();
    } catch (JsonProcessingException e) {
      throw new BadInputException(file + ": " + e.getOriginalMessage(), e);
    }
  }
}
