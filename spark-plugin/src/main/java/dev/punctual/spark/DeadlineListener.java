package dev.punctual.spark;

/**
 * Hears how deadlines fare. Add one with {@link Punctual#addListener}, or name its class in {@code
 * spark.punctual.listeners}.
 *
 * <p>Each listener is called on a thread of its own, in the order of events. One that is slow or
 * throws holds up no query and no other listener. Once it is 10,000 calls behind, it loses calls.
 */
public interface DeadlineListener {
  /** A query, or the whole application, will probably miss its deadline. Called once for each. */
  default void onAtRisk(Forecast forecast) {}

  default void onMet(Outcome outcome) {}

  /**
   * A query finished late, or Punctual cancelled or refused it on account of its deadline. Its
   * outcome has a cause.
   */
  default void onMissed(Outcome outcome) {}

  /** A query with a deadline failed, or someone else cancelled it. */
  default void onFailed(Outcome outcome) {}
}
