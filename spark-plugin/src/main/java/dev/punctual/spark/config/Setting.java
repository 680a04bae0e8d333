package dev.punctual.spark.config;

import dev.punctual.dispatch.Slots;
import dev.punctual.input.BadInputException;
import dev.punctual.input.Durations;
import dev.punctual.policy.Policies;
import dev.punctual.save.Objective;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A setting: its key, default and meaning, and how to read it. {@link #all} lists them. */
public final class Setting<T> {
  /** Who can give it, besides whoever starts Spark. */
  public enum Scope {
    /** Nobody. */
    START_UP,

    /** The operator, in the rules file, at any time. */
    SWITCH,

    /** Any session or thread, for its own queries. */
    QUERY
  }

  public static final String PREFIX = "spark.punctual.";

  private static final List<Setting<?>> ALL = new ArrayList<>();

  public static final Setting<Optional<DeadlineSpec>> DEADLINE =
      new Setting<>(
          "deadline",
          "",
          Scope.QUERY,
          DeadlineSpec::parseSetting,
          "When a query or micro-batch is due: a duration from its start, or an instant.");

  public static final Setting<Double> IMPORTANCE =
      new Setting<>(
          "importance",
          "1",
          Scope.QUERY,
          Values::importance,
          "What meeting a query's deadline is worth, when not all can be met.");

  public static final Setting<Boolean> PREEMPTIBLE =
      new Setting<>(
          "preemptible",
          "false",
          Scope.QUERY,
          Values::flag,
          "Lets a query's tasks be preempted even if they write or have side effects.");

  public static final Setting<Optional<DeadlineSpec>> APPLICATION_DEADLINE =
      new Setting<>(
          "application.deadline",
          "",
          Scope.START_UP,
          DeadlineSpec::parseSetting,
          "When the whole application is due: a duration from its submission, or an instant.");

  public static final Setting<Optional<String>> APPLICATION_NAME =
      new Setting<>(
          "application.name",
          "",
          Scope.START_UP,
          Values::text,
          "The name under which history keeps its runs, in place of Spark's name without dates and ids.");

  public static final Setting<String> POLICY =
      new Setting<>(
          "policy",
          Policies.DEFAULT,
          Scope.START_UP,
          Values::policy,
          "Who decides: punctual, or edf for earliest deadline first.");

  public static final Setting<Optional<String>> MODEL =
      new Setting<>(
          "model",
          "",
          Scope.START_UP,
          Values::text,
          "For research: a local file with a learned policy's model.");

  public static final Setting<Optional<String>> HISTORY_DIR =
      new Setting<>(
          "history.dir",
          "",
          Scope.START_UP,
          Values::text,
          "A folder on any Hadoop file system that keeps estimates between runs.");

  public static final Setting<Optional<String>> STATUS_FILE =
      new Setting<>(
          "status.file",
          "",
          Scope.START_UP,
          Values::text,
          "A JSON file on any Hadoop file system that the driver keeps its forecast and outcome in.");

  public static final Setting<Optional<String>> STATUS_RUN =
      new Setting<>(
          "status.run",
          "",
          Scope.START_UP,
          Values::text,
          "Any text for the status file to repeat, which tells this run from the last.");

  public static final Setting<Slots> RESERVE =
      new Setting<>(
          "reserve",
          "0",
          Scope.START_UP,
          Slots::parse,
          "The slots to keep free of long tasks: a number such as 4, or a share such as 25%.");

  public static final Setting<Duration> SHORT_TASK =
      new Setting<>(
          "reserve.shortTask",
          "1s",
          Scope.START_UP,
          Durations::parse,
          "The longest task that may use the reserve without being urgent.");

  public static final Setting<Optional<String>> RULES_FILE =
      new Setting<>(
          "rules.file",
          "",
          Scope.START_UP,
          Values::text,
          "The operator's rules and switches, on any Hadoop file system. Changes need no restart.");

  public static final Setting<Objective> OBJECTIVE =
      new Setting<>(
          "objective",
          "time",
          Scope.START_UP,
          Objective::parse,
          "What slack is spent on: nothing (time), cost or energy. The last two need dynamic allocation.");

  public static final Setting<Optional<String>> CLUSTER_FILE =
      new Setting<>(
          "cluster.file",
          "",
          Scope.START_UP,
          Values::text,
          "A file on the driver's disk with the prices, power and interruption rates of executors.");

  public static final Setting<Duration> EXECUTOR_START_UP =
      new Setting<>(
          "executor.startUp",
          "1m",
          Scope.START_UP,
          Durations::parse,
          "How long a new executor takes to arrive. That much slack is never spent.");

  public static final Setting<List<String>> LISTENERS =
      new Setting<>(
          "listeners",
          "",
          Scope.START_UP,
          Values::list,
          "Classes that implement DeadlineListener, with commas between. They hear of risks and outcomes.");
  public static final Setting<Boolean> UI =
      new Setting<>(
          "ui.enabled",
          "true",
          Scope.START_UP,
          Values::flag,
          "Add a tab to the Spark UI, and write what the History Server needs for it to the event log.");
  public static final Setting<Integer> RETAINED =
      new Setting<>(
          "ui.retainedQueries",
          "1000",
          Scope.START_UP,
          Values::retained,
          "The tab and the table of outcomes keep this many queries that met their deadlines, and as many others.");
  public static final Setting<Mode> MODE =
      new Setting<>(
          "mode",
          "on",
          Scope.SWITCH,
          Mode::parse,
          "on; shadow, which only forecasts and reports; or off.");

  public static final Setting<Boolean> PREEMPT =
      new Setting<>(
          "preempt",
          "false",
          Scope.SWITCH,
          Values::flag,
          "Kill young tasks, which Spark runs again later, where that saves a deadline.");

  public static final Setting<Duration> MOST_LOST =
      new Setting<>(
          "preempt.mostLost",
          "30s",
          Scope.SWITCH,
          Durations::parse,
          "A task that has run for longer is not preempted.");

  public static final Setting<Boolean> CANCEL_ON_MISS =
      new Setting<>(
          "cancelOnMiss",
          "false",
          Scope.SWITCH,
          Values::flag,
          "Cancel a query when its deadline passes.");

  public static final Setting<Boolean> REFUSE =
      new Setting<>(
          "refuse",
          "false",
          Scope.SWITCH,
          Values::flag,
          "Fail a query at its start if it cannot meet its deadline.");

  public static final Setting<Boolean> STRICT =
      new Setting<>(
          "strict",
          "false",
          Scope.START_UP,
          Values::flag,
          "Refuse to start on a bad setting, where Punctual would otherwise step aside.");

  private static final Pattern QUOTED = Pattern.compile("^(['\"])(.*)\\1$");

  private final String name;
  private final String key;
  private final String byDefault;
  private final Scope scope;
  private final Function<String, T> parser;
  private final String meaning;

  private Setting(
      String name, String byDefault, Scope scope, Function<String, T> parser, String meaning) {
    this.name = name;
    this.key = PREFIX + name;
    this.byDefault = byDefault;
    this.scope = scope;
    this.parser = parser;
    this.meaning = meaning;
    ALL.add(this);
  }

  public static List<Setting<?>> all() {
    return List.copyOf(ALL);
  }

  public static Optional<Setting<?>> withKey(String key) {
    return ALL.stream().filter(setting -> setting.key.equals(key)).findFirst();
  }

  public String key() {
    return key;
  }

  /** Its key without the prefix, as the rules file has it. */
  public String name() {
    return name;
  }

  /** As a user would write it; empty if there is none. */
  public String byDefault() {
    return byDefault;
  }

  public Scope scope() {
    return scope;
  }

  public String meaning() {
    return meaning;
  }

  /** Reads a value, or throws {@link BadInputException}. */
  public T parse(String text) {
    return parser.apply(unquoted(text));
  }

  @Override
  public String toString() {
    return key;
  }

  /** SQL's {@code SET} keeps the quotes that people put around a value. */
  public static String unquoted(String text) {
    return QUOTED.matcher(text.strip()).replaceFirst("$2").strip();
  }
}
