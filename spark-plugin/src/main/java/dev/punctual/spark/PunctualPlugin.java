package dev.punctual.spark;

import java.util.Collections;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Turns Punctual on: {@code --conf spark.plugins=dev.punctual.spark.PunctualPlugin}.
 *
 * <p>Spark loads this class in the driver and in every executor, and fails if it cannot. So it is
 * compiled for Java 8, and steps aside where the rest of Punctual cannot be loaded.
 */
public final class PunctualPlugin implements SparkPlugin {
  @Override
  public DriverPlugin driverPlugin() {
    try {
      return new Driver();
    } catch (LinkageError e) {
      return new SteppedAside(e);
    }
  }

  /** Punctual does nothing on executors. */
  @Override
  public @Nullable ExecutorPlugin executorPlugin() {
    return null;
  }

  private static final class SteppedAside implements DriverPlugin {
    private static final String STRICT = "spark.punctual.strict";

    private final LinkageError cause;

    SteppedAside(LinkageError cause) {
      this.cause = cause;
    }

    @Override
    public Map<String, String> init(SparkContext spark, PluginContext unused) {
      String reason =
          cause instanceof UnsupportedClassVersionError
              ? "It needs Java 17 or later, and this is Java " + System.getProperty("java.version")
              : "It cannot be loaded: " + cause;
      if (spark.getConf().get(STRICT, "").trim().equalsIgnoreCase("true")) {
        throw new IllegalStateException(
            "Punctual cannot start, and " + STRICT + " is true. " + reason, cause);
      }
      LoggerFactory.getLogger(PunctualPlugin.class)
          .warn("Punctual steps aside, and Spark schedules as usual. {}", reason);
      return Collections.emptyMap();
    }
  }
}
