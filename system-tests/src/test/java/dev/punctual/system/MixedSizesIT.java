package dev.punctual.system;

import static dev.punctual.system.support.TestSpark.STOCK;
import static dev.punctual.system.support.TestSpark.deadline;
import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.system.support.Gate;
import dev.punctual.system.support.TestSpark;
import dev.punctual.system.support.TestSpark.Launch;
import dev.punctual.system.support.Work;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** apache/sdap-nexus#262: a service sorts jobs into a large and a small pool by a threshold. */
class MixedSizesIT {
  private static final int MOST_TASKS_IF_SMALL = 1;
  private static final String POOLS =
      """
      <allocations>
        <pool name="small"><weight>1000</weight><minShare>2</minShare></pool>
        <pool name="large"><weight>1</weight></pool>
      </allocations>
      """;

  @TempDir private Path folder;

  @Test
  void twoTunedPoolsHelpOnlyTheJobsBelowTheirThreshold() throws Exception {
    Path pools = Files.writeString(folder.resolve("pools.xml"), POOLS);
    try (var spark =
        new TestSpark(
            "local[1]",
            STOCK,
            "spark.scheduler.mode=FAIR",
            "spark.scheduler.allocation.file=" + pools.toUri())) {
      assertThat(launches(spark))
          .containsExactly("bulk", "tiny", "bulk", "bulk", "bulk", "modest", "modest");
    }
  }

  @Test
  void deadlinesNeedNoPoolsAndTheLargeJobStillFinishes() throws Exception {
    try (var spark = new TestSpark("local[1]")) {
      List<String> launches = launches(spark);

      assertThat(launches.subList(1, 4)).containsExactlyInAnyOrder("tiny", "modest", "modest");
      assertThat(launches).endsWith("bulk", "bulk", "bulk");
      assertThat(spark.start("late", Work.empty(spark.rdds(), 2)::count, deadline("1ms")).get())
          .as("by default a job that misses its deadline is not cancelled")
          .isEqualTo(2);
    }
  }

  /** Two short jobs arrive while a large one has the slot. All three finish. */
  private List<String> launches(TestSpark spark) throws Exception {
    var gate = new Gate(folder, "gate");
    Future<Long> bulk = submit(spark, "bulk", 4, gate, "none");
    spark.awaitLaunches("bulk", 1);
    Future<Long> modest = submit(spark, "modest", 2, gate, "1h");
    Future<Long> tiny = submit(spark, "tiny", 1, gate, "1h");
    gate.open();
    assertThat(List.of(bulk.get(), modest.get(), tiny.get())).containsExactly(4L, 2L, 1L);
    return spark.launches("bulk", "modest", "tiny").stream().map(Launch::label).toList();
  }

  private static Future<Long> submit(
      TestSpark spark, String label, int tasks, Gate gate, String time) {
    String pool = "spark.scheduler.pool=" + (tasks <= MOST_TASKS_IF_SMALL ? "small" : "large");
    return spark.submit(label, Work.gated(spark.rdds(), tasks, gate)::count, pool, deadline(time));
  }
}
