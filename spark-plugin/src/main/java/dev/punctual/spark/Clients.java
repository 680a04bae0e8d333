package dev.punctual.spark;

import dev.punctual.input.BadInputException;
import dev.punctual.spark.config.DeadlineSpec;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import scala.Option;

/**
 * Answers for clients in other languages. One of Spark Connect has no JVM to call, but can reach
 * these through SQL's {@code java_method}.
 */
public final class Clients {
  private Clients() {}

  /** Whether the plugin is loaded in this driver. */
  public static boolean isLoaded() {
    Option<SparkContext> context = SparkContext$.MODULE$.getActive();
    return context.isDefined() && Punctual.isLoaded(context.get());
  }

  /** What is wrong with a deadline, or an empty text. */
  public static String faultIn(String deadline) {
    try {
      DeadlineSpec.parse(deadline);
      return "";
    } catch (BadInputException e) {
      return String.valueOf(e.getMessage());
    }
  }
}
