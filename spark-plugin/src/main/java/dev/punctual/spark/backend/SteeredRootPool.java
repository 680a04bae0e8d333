package dev.punctual.spark.backend;

import dev.punctual.dispatch.Dispatcher.Round;
import dev.punctual.dispatch.OpenStage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.spark.scheduler.Pool;
import org.apache.spark.scheduler.Schedulable;
import org.apache.spark.scheduler.TaskSetManager;
import scala.collection.mutable.ArrayBuffer;

/**
 * Stands in for Spark's root pool, and shares its children. Every task set stays in the pool that
 * its user chose; only the order of each round of offers changes.
 */
final class SteeredRootPool extends Pool {
  private final Pool stock;
  private final Backend backend;

  SteeredRootPool(Pool stock, Backend backend) {
    super(stock.poolName(), stock.schedulingMode(), stock.minShare(), stock.weight());
    this.stock = stock;
    this.backend = backend;
  }

  @Override
  public ArrayBuffer<TaskSetManager> getSortedTaskSetQueue() {
    ArrayBuffer<TaskSetManager> queue = stock.getSortedTaskSetQueue();
    return backend.guard.get(() -> reordered(queue), queue);
  }

  /** Only a pool of the FAIR mode can have a minimum share. */
  static boolean isBelowMinimumShare(TaskSetManager tasks) {
    Pool pool = tasks.parent();
    return pool != null && pool.runningTasks() < pool.minShare();
  }

  private ArrayBuffer<TaskSetManager> reordered(ArrayBuffer<TaskSetManager> queue) {
    backend.reviver.beginRound();
    Round round = backend.dispatcher.beginRound(backend.now());
    if (round.ranked().isEmpty() || !backend.controls.isOn()) {
      return queue;
    }
    Map<OpenStage, TaskSetManager> ranked = new HashMap<>();
    List<TaskSetManager> order = new ArrayList<>();
    for (int i = 0; i < queue.length(); i++) {
      if (queue.apply(i) instanceof SteeredTaskSet steered && steered.stage().isRanked()) {
        ranked.put(steered.stage(), steered);
      } else {
        order.add(queue.apply(i));
      }
    }
    int place = round.unrankedFirst() ? order.size() : 0;
    Set<OpenStage> unlisted = new HashSet<>(ranked.keySet());
    for (OpenStage stage : round.ranked()) {
      TaskSetManager tasks = ranked.get(stage);
      if (tasks != null) {
        order.add(place++, tasks);
        unlisted.remove(stage);
      }
    }
    if (!unlisted.isEmpty()) {
      throw new IllegalStateException("The dispatcher has lost track of a task set");
    }
    order.sort(Comparator.comparing(tasks -> !isBelowMinimumShare(tasks)));
    return Portable.buffer(order);
  }

  @Override
  public ConcurrentLinkedQueue<Schedulable> schedulableQueue() {
    return stock.schedulableQueue();
  }

  @Override
  public ConcurrentHashMap<String, Schedulable> schedulableNameToSchedulable() {
    return stock.schedulableNameToSchedulable();
  }

  @Override
  public void addSchedulable(Schedulable schedulable) {
    stock.addSchedulable(schedulable);
  }

  @Override
  public int runningTasks() {
    return stock.runningTasks();
  }
}
