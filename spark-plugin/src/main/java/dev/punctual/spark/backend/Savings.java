package dev.punctual.spark.backend;

import dev.punctual.dispatch.Executor;
import dev.punctual.dispatch.Snapshot;
import dev.punctual.dispatch.Staffing;
import dev.punctual.format.ExecutorKind;
import dev.punctual.input.BadInputException;
import dev.punctual.save.Elasticity;
import dev.punctual.save.Objective;
import dev.punctual.save.Saver;
import dev.punctual.save.Tariffs;
import dev.punctual.save.Usage;
import dev.punctual.spark.config.Setting;
import dev.punctual.spark.config.Settings;
import dev.punctual.spark.live.Seconds;
import dev.punctual.spark.live.Staffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Meters the executors, and passes the {@link Saver}'s limit on to dynamic allocation. It has a
 * thread of its own, because the cluster manager can be slow to answer.
 */
final class Savings implements Staffer {
  private static final Logger LOG = LoggerFactory.getLogger(Savings.class);
  private static final long PERIOD_MILLIS = 100;

  private final Backend backend;
  private final Tariffs tariffs;
  private final Optional<Allocation> allocation;
  private final Saver saver;
  private final Map<String, ExecutorKind> kinds = new ConcurrentHashMap<>();
  private final Thread thread = new Thread(this::run, "punctual-savings");
  private volatile OptionalInt limit = OptionalInt.empty();
  private volatile Usage usage = Usage.NONE;
  private double meteredAt;

  Savings(SparkContext context, Settings settings, Backend backend)
      throws ReflectiveOperationException {
    this.backend = backend;
    tariffs = tariffs(settings);
    boolean saving = tariffs.objective() != Objective.TIME;
    allocation = saving ? Allocation.of(context) : Optional.empty();
    if (saving && allocation.isEmpty()) {
      LOG.warn(
          "The objective {} saves nothing without spark.dynamicAllocation.enabled on a cluster",
          tariffs.objective());
    }
    saver = new Saver(tariffs, this::kindOf, elasticity(context.getConf(), settings));
  }

  void start() {
    if (tariffs.matter()) {
      thread.setDaemon(true);
      thread.start();
    }
  }

  void stop() {
    thread.interrupt();
    if (tariffs.matter()) {
      LOG.info("The application used {}", usage);
    }
  }

  @Override
  public Staffing staff(Snapshot snapshot, boolean maySave) {
    boolean possible = allocation.filter(Allocation::canBeLimited).isPresent();
    Staffing staffing = saver.decide(snapshot, maySave && possible);
    if (!staffing.limit().equals(limit)) {
      LOG.debug("Executors: {}", staffing);
    }
    limit = staffing.limit();
    return staffing;
  }

  private void run() {
    try {
      while (backend.guard.isIntact()) {
        backend.guard.run(this::meter);
        narrow(backend.guard.get(backend::lacksExecutors, true) ? OptionalInt.empty() : limit);
        Thread.sleep(PERIOD_MILLIS);
      }
      narrow(OptionalInt.empty());
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  private void narrow(OptionalInt executors) {
    allocation.ifPresent(bounds -> backend.guard.always(() -> bounds.limit(executors)));
  }

  private void meter() {
    Map<String, Double> busyShares =
        backend.locked(
            dispatcher ->
                dispatcher.executors().stream()
                    .collect(
                        Collectors.toMap(
                            Executor::id, each -> 1 - (double) each.freeSlots() / each.slots())));
    double now = backend.now();
    Usage sum = usage;
    for (Map.Entry<String, Double> executor : busyShares.entrySet()) {
      sum = sum.plus(kindOf(executor.getKey()), now - meteredAt, executor.getValue());
    }
    usage = sum;
    meteredAt = now;
    kinds.keySet().retainAll(busyShares.keySet());
  }

  private ExecutorKind kindOf(String executor) {
    return kinds.computeIfAbsent(executor, id -> backend.roster.describe(id, tariffs::kindOf));
  }

  private static Tariffs tariffs(Settings settings) {
    Objective objective = settings.get(Setting.OBJECTIVE);
    try {
      return settings
          .get(Setting.CLUSTER_FILE)
          .map(file -> Tariffs.read(objective, Path.of(file)))
          .orElseGet(() -> new Tariffs(objective, List.of()));
    } catch (BadInputException e) {
      throw new BadInputException(Setting.CLUSTER_FILE + ": " + e.getMessage(), e);
    }
  }

  private static Elasticity elasticity(SparkConf conf, Settings settings) {
    double slots = conf.getInt("spark.executor.cores", 1) / conf.getDouble("spark.task.cpus", 1);
    return new Elasticity(
        conf.getInt("spark.dynamicAllocation.minExecutors", 0),
        Math.max(1, (int) slots),
        Seconds.of(settings.get(Setting.EXECUTOR_START_UP)),
        (double) conf.getTimeAsSeconds("spark.dynamicAllocation.executorIdleTimeout", "60s"));
  }
}
