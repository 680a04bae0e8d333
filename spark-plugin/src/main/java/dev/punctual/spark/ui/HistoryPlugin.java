package dev.punctual.spark.ui;

import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.status.AppHistoryServerPlugin;
import org.apache.spark.status.ElementTrackingStore;
import org.apache.spark.ui.SparkUI;
import org.slf4j.LoggerFactory;
import scala.collection.immutable.List;
import scala.collection.immutable.List$;
import scala.collection.immutable.Seq;

/**
 * Adds the tab to a History Server that has the jar on its class path. If anything here threw, no
 * application would open at all. So, like the event, it is compiled for Java 8.
 */
public final class HistoryPlugin implements AppHistoryServerPlugin {
  /** Spark 4 calls this very signature, and 3.5 the bridge that the compiler adds for its Seq. */
  @Override
  public Seq<SparkListener> createListeners(SparkConf conf, ElementTrackingStore store) {
    List<SparkListener> none = List$.MODULE$.empty();
    try {
      return none.$colon$colon(LogReader.into(store, conf));
    } catch (RuntimeException | LinkageError e) {
      warn(e);
      return none;
    }
  }

  @Override
  public void setupUI(SparkUI ui) {
    try {
      LoggedSource.attachIfAny(ui);
    } catch (RuntimeException | LinkageError e) {
      warn(e);
    }
  }

  private static void warn(Throwable cause) {
    LoggerFactory.getLogger(HistoryPlugin.class)
        .warn("This application is shown without Punctual's tab.", cause);
  }
}
