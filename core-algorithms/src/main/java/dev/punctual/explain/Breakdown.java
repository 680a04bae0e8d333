package dev.punctual.explain;

import dev.punctual.replay.ReplaySummary;
import dev.punctual.report.Bars;
import dev.punctual.simulate.Fleet;
import dev.punctual.simulate.Machine;
import dev.punctual.simulate.Timing;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The seconds of one query by their use. They add up to its length.
 *
 * @param work what its tasks would have needed on all slots, had those of each stage been equal
 * @param queue waiting for slots
 * @param driver the time in which none of its tasks ran or waited
 */
public record Breakdown(double work, double skew, double retries, double queue, double driver) {
  /** Accounts, to the millisecond, for the time from 0 until {@code end}. */
  public static Breakdown of(List<Run.Stage> stages, double end, int slots) {
    var cluster = new Fleet(List.of(new Machine("cluster", slots, 1)), 0);
    var query = new Run.Query(new Timing("", 0, end, end), "", Map.of(), stages);
    TimeAccount account = new Accountant(cluster).account(query);
    return new Breakdown(
        sum(account, Use.WORK, Use.GC, Use.FETCH_WAIT),
        sum(account, Use.SKEW),
        sum(account, Use.RETRIES),
        sum(account, Use.WAITING),
        sum(account, Use.DRIVER));
  }

  /** The parts of a bar, in the colours of every other page. */
  public List<Bars.Part> parts() {
    return List.of(
        part(Use.WORK, work),
        part(Use.SKEW, skew),
        part(Use.RETRIES, retries),
        part(Use.WAITING, queue),
        part(Use.DRIVER, driver));
  }

  private static Bars.Part part(Use use, double seconds) {
    return new Bars.Part(use.label, use.colour, seconds, ReplaySummary.time(seconds));
  }

  private static double sum(TimeAccount account, Use... uses) {
    double seconds = Arrays.stream(uses).mapToDouble(account::seconds).sum();
    return Math.max(0, Math.rint(1e3 * seconds) / 1e3);
  }
}
