package dev.punctual.spark.config;

import static java.util.Objects.requireNonNull;

import dev.punctual.input.BadInputException;
import dev.punctual.input.Spelling;
import dev.punctual.policy.Policies;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value for every {@link Setting}. Immutable. */
public final class Settings {
  public static final String PLUGIN_CLASS = "dev.punctual.spark.PunctualPlugin";
  public static final String DEADLINE = Setting.DEADLINE.key();
  public static final String APPLICATION_DEADLINE = Setting.APPLICATION_DEADLINE.key();
  public static final String POLICY = Setting.POLICY.key();
  public static final String HISTORY_DIR = Setting.HISTORY_DIR.key();

  private final Map<String, String> conf;
  private final Map<Setting<?>, Object> values;

  private Settings(Map<String, String> conf, Map<Setting<?>, Object> values) {
    this.conf = conf;
    this.values = values;
  }

  /** Reads Spark's configuration, or throws a {@link BadInputException} that names the key. */
  public static Settings from(Map<String, String> conf) {
    Map<Setting<?>, Object> values = new HashMap<>();
    Setting.all().forEach(setting -> values.put(setting, read(conf, setting)));
    var settings = new Settings(Map.copyOf(conf), values);
    blaming(Setting.MODEL, () -> Values.policy(settings.policy()));
    return settings;
  }

  /** Whether a bad setting must stop Spark from starting. */
  public static boolean isStrict(Map<String, String> conf) {
    return read(conf, Setting.STRICT);
  }

  /** The same, but for some values by key. */
  public Settings with(Map<String, String> changes) {
    Map<Setting<?>, Object> changed = new HashMap<>(values);
    Setting.all().stream()
        .filter(setting -> changes.containsKey(setting.key()))
        .forEach(setting -> changed.put(setting, read(changes, setting)));
    return new Settings(conf, changed);
  }

  @SuppressWarnings("unchecked")
  public <T> T get(Setting<T> setting) {
    return (T) requireNonNull(values.get(setting));
  }

  /** The policy with its model, as {@link Policies#create} takes it. */
  public String policy() {
    return get(Setting.POLICY)
        + get(Setting.MODEL).map(file -> Policies.WITH_MODEL + file).orElse("");
  }

  /** Whether a query's value is its own, and not the one that its session began with. */
  public boolean isChosen(Setting<?> setting, @Nullable String text) {
    return text != null && !text.equals(conf.get(setting.key()));
  }

  /** Whether a key is, or was meant to be, one of Punctual's. */
  public static boolean isOurs(String key) {
    return key.regionMatches(true, 0, Setting.PREFIX, 0, Setting.PREFIX.length());
  }

  /** A warning for a key that looks like one of Punctual's and is not. */
  public static Optional<String> warningFor(String key) {
    if (!isOurs(key) || Setting.withKey(key).isPresent()) {
      return Optional.empty();
    }
    String nearest = Spelling.nearest(key, Setting.all().stream().map(Setting::key).toList());
    return Optional.of("There is no setting %s. Did you mean %s?".formatted(key, nearest));
  }

  private static <T> T read(Map<String, String> conf, Setting<T> setting) {
    return blaming(
        setting, () -> setting.parse(conf.getOrDefault(setting.key(), setting.byDefault())));
  }

  private static <T> T blaming(Setting<?> setting, Supplier<T> reader) {
    try {
      return reader.get();
    } catch (BadInputException e) {
      throw new BadInputException(setting + ": " + e.getMessage(), e);
    }
  }
}
