package dev.punctual.benchmarks.speed;

import dev.punctual.format.GraphWriter;
import dev.punctual.format.WorkloadWriter;
import dev.punctual.generate.Family;
import dev.punctual.generate.Parameter;
import dev.punctual.generate.PowerSetting;
import dev.punctual.generate.Recipe;
import dev.punctual.learn.train.GeneratedWorkloads;
import dev.punctual.model.TaskGraph;
import dev.punctual.replay.JobStream;
import dev.punctual.simulate.Fleet;
import dev.punctual.simulate.Job;
import dev.punctual.simulate.Machine;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The inputs of one scale, drawn from a seed. A file is written when it is first asked for. */
final class Inputs {
  static final int PROCESSORS = 16;
  static final Fleet FLEET = new Fleet(List.of(new Machine("executor", 4, 1)), 0).resized(12);

  private static final int KINDS_OF_WORKLOAD = 20;

  final Scale scale;
  final TaskGraph graph;
  final List<Job> jobs;

  private final Path folder;
  private final List<Job> queries;

  Inputs(Scale scale, long seed, Path folder) throws IOException {
    this.scale = scale;
    this.folder = Files.createDirectories(folder);
    graph =
        Recipe.of(Family.LAYERED)
            .with(Parameter.TASKS, scale.tasks)
            .with(Parameter.PROCESSORS, PROCESSORS)
            .generate(seed);
    var random = new Random(seed);
    List<Job> samples =
        Stream.generate(
                () -> new GeneratedWorkloads().episode(random.nextLong(), random.nextLong()))
            .limit(KINDS_OF_WORKLOAD)
            .flatMap(episode -> episode.jobs().stream())
            .toList();
    jobs = new JobStream(scale.jobs, 0.8, 1.5, 6).draw(samples, FLEET, seed);
    queries = new JobStream(scale.queries, 0.8, 1.5, 6).draw(samples, FLEET, seed);
  }

  /** Returns a place for what a command writes. */
  Path output(String name) {
    return folder.resolve(name);
  }

  Path file(String name) throws IOException {
    Path file = folder.resolve(name);
    if (Files.notExists(file)) {
      try (Writer out = Files.newBufferedWriter(file)) {
        write(name, out);
      }
    }
    return file;
  }

  private void write(String name, Writer out) throws IOException {
    switch (name) {
      case "graph.json" -> GraphWriter.write(graph, out);
      case "power.json" ->
          GraphWriter.write(new PowerSetting(1.5, 2.5).recast(graph, PROCESSORS), out);
      case "graph.dot" -> writeDot(out);
      case "graph.csv" -> writeCsv(out);
      case "graph.dax" -> writeDax(out);
      case "workload.json" -> WorkloadWriter.write(jobs, out);
      case "queries.json" -> WorkloadWriter.write(queries, out);
      case "trace.csv" -> writeTrace(out);
      case "app.log" -> new EventLogWriter(out).write(queries, FLEET);
      default -> throw new IllegalArgumentException("There is no input called " + name);
    }
  }

  private void writeDot(Writer out) throws IOException {
    out.write("digraph {\n");
    for (int task = 0; task < graph.size(); task++) {
      out.write(task + " [times=\"" + times(task) + "\"];\n");
    }
    for (int e = 0; e < graph.edgeCount(); e++) {
      out.write(graph.from(e) + " -> " + graph.to(e) + " [time=" + graph.edgeTime(e) + "];\n");
    }
    out.write("}\n");
  }

  private void writeCsv(Writer out) throws IOException {
    out.write(
        IntStream.range(0, PROCESSORS)
            .mapToObj(p -> ",p" + p)
            .collect(Collectors.joining("", "task", "\n")));
    for (int task = 0; task < graph.size(); task++) {
      out.write(task + "," + times(task) + "\n");
    }
    out.write("from,to,time\n");
    for (int e = 0; e < graph.edgeCount(); e++) {
      out.write(graph.from(e) + "," + graph.to(e) + "," + graph.edgeTime(e) + "\n");
    }
  }

  private void writeDax(Writer out) throws IOException {
    out.write("<adag>\n");
    for (int task = 0; task < graph.size(); task++) {
      var uses = new StringBuilder("<uses file='f" + task + "' link='output' size='1000'/>");
      var parents = new StringBuilder();
      for (int e = graph.firstIn(task); e < graph.endIn(task); e++) {
        uses.append("<uses file='f" + graph.from(e) + "' link='input'/>");
        parents.append("<parent ref='" + graph.from(e) + "'/>");
      }
      out.write(
          "<job id='" + task + "' runtime='" + graph.time(task, 0) + "'>" + uses + "</job>\n");
      out.write("<child ref='" + task + "'>" + parents + "</child>\n");
    }
    out.write("</adag>\n");
  }

  /** Alibaba's times are whole seconds, so a second of the workload becomes a hundred. */
  private void writeTrace(Writer out) throws IOException {
    for (Job job : jobs) {
      long start = 1 + Math.round(100 * job.arrival());
      long[] ends = new long[job.stages().size()];
      for (int i = 0; i < ends.length; i++) {
        Job.Stage stage = job.stages().get(i);
        long ready = stage.parents().stream().mapToLong(p -> ends[p]).max().orElse(start);
        ends[i] = ready + Math.round(100 * stage.actual().mean());
        String parents = stage.parents().stream().map(p -> "_" + p).collect(Collectors.joining());
        out.write(
            "M%d%s,%d,%s,1,Terminated,%d,%d,100,0.3\n"
                .formatted(i, parents, stage.actual().tasks(), job.id(), start, ends[i]));
      }
    }
  }

  private String times(int task) {
    return IntStream.range(0, PROCESSORS)
        .mapToObj(p -> Long.toString(Math.round(graph.time(task, p))))
        .collect(Collectors.joining(","));
  }
}
