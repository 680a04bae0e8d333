package dev.punctual.cli.graph;

import dev.punctual.cli.common.Numbers;
import dev.punctual.format.ClusterFile;
import dev.punctual.format.GraphFile;
import dev.punctual.format.GraphFormat;
import dev.punctual.format.Limits;
import dev.punctual.input.BadInputException;
import dev.punctual.model.Cluster;
import dev.punctual.model.TaskGraph;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How graph files are read, and the cluster that they run on. */
final class GraphOptions {
  @Option(
      names = {"-p", "--processors"},
      paramLabel = "N",
      description = "Use N equal processors of speed 1.")
  @Nullable Integer processors;

  @Option(names = "--cluster", paramLabel = "FILE", description = "Use the cluster in this file.")
  @Nullable Path clusterFile;

  @Option(
      names = "--bandwidth",
      paramLabel = "BYTES",
      description = "Bytes a second between hosts. Without one, bytes move in no time.")
  @Nullable Double bandwidth;

  @Option(
      names = "--format",
      paramLabel = "F",
      description = "One of ${COMPLETION-CANDIDATES}. By default the file's name tells.")
  @Nullable GraphFormat format;

  @Option(names = "--edges", paramLabel = "FILE", description = "Add the edges of this CSV file.")
  @Nullable Path edges;

  private @Nullable Cluster chosen;

  static String name(Path path) {
    return path.toString().equals("-") ? "standard input" : path.toString();
  }

  /** Reads a file, or standard input for {@code -}. */
  TaskGraph read(Path path) {
    return readOn(path, cluster());
  }

  /** Reads a file that gives work and no processors, for an experiment that brings its own. */
  TaskGraph readShape(Path path) {
    return readOn(path, Cluster.uniform(1));
  }

  private TaskGraph readOn(Path path, @Nullable Cluster cluster) {
    GraphFile file =
        path.toString().equals("-")
            ? GraphFile.read(name(path), System.in, format == null ? GraphFormat.JSON : format)
            : GraphFile.read(path, format == null ? GraphFormat.of(path) : format);
    if (edges != null) {
      file.addEdges(edges);
    }
    cluster = cluster == null ? file.cluster() : cluster;
    return file.on(bandwidth == null ? cluster : cluster.withNetwork(bandwidth, cluster.latency()));
  }

  /** Reads a file and checks its graph. A complaint of the check is given the files' names. */
  TaskGraph read(Path path, Consumer<TaskGraph> check) {
    TaskGraph graph = read(path);
    try {
      check.accept(graph);
    } catch (BadInputException e) {
      String on = processors == null ? "" : " on --processors " + processors;
      throw new BadInputException(
          name(path) + (clusterFile == null ? on : " on " + clusterFile) + ": " + e.getMessage(),
          e);
    }
    return graph;
  }

  /** Tells whether an option was given that has no meaning for generated graphs. */
  boolean needsFiles() {
    return clusterFile != null || bandwidth != null || format != null || edges != null;
  }

  /** Returns every file that is read along with these graphs. */
  List<Path> inputs(List<Path> graphs) {
    return Stream.concat(graphs.stream(), Stream.of(clusterFile, edges).filter(Objects::nonNull))
        .toList();
  }

  private @Nullable Cluster cluster() {
    if (processors != null && clusterFile != null) {
      throw new BadInputException("--processors and --cluster exclude each other; give one");
    }
    if (chosen == null && clusterFile != null) {
      chosen = ClusterFile.read(clusterFile).toCluster();
    } else if (chosen == null && processors != null) {
      chosen = Cluster.uniform(Numbers.within("--processors", processors, 1, Limits.PROCESSORS));
    }
    return chosen;
  }
}
