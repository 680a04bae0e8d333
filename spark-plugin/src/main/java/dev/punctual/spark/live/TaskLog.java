package dev.punctual.spark.live;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The task attempts of the running queries that have a deadline, from which their time is accounted
 * for. A task of any other query costs one look-up, without a lock. Thread-safe.
 */
public final class TaskLog {
  /** About 40 MB. A stage that would exceed it is dropped, and its query goes unexplained. */
  static final int MOST_TASKS = 500_000;

  private static final int MOST_QUEUE_TIMES = 4096;

  /** An attempt at a task, in Spark's milliseconds. One that runs has no finish yet. */
  public record Task(
      int partition,
      String executor,
      long launch,
      long finish,
      boolean succeeded,
      long gcMillis,
      long fetchWaitMillis) {}

  private final Map<Integer, StageLog> watched = new ConcurrentHashMap<>();

  /** By task set. The scheduler may tell of one before Spark's events do. */
  private final Map<Long, Long> queueTimes = new LinkedHashMap<>();

  private int tasks;

  public boolean watches(int stage) {
    return watched.containsKey(stage);
  }

  public void submitted(int stage, int attempt, int width, long time) {
    update(stage, log -> log.submitted(attempt, width, time));
  }

  public void completed(int stage, int attempt, boolean succeeded, long time) {
    update(stage, log -> log.completed(attempt, succeeded, time));
  }

  public void started(int stage, int attempt, long id, Task task) {
    update(stage, log -> log.started(attempt, id, task));
  }

  public void ended(int stage, int attempt, long id, Task task) {
    update(stage, log -> log.ended(attempt, id, task));
  }

  /** Spark stamps a submission before it serializes the tasks, which is still the driver's time. */
  synchronized void queued(long taskSet, long time) {
    queueTimes.put(taskSet, time);
    if (queueTimes.size() > MOST_QUEUE_TIMES) {
      queueTimes.remove(queueTimes.keySet().iterator().next());
    }
  }

  synchronized void watch(int stage) {
    watched.computeIfAbsent(stage, StageLog::new).watchers++;
  }

  synchronized void release(int stage) {
    StageLog log = watched.get(stage);
    if (log != null && --log.watchers == 0) {
      tasks -= log.size();
      log.taskSets().forEach(queueTimes::remove);
      watched.remove(stage);
    }
  }

  /** Reads those of the stages that are watched, by their ids. */
  synchronized <T> Map<Integer, T> read(Iterable<Integer> stages, Function<StageLog, T> reader) {
    Map<Integer, T> read = new HashMap<>();
    for (int stage : stages) {
      StageLog log = watched.get(stage);
      if (log != null) {
        log.takeQueueTimes(queueTimes);
        read.put(stage, reader.apply(log));
      }
    }
    return read;
  }

  private synchronized void update(int stage, Consumer<StageLog> change) {
    StageLog log = watched.get(stage);
    if (log != null) {
      tasks -= log.size();
      change.accept(log);
      if (tasks + log.size() > MOST_TASKS) {
        log.drop();
      }
      tasks += log.size();
    }
  }
}
