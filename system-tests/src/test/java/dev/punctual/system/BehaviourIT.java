package dev.punctual.system;

import dev.punctual.jobs.safety.Behaviour;
import dev.punctual.spark.config.Settings;
import dev.punctual.system.support.NoFallback;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;

/** The local part of {@code system-tests/matrix}. Its last run breaks the policy. */
class BehaviourIT {
  @Test
  @NoFallback.Expected
  void jobsSurviveFaultsWithStockSparksAnswers() throws Exception {
    Behaviour.check(
        new SparkConf()
            .setMaster("local[4,4]")
            .set("spark.plugins", Settings.PLUGIN_CLASS)
            .set("spark.ui.enabled", "false"));
  }
}
