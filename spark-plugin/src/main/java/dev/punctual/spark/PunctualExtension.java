package dev.punctual.spark;

import dev.punctual.spark.hint.HintRule;
import org.apache.spark.sql.SparkSessionExtensions;
import org.slf4j.LoggerFactory;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * Turns SQL's {@code DEADLINE('30s')} hint on, beside the plugin: {@code --conf
 * spark.sql.extensions=dev.punctual.spark.PunctualExtension}.
 *
 * <p>Like {@link PunctualPlugin} it is compiled for Java 8, so that it can step aside there.
 */
public final class PunctualExtension extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    try {
      HintRule.addTo(extensions);
    } catch (LinkageError e) {
      // The plugin gives the one warning, and Spark reports each hint as unrecognized.
      LoggerFactory.getLogger(PunctualExtension.class).debug("The hint cannot be loaded", e);
    }
    return BoxedUnit.UNIT;
  }
}
