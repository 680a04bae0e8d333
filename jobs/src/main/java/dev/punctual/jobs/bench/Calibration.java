package dev.punctual.jobs.bench;

import dev.punctual.input.BadInputException;
import dev.punctual.report.Text;
import dev.punctual.simulate.Timing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.spark.SparkContext;

/**
 * What stock Spark did before any measured round: each query alone, and then a pilot round.
 *
 * @param log the folder of its event log, inside the run's
 * @param samples every timed query, under the description that it has in that log
 */
record Calibration(
    String sparkVersion,
    String log,
    int slots,
    Map<String, Mix.Alone> alone,
    List<Sample> samples) {
  /** One run of a query, from its arrival to its last row. */
  record Sample(String id, String query, double seconds, boolean underLoad) {}

  private static final int URGENT_RUNS = 3;
  private static final int BATCH_RUNS = 2;

  /** The session must be warm, and be writing its events to {@code log}. */
  static Calibration measure(Session session, Suite suite, BenchOptions options, String log) {
    List<Sample> samples = new ArrayList<>();
    Map<String, Mix.Alone> alone = new HashMap<>();
    for (String query : suite.all()) {
      System.err.printf(
          "Calibrating: %s alone, %d of %d%n",
          Text.printable(query), alone.size() + 1, suite.all().size());
      List<Session.Result> runs = new ArrayList<>();
      while (runs.size() < (suite.urgent().contains(query) ? URGENT_RUNS : BATCH_RUNS)) {
        String id = "alone-" + samples.size();
        Session.Result run = session.alone(id, query);
        runs.add(run);
        samples.add(new Sample(id, query, run.length(), false));
      }
      alone.put(query, typical(runs));
    }
    if (alone.values().stream().allMatch(query -> query.work() == 0)) {
      throw new BadInputException("No query ran a task, so there is nothing to schedule");
    }
    SparkContext spark = session.context();
    int slots =
        spark.maxNumConcurrentTasks(spark.resourceProfileManager().defaultResourceProfile());
    var mix = new Mix(suite.urgent(), suite.batch(), alone, Math.max(1, slots), options.queries());
    double load = options.loads().isEmpty() ? BenchOptions.DEFAULT_LOAD : options.loads().get(0);
    var anySlack = new Mix.Slack(1, 1);
    System.err.println("Calibrating: a rehearsal and a pilot round");
    session.play(Rival.TUNED, mix.round(Mix.REHEARSAL, load, anySlack, options.seed()));
    List<Arrival> pilot = mix.round(Mix.PILOT, load, anySlack, options.seed());
    List<Timing> timings = session.play(Rival.TUNED, pilot).jobs();
    for (int i = 0; i < pilot.size(); i++) {
      samples.add(
          new Sample(pilot.get(i).id(), pilot.get(i).query(), timings.get(i).length(), true));
    }
    return new Calibration(spark.version(), log, slots, alone, samples);
  }

  private static Mix.Alone typical(List<Session.Result> runs) {
    List<String> answers =
        runs.stream().flatMap(run -> run.answers().values().stream()).distinct().toList();
    return new Mix.Alone(
        StatUtils.percentile(runs.stream().mapToDouble(Session.Result::length).toArray(), 50),
        StatUtils.percentile(runs.stream().mapToDouble(run -> run.usage().busy()).toArray(), 50),
        answers.size() == 1 ? answers.get(0) : "");
  }
}
