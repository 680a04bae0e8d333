package dev.punctual.jobs.safety;

import dev.punctual.dispatch.Directive;
import dev.punctual.dispatch.Hold;
import dev.punctual.dispatch.Policy;
import dev.punctual.dispatch.QueryPlan;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.apache.spark.scheduler.LiveListenerBus;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;

/** Trouble in the driver: with its events, its clock, its policy and its disk. */
final class DriverFaults {
  private static final String QUEUE = "punctual";

  private record Filler() implements SparkListenerEvent {
    @Override
    public boolean logEvent() {
      return false;
    }
  }

  private DriverFaults() {}

  /** Blocks Punctual's queue and fills it, so that Spark drops all that comes for a while. */
  static void droppedEvents(Run run) throws Exception {
    LiveListenerBus bus = run.session.rdds.sc().listenerBus();
    var dropped = bus.metrics().metricRegistry().counter("queue." + QUEUE + ".numDroppedEvents");
    var plug = new Semaphore(0);
    var blocker =
        new SparkListener() {
          @Override
          public void onOtherEvent(SparkListenerEvent event) {
            plug.acquireUninterruptibly();
            plug.release();
          }
        };
    int toLose = 1 + run.random.nextInt(40);
    bus.addToQueue(blocker, QUEUE);
    run.playDuring(
        () -> {
          long before = dropped.getCount();
          while (dropped.getCount() == before) {
            bus.post(new Filler());
          }
          Run.await(() -> dropped.getCount() > before + toLose);
          plug.release();
        });
    bus.removeListener(blocker);
  }

  /** Moves the wall clock and puts it back, through libfaketime. */
  static void clockJump(Run run) throws Exception {
    int seconds = run.pick(List.of(-43_200, -3600, -30, 30, 3600, 43_200));
    double origin = clockOffset();
    run.playDuring(
        () -> {
          for (int offset : List.of(seconds, 0)) {
            Path clock = Path.of(System.getenv("FAKETIME_TIMESTAMP_FILE"));
            Path next = Files.writeString(Path.of(clock + ".new"), "%+d\n".formatted(offset));
            Files.move(next, clock, StandardCopyOption.ATOMIC_MOVE);
            Run.await(() -> Math.abs(clockOffset() - origin - offset) < 10);
          }
        });
  }

  /** Its directive never expires, and holds every slot for work that never comes. */
  static void policyHoards(Run run) throws Exception {
    Policy sound =
        FaultyPolicy.use(
            snapshot -> {
              QueryPlan hoard = QueryPlan.standIn("hoarding", new Hold(snapshot.slots(), 0));
              var others = snapshot.queries().stream().map(each -> QueryPlan.ranked(each, "last"));
              return new Directive(
                  Stream.concat(Stream.of(hoard), others).toList(), Double.POSITIVE_INFINITY);
            });
    long before = run.session.warnings.containing("while nothing ran");
    while (run.session.warnings.containing("while nothing ran") == before) {
      Run.expectEqual("The starved job", run.start("1h", run.ones(20)::count).get(), 20L);
    }
    FaultyPolicy.use(sound);
    run.play(Trap.NONE);
  }

  static void policyThrows(Run run) throws Exception {
    run.playDuring(
        () -> {
          FaultyPolicy.use(
              snapshot -> {
                throw new OutOfMemoryError("An injected error");
              });
          Run.await(run.session::hasFallenBack);
        });
    run.play(Trap.NONE);
  }

  static void policyHangs(Run run) throws Exception {
    FaultyPolicy.use(
        snapshot -> {
          new Semaphore(0).acquireUninterruptibly();
          return Directive.NONE;
        });
    run.play(Trap.NONE);
    Run.await(run.session::hasFallenBack);
    run.play(Trap.NONE);
  }

  /** The folder has been bad since Spark started. Stopping saves to it for the last time. */
  static void badHistory(Run run, String warning) throws Exception {
    run.play(Trap.NONE);
    run.session.awaitFreeSlots();
    run.session.spark.stop();
    Run.await(() -> run.session.warnings.containing(warning) > 0);
  }

  private static double clockOffset() {
    return System.currentTimeMillis() / 1e3 - System.nanoTime() / 1e9;
  }
}
