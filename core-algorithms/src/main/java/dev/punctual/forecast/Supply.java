package dev.punctual.forecast;

import dev.punctual.dispatch.ExecutorState;
import dev.punctual.dispatch.Snapshot;
import dev.punctual.dispatch.StageWork;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The cluster seen as one machine, whose speed grows as running tasks give their slots back. It
 * converts between a time and the new work that can be done by then.
 */
public final class Supply {
  private record Release(double time, double speed) implements Comparable<Release> {
    @Override
    public int compareTo(Release other) {
      return Double.compare(time, other.time);
    }
  }

  private final double[] times;
  private final double[] work;

  /** The speed from each of the {@link #times} on. */
  private final double[] speeds;

  private final int slots;
  private final double capacity;
  private final double topSpeed;

  /** The snapshot must have an executor. */
  public Supply(Snapshot snapshot) {
    slots = snapshot.slots();
    capacity = snapshot.capacity();
    topSpeed = snapshot.topSpeed();
    List<Release> releases = new ArrayList<>();
    double freeSpeed = 0;
    for (ExecutorState executor : snapshot.executors()) {
      freeSpeed += Math.max(0, executor.slots() - executor.busyUntil().size()) * executor.speed();
      executor.busyUntil().forEach(time -> releases.add(new Release(time, executor.speed())));
    }
    releases.sort(null);
    times = new double[releases.size() + 1];
    work = new double[times.length];
    speeds = new double[times.length];
    times[0] = snapshot.now();
    speeds[0] = freeSpeed;
    for (int i = 1; i < times.length; i++) {
      times[i] = releases.get(i - 1).time();
      work[i] = work[i - 1] + speeds[i - 1] * (times[i] - times[i - 1]);
      speeds[i] = speeds[i - 1] + releases.get(i - 1).speed();
    }
  }

  public double now() {
    return times[0];
  }

  public int slots() {
    return slots;
  }

  /** The work that all slots together do in a second. */
  public double capacity() {
    return capacity;
  }

  /** The least time that a stage still needs, with all slots to itself. */
  public double timeAlone(StageWork stage) {
    return Math.max(
        Math.max(stage.longestWaiting() / topSpeed, stage.running().lastEnd() - now()),
        stage.remainingWork() / capacity);
  }

  public double workBy(double time) {
    int i = segment(times, time);
    return Math.max(0, work[i] + speeds[i] * (time - times[i]));
  }

  public double timeFor(double amount) {
    int i = segment(work, amount);
    return amount <= 0 ? times[0] : times[i] + (amount - work[i]) / speeds[i];
  }

  private static int segment(double[] ascending, double value) {
    int found = Arrays.binarySearch(ascending, value);
    return found >= 0 ? found : Math.max(0, -found - 2);
  }
}
