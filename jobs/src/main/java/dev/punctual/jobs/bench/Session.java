package dev.punctual.jobs.bench;

import dev.punctual.jobs.Contender;
import dev.punctual.simulate.Timing;
import dev.punctual.spark.config.Setting;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;

/** One Spark application, in which rounds are played. */
final class Session implements AutoCloseable {
  /**
   * What came of a round.
   *
   * @param jobs in the order of its arrivals
   * @param answers digests, by the id of the arrival
   */
  record Result(List<Timing> jobs, Map<String, String> answers, Meter.Usage usage) {
    double length() {
      return jobs.stream().mapToDouble(Timing::finish).max().orElse(0);
    }
  }

  /** A warm-up keeps so many queries going, which leaves no slot idle while the driver plans. */
  private static final int WARM_UP_AT_ONCE = 8;

  private final Suite suite;
  private final Contender contender;
  private final SparkSession spark;

  Session(Suite suite, Rival host, SparkConf conf) {
    this.suite = suite;
    contender = contender(host);
    spark = SparkSession.builder().config(conf).getOrCreate();
  }

  /** The submitted settings, with those that make the rival what it is. */
  static SparkConf conf(Rival host, RunFolder folder) throws IOException {
    return contender(host)
        .conf()
        .setAppName("Punctual bench: " + host.name())
        .set("spark.scheduler.allocation.file", "file:" + folder.write("pools.xml", Rival.POOLS))
        .set("spark.speculation", Boolean.toString(host.equals(Rival.SPECULATION)))
        .set(Setting.POLICY.key(), host.name())
        .set(Setting.STRICT.key(), "true")
        .remove(Setting.DEADLINE.key())
        .remove(Setting.APPLICATION_DEADLINE.key())
        .remove(Setting.HISTORY_DIR.key())
        .remove(Setting.STATUS_FILE.key())
        .setIfMissing("spark.ui.showConsoleProgress", "false")
        .setIfMissing("spark.scheduler.minRegisteredResourcesRatio", "1")
        .setIfMissing("spark.scheduler.maxRegisteredResourcesWaitingTime", "3m");
  }

  SparkContext context() {
    return spark.sparkContext();
  }

  /** Makes any data that is missing, and returns whether it had to. */
  boolean prepare() {
    return suite.prepare(spark);
  }

  /**
   * Runs every query twice, so that executors have compiled it and Punctual has seen it warm. Short
   * ones run twice more, since their time is mostly the driver's, whose code warms up slowly.
   */
  void warmUp() throws IOException {
    suite.open(spark);
    for (List<String> pass : List.of(suite.all(), suite.all(), suite.urgent(), suite.urgent())) {
      List<Arrival> all = pass.stream().map(query -> now("warm-up", query)).toList();
      for (int from = 0; from < all.size(); from += WARM_UP_AT_ONCE) {
        play(Rival.FIFO, all.subList(from, Math.min(all.size(), from + WARM_UP_AT_ONCE)));
      }
    }
  }

  /** Runs one query with nothing beside it. */
  Result alone(String id, String query) {
    return play(Rival.FIFO, List.of(now(id, query)));
  }

  Result play(Rival rival, List<Arrival> arrivals) {
    Map<String, String> answers = new ConcurrentHashMap<>();
    var meter = new Meter(context());
    List<Timing> jobs =
        Race.run(
            context(),
            arrivals,
            rival::pool,
            arrival -> answers.put(arrival.id(), suite.run(spark, arrival.query())));
    Meter.Usage usage = meter.stop();
    contender.requireInCharge(context());
    return new Result(jobs, answers, usage);
  }

  @Override
  public void close() {
    spark.stop();
  }

  private static Arrival now(String id, String query) {
    return new Arrival(id, query, 0, Arrival.NO_DEADLINE);
  }

  private static Contender contender(Rival host) {
    return host.isStock() ? Contender.FAIR : Contender.PUNCTUAL;
  }
}
