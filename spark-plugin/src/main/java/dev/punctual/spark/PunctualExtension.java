package dev.punctual.spark;

import dev.punctual.spark.config.Settings;
import dev.punctual.spark.hint.HintRule;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.slf4j.LoggerFactory;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * Turns SQL's {@code DEADLINE('30s')} hint on, beside the plugin: {@code --conf
 * spark.sql.extensions=dev.punctual.spark.PunctualExtension}.
 */
public final class PunctualExtension extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    extensions.injectResolutionRule(spark -> new HintRule(() -> warnIfAlone(spark)));
    return BoxedUnit.UNIT;
  }

  private static void warnIfAlone(SparkSession spark) {
    if (!Punctual.isLoaded(spark.sparkContext())) {
      LoggerFactory.getLogger(PunctualExtension.class)
          .warn("A DEADLINE hint does nothing without spark.plugins={}", Settings.PLUGIN_CLASS);
    }
  }
}
