package dev.punctual.jobs.bench;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * Draws rounds. Batch work comes on a timetable, and queries with a deadline at random, as in a
 * Poisson process of a known count. Rounds are short, so queries are dealt like cards and not drawn
 * independently: each comes equally often, and every round has the load that it claims.
 *
 * @param capacity the work that the cluster does in a second
 * @param queries those with a deadline in each round
 */
record Mix(
    List<String> urgent,
    List<String> batch,
    Map<String, Alone> alone,
    double capacity,
    int queries) {
  /**
   * A query with the cluster to itself.
   *
   * @param work slot-seconds in its tasks
   * @param answer empty if it differed between runs
   */
  record Alone(double seconds, double work, String answer) {}

  /** Each deadline lies between these multiples of the query's time alone. */
  record Slack(double least, double most) {}

  /** Measured rounds count from 1, so none has the arrivals of these two. */
  static final int PILOT = 0;

  static final int REHEARSAL = -1;

  private static final int URGENT_PER_BATCH = 4;

  /** Another load or slack changes only the pace or the deadlines. */
  List<Arrival> round(int number, double load, Slack slack, long seed) {
    List<String> urgents = deal(urgent, queries, number, seed);
    int batchCount = batch.isEmpty() ? 0 : (queries + URGENT_PER_BATCH - 1) / URGENT_PER_BATCH;
    List<String> batches = deal(batch, batchCount, number, seed);
    double length = (work(urgents) + work(batches)) / capacity / load;
    var random = new Random(new SplittableRandom(seed * 1_000_003 + number).nextLong());
    List<Arrival> arrivals = new ArrayList<>();
    for (String query : batches) {
      double at = length * arrivals.size() / batchCount;
      arrivals.add(new Arrival(id(number, arrivals), query, at, Arrival.NO_DEADLINE));
    }
    for (String query : urgents) {
      double at = length * random.nextDouble();
      double multiple = slack.least + (slack.most - slack.least) * random.nextDouble();
      arrivals.add(new Arrival(id(number, arrivals), query, at, multiple * of(query).seconds));
    }
    arrivals.sort(Comparator.comparingDouble(Arrival::at));
    return arrivals;
  }

  Alone of(String query) {
    return requireNonNull(alone.get(query));
  }

  double work(List<String> names) {
    return names.stream().mapToDouble(query -> of(query).work).sum();
  }

  private static String id(int round, List<Arrival> before) {
    return "r" + round + "-j" + before.size();
  }

  private static List<String> deal(List<String> names, int count, int round, long seed) {
    List<String> deck = new ArrayList<>(names);
    Collections.shuffle(deck, new Random(seed));
    List<String> hand = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      hand.add(deck.get(Math.floorMod(round * count + i, deck.size())));
    }
    return hand;
  }
}
