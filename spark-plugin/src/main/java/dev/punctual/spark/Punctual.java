package dev.punctual.spark;

import dev.punctual.spark.backend.Installation;
import dev.punctual.spark.config.DeadlineSpec;
import dev.punctual.spark.config.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Gives queries a deadline from code.
 *
 * <pre>{@code
 * Deadline deadline = Punctual.of(spark).deadline("30s");
 * List<Row> rows = deadline.call(() -> report.collectAsList());
 * deadline.outcomes().forEach(System.out::println);
 * }</pre>
 */
public final class Punctual {
  private final SparkContext context;
  private final Driver driver;

  private Punctual(SparkContext context, Driver driver) {
    this.context = context;
    this.driver = driver;
  }

  /**
   * Returns Punctual in this session's application.
   *
   * @throws IllegalStateException if the plugin is not loaded
   */
  public static Punctual of(SparkSession spark) {
    return of(spark.sparkContext());
  }

  /**
   * Returns Punctual in this application.
   *
   * @throws IllegalStateException if the plugin is not loaded
   */
  public static Punctual of(SparkContext context) {
    return new Punctual(context, Driver.of(context).orElseThrow(() -> notLoaded(context)));
  }

  /** Whether {@link #of} would succeed, for code that must also run without the plugin. */
  public static boolean isLoaded(SparkContext context) {
    return Driver.of(context).isPresent();
  }

  /**
   * Makes a deadline from a duration such as {@code 90s}, or from an ISO-8601 instant with its
   * offset.
   *
   * @throws IllegalArgumentException if the text is neither
   */
  public Deadline deadline(String text) {
    return deadline(DeadlineSpec.parse(text));
  }

  /** Makes a deadline that starts anew for each query. */
  public Deadline deadline(Duration duration) {
    return deadline(new DeadlineSpec.After(duration));
  }

  /** Makes a deadline that all queries under it share. */
  public Deadline deadline(Instant instant) {
    return deadline(new DeadlineSpec.At(instant));
  }

  private Deadline deadline(DeadlineSpec spec) {
    return new Deadline(context, driver.installation(), spec);
  }

  /**
   * Returns the latest forecast for each running query that has a deadline, in the order in which
   * they are served. A query has one from its first job on.
   */
  public List<Forecast> forecasts() {
    return driver.installation().map(Installation::forecasts).orElse(List.of());
  }

  /**
   * Returns the latest forecast for the whole application, with the queries that it has yet to
   * submit, if it has a deadline. It is partial until history holds an earlier run.
   */
  public Optional<Forecast> applicationForecast() {
    return driver.installation().flatMap(Installation::applicationForecast);
  }

  /**
   * Returns how the application's latest queries with a deadline ended, one row each, in the order
   * of starting. It waits briefly for Spark's events to catch up, and does not change afterwards.
   */
  public Dataset<Row> outcomesTable(SparkSession spark) {
    return OutcomesTable.of(spark, driver.ended());
  }

  /** Has a listener told of risks and outcomes from now on. Adding it again changes nothing. */
  public void addListener(DeadlineListener listener) {
    driver.listeners().add(listener);
  }

  /** Stops telling a listener, which still gets the calls that are on their way. */
  public void removeListener(DeadlineListener listener) {
    driver.listeners().remove(listener);
  }

  /**
   * Returns the slot time for which the slots of {@code spark.punctual.reserve} have stood empty.
   */
  public Duration reservedIdleTime() {
    return driver.installation().map(Installation::reservedIdleTime).orElse(Duration.ZERO);
  }

  /**
   * Returns the slot time that was left idle so far, while tasks waited, to keep slots for queries.
   */
  public Duration heldIdleTime() {
    return driver.installation().map(Installation::heldIdleTime).orElse(Duration.ZERO);
  }

  /**
   * Returns why Spark's own scheduling has taken over, or nothing while Punctual is in charge. Code
   * under a deadline runs either way.
   */
  public Optional<Throwable> failure() {
    return driver.failure();
  }

  private static IllegalStateException notLoaded(SparkContext context) {
    return new IllegalStateException(
        context.isStopped()
            ? "This SparkContext has stopped"
            : "Punctual's plugin is not loaded. Start Spark with --jars punctual.jar --conf spark.plugins="
                + Settings.PLUGIN_CLASS);
  }
}
