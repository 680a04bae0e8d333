package dev.punctual.cli.train;

import dev.punctual.cli.common.Numbers;
import dev.punctual.cli.common.OutputFile;
import dev.punctual.cli.common.SweepOptions;
import dev.punctual.cli.common.Terminal;
import dev.punctual.input.BadInputException;
import dev.punctual.learn.Design;
import dev.punctual.learn.LearnedPolicy;
import dev.punctual.learn.Model;
import dev.punctual.learn.ModelFile;
import dev.punctual.learn.train.Curriculum;
import dev.punctual.learn.train.Regimen;
import dev.punctual.learn.train.Trainer;
import dev.punctual.report.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "train",
    description = "Trains a model for the policy mgs or drl-lstm in the simulator.",
    footer = "%nAfter an interruption, the same command goes on from its checkpoint.",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class TrainCommand implements Callable<Integer> {
  private static final int USUAL_EPISODES = 4000;
  private static final int ADAPTING_EPISODES = 400;
  private static final int MOST_EPISODES = 100_000_000;
  private static final int MOST_WARM_EPISODES = 1600;
  private static final int MOST_WORKLOADS = 1000;

  @Spec CommandSpec spec;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      required = true,
      description = "Where to write the model.")
  Path out;

  @Option(
      names = "--adapt",
      paramLabel = "MODEL",
      description = "Start from a model's file, or from the shipped mgs or drl-lstm.")
  @Nullable String adapt;

  @Option(
      names = "--episodes",
      paramLabel = "N",
      description = "Simulated streams to learn from. Default: 4000, or 400 with --adapt.")
  @Nullable Integer episodes;

  @Option(
      names = "--warm-start",
      paramLabel = "N",
      description =
          "How many of them imitate the policy punctual. Default: half, up to 1600; none with --adapt or --form paper.")
  @Nullable Integer warmEpisodes;

  @Option(
      names = "--form",
      paramLabel = "F",
      description = "extended (default), or paper: no added features or variance reduction.")
  Design.@Nullable Form form;

  @Option(
      names = "--encoder",
      paramLabel = "E",
      description = "dgat (default), gat without dependency coefficients, or lstm for drl-lstm.")
  Design.@Nullable Encoder encoder;

  @Option(
      names = "--update",
      paramLabel = "U",
      description = "The outer loop's rule: smoothed (default) or plain.")
  Regimen.Update update = Regimen.Update.SMOOTHED;

  @Option(
      names = "--batch",
      paramLabel = "N",
      description =
          "Inner loops in a step, of 10 episodes each. They run side by side. Default: 4.")
  int workloads = Regimen.USUAL_WORKLOADS;

  @Option(names = "--seed", paramLabel = "N", description = "Default: 1.")
  long seed = 1;

  @Mixin TrainingSources sources;
  @Mixin SweepOptions sweep;

  @Override
  public Integer call() throws IOException, InterruptedException {
    new OutputFile(out, sources.files());
    if (Files.exists(out) && !Files.isRegularFile(out)) {
      throw new BadInputException(out + " is a pipe or a device; give the name of a plain file");
    }
    Model start = start();
    Regimen regimen = regimen(start.design());
    if (sweep.isAsked()) {
      return sweep.run(spec, spark -> train(start, regimen, spark::trainer));
    }
    train(start, regimen, Trainer::local);
    return 0;
  }

  private Table train(
      Model start, Regimen regimen, BiFunction<Regimen, Curriculum, Trainer> trainer)
      throws IOException {
    var terminal = Terminal.of(spec);
    Curriculum curriculum = sources.curriculum(terminal);
    return new TrainingRun(trainer.apply(regimen, curriculum), start, out, terminal.err())
        .finish(terminal.out());
  }

  private Model start() {
    if (adapt == null) {
      var design =
          new Design(
              Objects.requireNonNullElse(encoder, Design.DEFAULT.encoder()),
              Objects.requireNonNullElse(form, Design.DEFAULT.form()));
      return Model.untrained(design, seed);
    }
    if (form != null || encoder != null) {
      throw new BadInputException("--adapt keeps the model's --form and --encoder; leave them out");
    }
    return adapt.equals(LearnedPolicy.MGS) || adapt.equals(LearnedPolicy.DRL_LSTM)
        ? ModelFile.shipped(adapt)
        : ModelFile.read(Path.of(adapt)).model();
  }

  private Regimen regimen(Design design) {
    int all =
        Objects.requireNonNullElse(episodes, adapt == null ? USUAL_EPISODES : ADAPTING_EPISODES);
    boolean warms = adapt == null && design.form() == Design.Form.EXTENDED;
    int warm =
        Objects.requireNonNullElse(warmEpisodes, warms ? Math.min(all / 2, MOST_WARM_EPISODES) : 0);
    return new Regimen(
        seed,
        Numbers.within("--episodes", all, 1, MOST_EPISODES),
        Numbers.within("--warm-start", warm, 0, all),
        Numbers.within("--batch", workloads, 1, MOST_WORKLOADS),
        update);
  }
}
