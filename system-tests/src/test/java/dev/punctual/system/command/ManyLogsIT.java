package dev.punctual.system.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.system.support.TestSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sizing and sweeps, on two logs of eight tasks of 100 ms on four slots, and a damaged one. */
class ManyLogsIT {

  @TempDir private static Path folder;

  private static NapLogs naps;

  @BeforeAll
  static void recordLogs() throws IOException {
    naps = new NapLogs(folder);
    naps.record(100, 8);
    naps.record(100, 8);
    String event = "{\"Event\":\"SparkListenerJobStart\",\"Job ID\":";
    Files.write(naps.logs().resolve("damaged"), List.of(event + "0}", event, event + "2}"));
  }

  @Test
  void sizeGivesSettingsOrSaysThatNoneWillDo() throws Exception {
    Command loose = naps.punctual("size logs --deadline 1h");
    Command hopeless = naps.punctual("size logs --deadline 50ms --json");

    assertThat(loose.exitCode()).as(loose.err()).isZero();
    assertThat(loose.out())
        .contains("--conf spark.master=local[1]", "going by 2 runs", "damaged, line 2");
    assertThat(hopeless.exitCode()).isEqualTo(3);
    assertThat(hopeless.out()).contains("\"enough\":false");
  }

  @Test
  void replayOnSparkGivesTheSameTableAsOnOneMachine() throws Exception {
    Files.copy(TestSpark.HOME.resolve("conf/clusters/mixed.json"), folder.resolve("mixed.json"));
    String replay = "replay logs --csv --query-deadline 1x --cluster mixed.json --sizes 1,3";

    Command here = naps.punctual(replay);
    Command onSpark =
        naps.punctual(
            replay
                + " --master local-cluster[1,1,512] --conf spark.executor.memory=512m --parquet replays");

    assertThat(onSpark.out()).as(onSpark.err()).hasLineCount(1 + 2 * 3 * 2).isEqualTo(here.out());
    assertThat(onSpark.exitCode()).isEqualTo(2);
    assertThat(onSpark.err()).contains("damaged, line 2");
    try (var spark = new TestSpark("local[1]", TestSpark.STOCK)) {
      List<Row> rows = spark.sql().read().parquet(folder + "/replays").collectAsList();
      assertThat(rows)
          .extracting(row -> row.<Double>getAs("executor_hours"))
          .isEqualTo(
              here.out()
                  .lines()
                  .skip(1)
                  .map(line -> Double.valueOf(line.split(",", -1)[10]))
                  .toList());
    }
  }

  @Test
  void compareOnSparkGivesTheSameScoresAsOnOneMachine() throws Exception {
    String compare =
        "compare --generate random --vary ccr=0.5,2 --count 3 -a all --steps 200000 --csv";

    Command here = naps.punctual(compare);
    Command onSpark = naps.punctual(compare + " --master local[2]");

    assertThat(withoutTimes(onSpark))
        .as(onSpark.err())
        .hasSizeGreaterThan(20)
        .isEqualTo(withoutTimes(here));
  }

  private static List<String> withoutTimes(Command csv) {
    return csv.out().lines().map(line -> line.substring(0, line.lastIndexOf(','))).toList();
  }
}
