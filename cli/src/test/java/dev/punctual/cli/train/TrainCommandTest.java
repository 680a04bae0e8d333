package dev.punctual.cli.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.punctual.cli.Main;
import dev.punctual.learn.ModelFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrainCommandTest {
  private static final String TRAIN = "train ~w.json --cores 2 --jobs 6 --batch 1 --episodes 40";

  @TempDir Path folder;

  private final StringWriter errors = new StringWriter();

  /** Stands for the user who presses Ctrl-C. */
  private static final class Interruption extends Error {}

  @BeforeEach
  void saveWorkload() throws IOException {
    String job =
        "{'id': %d, 'stages': [{'id': 0, 'tasks': [1, 2, %<d]}, {'id': 1, 'parents': [0], 'tasks': [1]}]}";
    String jobs =
        IntStream.rangeClosed(1, 10).mapToObj(job::formatted).collect(Collectors.joining(","));
    Files.writeString(folder.resolve("w.json"), ("{'jobs': [" + jobs + "]}").replace('\'', '"'));
  }

  @Test
  void itShowsACurveComparesWithPunctualAndWritesAModelThatReplayRuns() {
    assertThat(run(0, TRAIN + " --out ~a.model"))
        .contains("120 held-out jobs", "this model", "It meets")
        .containsPattern("20 +imitation +[\\d.]+% +#+")
        .containsPattern("40 +meta-learning");
    assertThat(errors.toString()).contains("Step 4 of 4");
    assertThat(folder.resolve("a.model.checkpoint")).doesNotExist();
    assertThat(run(0, "replay ~w.json --cores 2 --policy mgs@~a.model")).contains("a.model");
  }

  @Test
  void anInterruptedRunGoesOnToTheSameModelAndCurve() {
    String whole = run(0, TRAIN + " --out ~whole.model");
    var interrupting =
        new PrintWriter(errors) {
          @Override
          public PrintWriter format(String format, Object... values) {
            if (String.format(Locale.ROOT, format, values).startsWith("Step 4")) {
              throw new Interruption();
            }
            return this;
          }
        };
    assertThatThrownBy(
            () ->
                Main.commandLine().setErr(interrupting).execute(words(TRAIN + " --out ~cut.model")))
        .isInstanceOf(Interruption.class);

    run(2, TRAIN + " --out ~cut.model --seed 2");
    String resumed = run(0, TRAIN + " --out ~cut.model");
    run(0, TRAIN + " --out ~other.model --seed 2");

    assertThat(errors.toString()).contains("a run with other options", "Going on from step 3 of 4");
    assertThat(resumed.replace("cut.model", "whole.model")).isEqualTo(whole);
    assertThat(read("cut.model")).isEqualTo(read("whole.model")).isNotEqualTo(read("other.model"));
  }

  @Test
  void itAdaptsAShippedModel() {
    assertThat(run(0, TRAIN + " --adapt drl-lstm --out ~a.model"))
        .contains("spark.punctual.policy=drl-lstm")
        .doesNotContain("imitation");
    assertThat(read("a.model").model().episodes())
        .isEqualTo(ModelFile.shipped("drl-lstm").episodes() + 40);
  }

  @ParameterizedTest
  @CsvSource({
    "--out ~w.json ~w.json, is also an input",
    "--out ~a --episodes 0, --episodes is 0",
    "--out ~a --episodes 40 --warm-start 80, from 0 to 40",
    "--out ~a --adapt ~w.json, is not a model",
    "--out ~a --adapt mgs --encoder gat, keeps the model's",
    "--out ~a --adapt ~, is a folder",
    "--out ~a ~w.json --load 900, --load is 900",
    "--out ~a --load 1, --load needs a SOURCE",
    "--out ~a --cores 2, --cores needs a SOURCE",
    "--out ~a ~w.json, does not say what it ran on",
    "--out ~a ~none.json --cores 2, there is no such file"
  })
  void badOptionsAreRefusedBeforeAnyTraining(String options, String message) {
    run(2, "train " + options);

    assertThat(errors.toString()).contains(message).doesNotContain("Step");
  }

  private ModelFile read(String name) {
    return ModelFile.read(folder.resolve(name));
  }

  private String run(int exitCode, String line) {
    var out = new StringWriter();
    var command = Main.commandLine().setOut(new PrintWriter(out)).setErr(new PrintWriter(errors));
    assertThat(command.execute(words(line))).as("%s", errors).isEqualTo(exitCode);
    return out.toString();
  }

  private String[] words(String line) {
    return line.replace("~", folder + "/").split(" ");
  }
}
