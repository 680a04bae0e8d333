package dev.punctual.cli.train;

import dev.punctual.cli.common.Progress;
import dev.punctual.input.BadInputException;
import dev.punctual.learn.LearnedPolicy;
import dev.punctual.learn.Model;
import dev.punctual.learn.ModelFile;
import dev.punctual.learn.train.Episode;
import dev.punctual.learn.train.Regimen;
import dev.punctual.learn.train.Trainer;
import dev.punctual.policy.Policies;
import dev.punctual.replay.Schedulings;
import dev.punctual.report.Table;
import dev.punctual.report.Text;
import dev.punctual.simulate.Scheduling;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * One run of {@code train}: its checkpoints, its learning curve and its report. The held-out
 * episodes are only looked at; the result is the last model, and not the one that they like best.
 */
final class TrainingRun {
  private static final int CURVE_POINTS = 10;
  private static final int BAR_WIDTH = 50;
  private static final List<String> RIVALS =
      List.of(Policies.DEFAULT, "srpt", "edf", "fair", "fifo");

  /** The notes of a checkpoint: which run it is from, and the curve's points by step. */
  private static final String RUN = "run";

  private static final String POINT = "met.";

  private final Trainer trainer;
  private final Regimen regimen;
  private final Model start;
  private final Path file;
  private final Path checkpoint;
  private final PrintWriter err;
  private final List<Episode> heldOut;
  private final NavigableMap<Integer, Double> curve = new TreeMap<>();

  TrainingRun(Trainer trainer, Model start, Path file, PrintWriter err) {
    this.trainer = trainer;
    this.start = start;
    this.file = file;
    this.err = err;
    regimen = trainer.regimen();
    checkpoint = file.resolveSibling(file.getFileName() + ".checkpoint");
    heldOut = trainer.curriculum().heldOut();
  }

  /** Takes the steps that remain, writes the model, and returns the comparison that it printed. */
  Table finish(PrintWriter out) throws IOException {
    Model first = Files.exists(checkpoint) ? resume() : record(start);
    Model model =
        Progress.of("Training", regimen.steps() - stepsTaken(first), step -> train(first, step));
    new ModelFile(model, Map.of()).write(file);
    Files.delete(checkpoint);
    return report(model.design().policy(), out);
  }

  private Model train(Model from, Runnable stepped) {
    Model model = from;
    for (int step = stepsTaken(model); step < regimen.steps(); step++) {
      model = record(trainer.step(model, step));
      stepped.run();
    }
    return model;
  }

  private int stepsTaken(Model model) {
    return (int) ((model.episodes() - start.episodes()) / regimen.episodesPerStep());
  }

  private Model record(Model model) {
    int steps = stepsTaken(model);
    if (steps % Math.max(1, regimen.steps() / CURVE_POINTS) == 0 || steps == regimen.steps()) {
      double met = Episode.attainment(heldOut, () -> Scheduling.by(new LearnedPolicy(model)));
      curve.put(steps, met);
      if (!Progress.isShown()) {
        err.printf("Step %s of %s: %s met%n", steps, regimen.steps(), Text.percent(met));
      }
    }
    Map<String, String> notes = new HashMap<>(Map.of(RUN, signature()));
    curve.forEach((step, met) -> notes.put(POINT + step, met.toString()));
    new ModelFile(model, notes).write(checkpoint);
    return model;
  }

  private Model resume() {
    ModelFile saved;
    try {
      saved = ModelFile.read(checkpoint);
    } catch (BadInputException e) {
      throw new BadInputException(
          checkpoint + " is not a checkpoint that can be resumed; delete it to start again", e);
    }
    if (!signature().equals(saved.notes().get(RUN))) {
      throw new BadInputException(
          checkpoint
              + " is from a run with other options or data; repeat that command, delete the file, or give another --out");
    }
    saved
        .notes()
        .forEach(
            (key, met) -> {
              if (key.startsWith(POINT)) {
                curve.put(Integer.valueOf(key.substring(POINT.length())), Double.valueOf(met));
              }
            });
    err.printf("Going on from step %s of %s%n", stepsTaken(saved.model()), regimen.steps());
    return saved.model();
  }

  private String signature() {
    return "%s, from %s %x, on %s"
        .formatted(
            regimen,
            start.design(),
            Arrays.hashCode(start.weights()),
            trainer.curriculum().signature());
  }

  private Table report(String policy, PrintWriter out) throws IOException {
    int jobs = heldOut.stream().mapToInt(episode -> episode.jobs().size()).sum();
    out.printf("Deadlines met in simulation, of %s:%n%n", Text.count(jobs, "held-out job"));
    var learning = new Table("episodes", "by", "met", "");
    curve.forEach(
        (step, met) ->
            learning.row(
                (long) step * regimen.episodesPerStep(),
                step == 0 ? "" : step <= regimen.warmSteps() ? "imitation" : "meta-learning",
                new Table.Percent(met),
                "#".repeat((int) Math.round(BAR_WIDTH * met))));
    learning.writeText(out);

    double result = curve.lastEntry().getValue();
    var comparison = new Table("policy", "met").row("this model", new Table.Percent(result));
    Map<String, Double> rivals = new HashMap<>();
    for (String rival : RIVALS) {
      double met = Episode.attainment(heldOut, () -> Schedulings.create(rival));
      rivals.put(rival, met);
      comparison.row(rival, new Table.Percent(met));
    }
    out.println();
    comparison.writeText(out);
    long lead = Math.round(jobs * (result - rivals.getOrDefault(Policies.DEFAULT, 0.0)));
    String difference = Text.count(Math.abs(lead), "deadline") + (lead < 0 ? " fewer" : " more");
    out.printf(
        "%nIt meets %s %s.%nTo use it, set spark.punctual.policy=%s and spark.punctual.model=%s%n",
        lead == 0 ? "as many deadlines as" : difference + " than",
        Policies.DEFAULT,
        policy,
        Text.printable(file.toString()));
    return comparison;
  }
}
