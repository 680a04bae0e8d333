package dev.punctual.size;

import dev.punctual.input.Memory;
import dev.punctual.report.Text;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Warns where memory, which the simulator knows nothing of, may decide a run's time. */
final class Spill {
  static final String MEMORY = "spark.executor.memory";

  private static final String REMEDY = "Give executors more memory, or use more partitions.";

  private static final double MIB = 1 << 20;

  /** By default tasks share this much of the heap, less what Spark reserves. */
  private static final double MEMORY_FRACTION = 0.6;

  private static final double RESERVED_BYTES = 300 * MIB;

  private Spill() {}

  /** {@code runs} come oldest first. */
  static Optional<String> warning(List<PastRun> runs, double growth) {
    long spilling = runs.stream().filter(run -> run.spilledBytes() > 0).count();
    if (spilling > 0) {
      long most = runs.stream().mapToLong(PastRun::spilledBytes).max().orElse(0);
      return Optional.of(
          "%d of %s spilled to disk, by up to %s. Spill can grow faster than input, and more executors do not cure it. %s"
              .formatted(
                  spilling, Text.count(runs.size(), "run"), mebibytes((double) most), REMEDY));
    }
    double needed =
        growth * (double) runs.stream().mapToLong(PastRun::peakTaskBytes).max().orElse(0);
    double share = memoryPerTask(runs.get(runs.size() - 1));
    return growth > 1 && needed > share
        ? Optional.of(
            "At this growth a task may need %s of memory where its share is about %s, and spill. %s"
                .formatted(mebibytes(needed), mebibytes(share), REMEDY))
        : Optional.empty();
  }

  private static double memoryPerTask(PastRun run) {
    var allocation = new Allocation(run);
    OptionalLong mebibytes = Memory.mebibytes(run.setting(MEMORY, "1g"));
    if (allocation.kind() == Allocation.Kind.LOCAL || mebibytes.isEmpty()) {
      return Double.POSITIVE_INFINITY;
    }
    double heap = MIB * (double) mebibytes.getAsLong();
    return Math.max(0, heap - RESERVED_BYTES) * MEMORY_FRACTION / allocation.slotsEach();
  }

  private static String mebibytes(double bytes) {
    return (long) Math.ceil(bytes / MIB) + " MiB";
  }
}
