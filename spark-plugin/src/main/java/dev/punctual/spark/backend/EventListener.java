package dev.punctual.spark.backend;

import dev.punctual.spark.extract.Event;
import dev.punctual.spark.live.Guard;
import dev.punctual.spark.live.KeyWatch;
import dev.punctual.spark.live.Statements;
import dev.punctual.spark.live.Tracker;
import dev.punctual.spark.live.Wakeup;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.Success$;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;

/**
 * Feeds Spark's events to the tracker. It goes on after a fallback, so outcomes are still logged.
 */
final class EventListener extends SparkListener {
  /** An action that runs once the events posted before it have been tracked. */
  static final class Marker implements SparkListenerEvent {
    private final Runnable action;

    Marker(Runnable action) {
      this.action = action;
    }

    @Override
    public boolean logEvent() {
      return false;
    }
  }

  private static final String SQL_EVENTS = "org.apache.spark.sql.execution.ui.";

  private static final long NAP_NANOS = 3_000_000;

  private final Tracker tracker;
  private final ServerEvents servers;
  private final KeyWatch keys;
  private final Guard guard;
  private final Wakeup wakeup;

  EventListener(Tracker tracker, Statements statements, KeyWatch keys, Guard guard, Wakeup wakeup) {
    servers = new ServerEvents(statements, tracker);
    this.tracker = tracker;
    this.keys = keys;
    this.guard = guard;
    this.wakeup = wakeup;
  }

  @Override
  public void onJobStart(SparkListenerJobStart start) {
    guard.always(
        () -> {
          Properties properties = start.properties();
          if (properties != null) {
            properties.forEach((key, value) -> keys.check(key.toString(), value.toString()));
          }
          track(CoreEvents.jobStarted(start));
        });
  }

  @Override
  public void onJobEnd(SparkListenerJobEnd end) {
    guard.always(() -> track(CoreEvents.jobEnded(end)));
  }

  @Override
  public void onStageSubmitted(SparkListenerStageSubmitted submitted) {
    guard.always(() -> track(CoreEvents.stageSubmitted(submitted.stageInfo())));
  }

  @Override
  public void onStageCompleted(SparkListenerStageCompleted completed) {
    guard.always(() -> track(CoreEvents.stageCompleted(completed.stageInfo())));
  }

  /**
   * Waking this thread for each event of a rush of short tasks costs more than handling them all.
   * So when it has caught up with a launch, it naps and lets a few events gather.
   */
  @Override
  public void onTaskStart(SparkListenerTaskStart start) {
    long lag = System.currentTimeMillis() - start.taskInfo().launchTime();
    if (lag >= 0 && lag <= 1) {
      LockSupport.parkNanos(NAP_NANOS);
    }
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd end) {
    guard.run(
        () -> {
          if (end.reason() == Success$.MODULE$ && end.taskMetrics() != null) {
            boolean first = tracker.lacksMetricIds(end.stageId());
            tracker.accept(CoreEvents.taskSucceeded(end, first));
            if (end.taskMetrics().outputMetrics().recordsWritten() > 0) {
              tracker.accept(new Event.StageWrote(end.stageId()));
            }
            if (first) {
              wakeup.progressed();
            }
          }
        });
  }

  @Override
  public void onOtherEvent(SparkListenerEvent event) {
    if (event instanceof Marker marker) {
      guard.always(marker.action);
    } else if (event.getClass().getName().startsWith(SQL_EVENTS)) {
      guard.always(() -> SqlEvents.translate(event).ifPresent(this::track));
    } else {
      guard.always(() -> servers.accept(event));
    }
  }

  private void track(Event event) {
    tracker.accept(event);
    if (event instanceof Event.JobStarted || event instanceof Event.ExecutionStarted) {
      wakeup.signal();
    } else {
      wakeup.progressed();
    }
  }
}
