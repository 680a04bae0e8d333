package dev.punctual.broker;

import static java.util.Objects.requireNonNull;

import dev.punctual.input.BadInputException;
import dev.punctual.simulate.Fleet;
import dev.punctual.simulate.Job;
import dev.punctual.simulate.Launch;
import dev.punctual.simulate.Machine;
import dev.punctual.simulate.Scheduling;
import dev.punctual.simulate.Simulation;
import dev.punctual.simulate.Simulator;
import dev.punctual.simulate.Timing;
import dev.punctual.simulate.Workload;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A shared cluster in a replay. To make an offer it simulates the new job beside what is left of
 * those that it has taken, by their estimates. It objects if that would make one of them late. Jobs
 * must come in order of arrival.
 */
final class SimulatedCluster implements ListedCluster<Job> {
  /** When a slot's task ends, and when that was expected. */
  private record Busy(double until, double expected) {}

  private record Start(Booking booking, int stage, int task, double time, double until) {}

  private final Member member;
  private final Fleet fleet;
  private final Supplier<Scheduling> scheduling;
  private final double margin;
  private final List<Job> taken = new ArrayList<>();
  private final Map<String, Booking> open = new LinkedHashMap<>();
  private final List<Busy> busy = new ArrayList<>();

  /** What will truly happen unless another job is booked. No offer looks at it. */
  private final Deque<Start> coming = new ArrayDeque<>();

  private double now;

  SimulatedCluster(Member member, Supplier<Scheduling> scheduling, double margin) {
    this.member = member;
    this.scheduling = scheduling;
    this.margin = margin;
    fleet =
        member
            .fleet()
            .orElseThrow(
                () ->
                    new BadInputException(
                        "cluster '%s' has no 'executors', which a replay needs; give their number"
                            .formatted(member.name())));
  }

  @Override
  public Member member() {
    return member;
  }

  @Override
  public Offer offer(Job job) {
    advanceTo(job.arrival());
    List<Timing> with = simulate(List.of(new Booking(job)), false, Simulator.NO_TRACE);
    int[] late = IntStream.range(0, open.size()).filter(i -> isLate(with.get(i))).toArray();
    List<Timing> without =
        late.length == 0 ? List.of() : simulate(List.of(), false, Simulator.NO_TRACE);
    List<String> objections =
        IntStream.of(late)
            .filter(i -> !without.get(i).missed() && with.get(i).finish() > without.get(i).finish())
            .mapToObj(i -> "it would put " + with.get(i).id() + " at risk")
            .toList();
    double work = job.stages().stream().mapToDouble(stage -> stage.estimates().total()).sum();
    return member
        .offer(with.get(open.size()).finish() * (1 + margin), work / member.speed())
        .objecting(objections);
  }

  private boolean isLate(Timing timing) {
    return timing.finish() * (1 + margin) > timing.deadline();
  }

  /** Takes a job with no thought for later offers. */
  void take(Job job) {
    taken.add(job);
  }

  /** Takes a job at its arrival, and counts it in all later offers. */
  void book(Job job) {
    advanceTo(job.arrival());
    open.put(job.id(), new Booking(job));
    take(job);
    coming.clear();
    simulate(List.of(), true, this::foresee);
  }

  /** Runs all that it has taken from start to end, with the true times. */
  Simulation run() {
    return Simulator.run(Workload.of(taken), fleet, scheduling.get());
  }

  /** Returns the price of the true work of all that it has taken, or NaN. */
  double charge() {
    return member.cost(taken.stream().mapToDouble(Job::work).sum() / member.speed());
  }

  /** Notes every task that starts before a time. */
  private void advanceTo(double time) {
    while (!coming.isEmpty() && coming.element().time < time) {
      Start start = coming.remove();
      Job.Stage stage = start.booking.job().stages().get(start.stage);
      double expected = start.time + stage.estimates().seconds(start.task) / member.speed();
      start.booking.started(start.stage, start.task, start.until, expected);
      if (start.until > time) {
        busy.add(new Busy(start.until, expected));
      }
    }
    now = time;
    open.values().removeIf(booking -> booking.isOver(now));
    busy.removeIf(slot -> slot.until <= now);
  }

  private void foresee(Launch launch) {
    Booking booking = requireNonNull(open.get(launch.job()));
    int stage = Integer.parseInt(launch.stage());
    int task = booking.original(stage, launch.task());
    coming.add(new Start(booking, stage, task, now + launch.start(), now + launch.finish()));
  }

  /** Runs the open jobs and some more, from now as time 0. */
  private List<Timing> simulate(List<Booking> more, boolean truly, Consumer<Launch> trace) {
    List<Job> jobs =
        Stream.concat(open.values().stream(), more.stream())
            .map(booking -> booking.rest(now, truly))
            .toList();
    return Simulator.run(
            Workload.of(jobs), slots(truly), scheduling.get(), Simulator.DEFAULT_SEED, trace)
        .jobs();
  }

  /** The slots are all alike. The free ones act as one executor, and each busy one joins later. */
  private Fleet slots(boolean truly) {
    List<Machine> machines = new ArrayList<>();
    int free = (int) fleet.slots() - busy.size();
    if (free > 0) {
      machines.add(new Machine("free", free, member.speed()));
    }
    Machine one = new Machine("", 1, member.speed());
    for (Busy slot : busy) {
      double joins = Math.max(0, (truly ? slot.until : slot.expected) - now);
      machines.add(one.joining("busy-" + machines.size(), joins));
    }
    return new Fleet(machines, 0);
  }
}
