package dev.punctual.system.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.system.support.TestSpark;
import dev.punctual.system.support.Work;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainIT {
  @TempDir private Path folder;

  @Test
  void trainingOnSparkGivesTheSameModelAsOnOneMachineAndADriverRunsIt() throws Exception {
    var naps = new NapLogs(folder);
    naps.record(10, 2, 4, 6, 8, 10);
    String train = "train logs --adapt mgs --jobs 6 --batch 2 --episodes 40 --out ";

    Command here = naps.punctual(train + "here.model");
    Command onSpark =
        naps.punctual(
            train
                + "spark.model --master local-cluster[1,1,512] --conf spark.executor.memory=512m");

    assertThat(here.exitCode()).as(here.err()).isZero();
    assertThat(onSpark.exitCode()).as(onSpark.err()).isZero();
    Path model = folder.resolve("spark.model");
    assertThat(model).hasSameTextualContentAs(folder.resolve("here.model"));
    try (var spark =
        new TestSpark("local[2]", "spark.punctual.policy=mgs", "spark.punctual.model=" + model)) {
      var deadline = spark.punctual().deadline("1h");
      assertThat(deadline.call(Work.empty(spark.rdds(), 6)::count)).isEqualTo(6);
      assertThat(spark.punctual().failure()).isEmpty();
    }
  }
}
