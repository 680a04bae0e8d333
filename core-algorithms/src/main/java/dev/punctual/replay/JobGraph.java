package dev.punctual.replay;

import dev.punctual.format.Limits;
import dev.punctual.input.BadInputException;
import dev.punctual.model.Cluster;
import dev.punctual.model.NamedGraphBuilder;
import dev.punctual.model.Processor;
import dev.punctual.model.TaskGraph;
import dev.punctual.report.Text;
import dev.punctual.simulate.Fleet;
import dev.punctual.simulate.Job;
import dev.punctual.simulate.Machine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A job's DAG, to plan or to draw. */
public final class JobGraph {
  private JobGraph() {}

  /**
   * Its tasks at their true times, on the slots of a fleet at its peak. Each stage lies between two
   * joins, the first of which lasts for the driver's gap.
   */
  public static TaskGraph of(Job job, Fleet fleet) {
    if (fleet.slots() > Limits.PROCESSORS) {
      throw new BadInputException(
          "A graph has at most %d processors, and there are %d slots; give fewer --executors"
              .formatted(Limits.PROCESSORS, fleet.slots()));
    }
    var graph = new NamedGraphBuilder();
    for (Job.Stage stage : job.stages()) {
      String open = stage.id() + "/open";
      String done = stage.id() + "/done";
      graph.join(open, stage.driverGap()).join(done, 0).edge(open, done, 0);
      for (int parent : stage.parents()) {
        graph.edge(job.stages().get(parent).id() + "/done", open, 0);
      }
      for (int task = 0; task < stage.actual().tasks(); task++) {
        String id = stage.id() + "/" + task;
        graph.task(id, stage.actual().seconds(task)).edge(open, id, 0).edge(id, done, 0);
      }
    }
    List<Processor> slots = new ArrayList<>();
    for (Machine machine : fleet.atPeak()) {
      for (int slot = 0; slot < machine.slots(); slot++) {
        slots.add(
            Processor.of(machine.id() + "/" + slot)
                .withHost(machine.id())
                .withSpeed(machine.speed()));
      }
    }
    return graph.build(Cluster.of(slots));
  }

  /** Writes its stages for Graphviz. */
  public static void writeDot(Job job, Appendable out) throws IOException {
    out.append(
        "digraph %s {\n  label=%s;\n  node [shape=box];\n"
            .formatted(quoted(job.id()), quoted(job.name())));
    for (Job.Stage stage : job.stages()) {
      String label =
          "stage %s: %s, %s s of work"
              .formatted(
                  stage.id(),
                  Text.count(stage.actual().tasks(), "task"),
                  Text.number(stage.actual().total()));
      out.append("  %s [label=%s];\n".formatted(quoted(stage.id()), quoted(label)));
      for (int parent : stage.parents()) {
        out.append(
            "  %s -> %s;\n".formatted(quoted(job.stages().get(parent).id()), quoted(stage.id())));
      }
    }
    out.append("}\n");
  }

  private static String quoted(String text) {
    return '"' + Text.printable(text).replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
