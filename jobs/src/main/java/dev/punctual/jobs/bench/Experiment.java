package dev.punctual.jobs.bench;

import dev.punctual.simulate.Timing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** The rounds of a run and their order. All follows from the options and the calibration. */
final class Experiment {
  /** One rival's go at one round; rounds count from 1. */
  record Turn(Rival rival, double load, int round) {}

  /** The turns that share an application. */
  record Sitting(Rival host, List<Turn> turns) {}

  /** Chosen deadlines are as tight as makes the best stock rival miss this share in replay. */
  private static final double STOCK_MISSES = 0.25;

  /** The longest chosen deadline, as a multiple of the shortest. */
  private static final double SPREAD = 2;

  final BenchOptions options;
  final Suite suite;
  final Predictor predictor;
  final Mix mix;
  final List<Rival> rivals;
  final List<Double> loads;
  final Mix.Slack slack;

  Experiment(BenchOptions options, Suite suite, Map<String, Mix.Alone> alone, Predictor predictor) {
    this.options = options;
    this.suite = suite;
    this.predictor = predictor;
    mix =
        new Mix(
            suite.urgent(), suite.batch(), alone, predictor.fleet().capacity(), options.queries());
    rivals = options.rivals().stream().map(Rival::new).toList();
    loads = options.loads().isEmpty() ? List.of(BenchOptions.DEFAULT_LOAD) : options.loads();
    List<Double> given = options.slack();
    slack =
        given.isEmpty() ? chooseSlack() : new Mix.Slack(given.get(0), given.get(given.size() - 1));
  }

  /** Whether every round has the arrivals and deadlines of a recording. */
  boolean isAsRecorded() {
    return options.loads().isEmpty() && options.slack().isEmpty() && !suite.recorded().isEmpty();
  }

  List<Arrival> arrivals(double load, int round) {
    if (!isAsRecorded()) {
      return mix.round(round, load, slack, options.seed());
    }
    return suite.recorded().stream()
        .map(job -> new Arrival("r" + round + "-" + job.id(), job.query(), job.at(), job.allowed()))
        .toList();
  }

  /** A round that is not scored. An application's first round is slower than its later ones. */
  List<Arrival> rehearsal() {
    return arrivals(loads.get(0), Mix.REHEARSAL);
  }

  List<List<Arrival>> rounds(double load) {
    return IntStream.rangeClosed(1, options.rounds()).mapToObj(n -> arrivals(load, n)).toList();
  }

  /**
   * Half the rounds are played by one application after another, and the rest in the reverse order,
   * so that a steady drift favours none. Rivals that share an application rotate in each round.
   */
  List<Sitting> sittings() {
    Map<Rival, List<Rival>> guests = new LinkedHashMap<>();
    rivals.forEach(
        rival -> guests.computeIfAbsent(rival.host(), host -> new ArrayList<>()).add(rival));
    int half = (options.rounds() + 1) / 2;
    List<Sitting> there = new ArrayList<>();
    List<Sitting> back = new ArrayList<>();
    guests.forEach(
        (host, sharing) -> {
          there.add(new Sitting(host, turns(sharing, 1, half)));
          back.add(0, new Sitting(host, turns(sharing, half + 1, options.rounds())));
        });
    there.addAll(back);
    there.removeIf(sitting -> sitting.turns().isEmpty());
    return there;
  }

  private List<Turn> turns(List<Rival> sharing, int first, int last) {
    List<Turn> turns = new ArrayList<>();
    for (int round = first; round <= last; round++) {
      List<Rival> order = new ArrayList<>(sharing);
      Collections.rotate(order, 1 - round);
      for (double load : loads) {
        for (Rival rival : order) {
          turns.add(new Turn(rival, load, round));
        }
      }
    }
    return turns;
  }

  /** Stock Spark does not read deadlines, so one replay of each rival tells what any would miss. */
  private Mix.Slack chooseSlack() {
    double roomy = 1e4;
    var trial = new Mix.Slack(roomy, roomy * SPREAD);
    List<List<Arrival>> rounds =
        IntStream.rangeClosed(1, options.rounds())
            .mapToObj(round -> mix.round(round, loads.get(0), trial, options.seed()))
            .toList();
    double least = Double.POSITIVE_INFINITY;
    for (Rival rival : Rival.STOCK) {
      double[] needed =
          predictor.predict(rival, rounds).stream()
              .filter(job -> Double.isFinite(job.deadline()))
              .mapToDouble(job -> roomy * job.length() / allowed(job))
              .toArray();
      least = Math.min(least, StatUtils.percentile(needed, 100 * (1 - STOCK_MISSES)));
    }
    least = Math.max(1, Math.round(least * 10) / 10.0);
    return new Mix.Slack(least, least * SPREAD);
  }

  private static double allowed(Timing job) {
    return job.deadline() - job.arrival();
  }
}
