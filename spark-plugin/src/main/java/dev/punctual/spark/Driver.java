package dev.punctual.spark;

import static java.util.Objects.requireNonNull;

import com.codahale.metrics.MetricRegistry;
import dev.punctual.dispatch.Policy;
import dev.punctual.input.BadInputException;
import dev.punctual.input.Durations;
import dev.punctual.policy.Policies;
import dev.punctual.spark.backend.Installation;
import dev.punctual.spark.config.Setting;
import dev.punctual.spark.config.Settings;
import dev.punctual.spark.files.SmallFile;
import dev.punctual.spark.history.HistoryKeeper;
import dev.punctual.spark.journal.Journal;
import dev.punctual.spark.journal.QueryReport;
import dev.punctual.spark.journal.Redactor;
import dev.punctual.spark.live.Controls;
import dev.punctual.spark.live.KeyWatch;
import dev.punctual.spark.live.OutcomeLog;
import dev.punctual.spark.live.Reporting;
import dev.punctual.spark.live.TaskLog;
import dev.punctual.spark.metrics.Listeners;
import dev.punctual.spark.metrics.Metrics;
import dev.punctual.spark.rules.RulesWatcher;
import dev.punctual.spark.status.StatusKeeper;
import dev.punctual.spark.ui.EventLogWriter;
import dev.punctual.spark.ui.LiveSource;
import dev.punctual.spark.ui.Tab;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.Tuple2;

/** The plugin's life in the driver: it reads the settings, then starts Punctual or steps aside. */
final class Driver implements DriverPlugin {
  private static final Logger LOG = LoggerFactory.getLogger(PunctualPlugin.class);
  private static final Map<SparkContext, Driver> LOADED = new ConcurrentHashMap<>();

  private static final Duration LISTENERS_PATIENCE = Duration.ofSeconds(2);

  /** What to stop after the installation, in this order. */
  private final List<Runnable> stops = new CopyOnWriteArrayList<>();

  private final MetricRegistry registry = new MetricRegistry();
  private final Metrics metrics = new Metrics(registry);
  private final Listeners listeners = new Listeners(metrics.lostCalls());

  private volatile Journal journal = new Journal(0);
  private @Nullable SparkContext context;
  private volatile @Nullable Installation installation;

  private volatile @Nullable Throwable steppedAside;

  static Optional<Driver> of(SparkContext context) {
    return Optional.ofNullable(LOADED.get(context));
  }

  @Override
  public Map<String, String> init(SparkContext sparkContext, PluginContext unused) {
    context = sparkContext;
    return Map.of();
  }

  /** Spark calls this at the end of its start-up: the scheduler exists, and no job does yet. */
  @Override
  public void registerMetrics(String applicationId, PluginContext plugin) {
    SparkContext spark = requireNonNull(context);
    if (LOADED.putIfAbsent(spark, this) != null) {
      return;
    }
    Map<String, String> conf =
        Arrays.stream(spark.getConf().getAll())
            .filter(setting -> Settings.isOurs(setting._1()))
            .collect(Collectors.toMap(Tuple2::_1, Tuple2::_2));
    metrics.watch(
        () -> failure().isEmpty(),
        () -> installation().map(running -> running.running(Optional.empty())).orElse(List.of()),
        () -> installation().flatMap(Installation::applicationForecast));
    plugin.metricRegistry().registerAll(registry);
    var keys = new KeyWatch(conf);
    conf.forEach(keys::check);
    boolean strict = false;
    try {
      strict = Settings.isStrict(conf);
      start(spark, new Controls(Settings.from(conf)), keys);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      stopChores();
      stepAside(e, strict);
    }
  }

  private void start(SparkContext spark, Controls controls, KeyWatch keys)
      throws ReflectiveOperationException {
    Configuration hadoop = spark.hadoopConfiguration();
    Policy policy = Policies.create(controls.settings().policy());
    controls
        .get(Setting.RULES_FILE)
        .ifPresent(file -> watchRules(new SmallFile(file, hadoop), controls));
    controls.get(Setting.LISTENERS).forEach(name -> addListener(name, controls));
    journal = new Journal(controls.get(Setting.RETAINED));
    Installation started =
        Installation.start(spark, controls, policy, keys, reporting(spark, controls));
    installation = started;
    if (controls.get(Setting.UI) && spark.ui().isDefined()) {
      addTab(spark, new LiveSource(started, journal, controls));
    }
    controls
        .get(Setting.STATUS_FILE)
        .ifPresent(
            file -> {
              var keeper = new StatusKeeper(new SmallFile(file, hadoop), started::status);
              keeper.start();
              stops.add(keeper::stop);
            });
    controls
        .get(Setting.HISTORY_DIR)
        .ifPresent(dir -> stops.add(HistoryKeeper.start(dir, hadoop, started.history())::stop));
    LOG.info(
        "Punctual has started with the policy {}, in the mode {}",
        controls.settings().policy(),
        controls.get(Setting.MODE));
  }

  private static void addTab(SparkContext spark, LiveSource source) {
    try {
      Tab.attach(spark.ui().get(), source);
    } catch (RuntimeException | LinkageError e) {
      LOG.warn("Punctual cannot add its tab to Spark's UI. Nothing else is affected.", e);
    }
  }

  private Reporting reporting(SparkContext spark, Controls controls) {
    SparkConf conf = spark.getConf();
    Consumer<QueryReport> eventLog =
        controls.get(Setting.UI) && spark.isEventLogEnabled()
            ? new EventLogWriter(spark)
            : report -> {};
    return new Reporting(
        new TaskLog(),
        new Redactor(key -> conf.get(key, null)),
        new Publisher(journal, eventLog, metrics, listeners));
  }

  /** Deadlines matter more than hearing of them, so a bad class stops only a strict start. */
  private void addListener(String className, Controls controls) {
    try {
      listeners.add(Listeners.instantiate(className));
    } catch (BadInputException e) {
      if (controls.get(Setting.STRICT)) {
        throw e;
      }
      LOG.error("Punctual goes on without a listener. {}", e.getMessage());
    }
  }

  private void watchRules(SmallFile file, Controls controls) {
    var watcher =
        new RulesWatcher(
            file,
            rules -> {
              controls.follow(rules);
              installation().ifPresent(Installation::controlsChanged);
            });
    stops.add(watcher::stop);
    if (!watcher.start() && controls.get(Setting.STRICT)) {
      throw new BadInputException(
          "%s: %s cannot be used, as the log explains".formatted(Setting.RULES_FILE, file));
    }
  }

  @Override
  public void shutdown() {
    if (context != null) {
      LOADED.remove(context, this);
    }
    installation()
        .ifPresent(
            running -> {
              reportIdle("Holding slots for deadlines", running.heldIdleTime());
              reportIdle("The reserve", running.reservedIdleTime());
              running.stop();
            });
    stopChores();
    listeners.stop(LISTENERS_PATIENCE);
  }

  private void stopChores() {
    stops.forEach(Runnable::run);
    stops.clear();
  }

  private static void reportIdle(String cause, Duration idle) {
    if (!idle.isZero()) {
      LOG.info("{} left {} of slot time idle", cause, Durations.format(idle));
    }
  }

  Listeners listeners() {
    return listeners;
  }

  /** The kept reports of the queries that have ended, once Spark's events have caught up. */
  List<QueryReport> ended() {
    try {
      if (installation != null) {
        installation.awaitOutcomes(new OutcomeLog());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return journal.contents().reports();
  }

  Optional<Installation> installation() {
    return Optional.ofNullable(installation);
  }

  Optional<Throwable> failure() {
    return Optional.ofNullable(steppedAside)
        .or(() -> installation().flatMap(Installation::failure));
  }

  private void stepAside(Throwable cause, boolean strict) {
    steppedAside = cause;
    if (strict) {
      String reason = cause instanceof BadInputException ? cause.getMessage() : cause.toString();
      throw new IllegalStateException(
          "Punctual cannot start, and " + Setting.STRICT + " is true. " + reason, cause);
    }
    if (cause instanceof BadInputException) {
      LOG.error("Punctual steps aside, and Spark schedules as usual. {}", cause.getMessage());
    } else {
      LOG.warn("Punctual does not know this Spark's internals, and steps aside.", cause);
    }
  }
}
