package dev.punctual.spark.live;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;

/**
 * The deadlines that SQL executions have from hints, unparsed. Spark tells only while one runs,
 * which is when the backend asks. The answer is kept for the tracker, whose events may come later.
 */
public final class Hints {
  /** Spark's queue of events holds no more by default, so the tracker cannot be further behind. */
  private static final int MOST = 10_000;

  private final LongFunction<Optional<List<String>>> ofRunning;
  private final Map<Long, List<String>> known = new LinkedHashMap<>();

  /** {@code ofRunning} is empty where there is nothing to remember. */
  public Hints(LongFunction<Optional<List<String>>> ofRunning) {
    this.ofRunning = ofRunning;
  }

  synchronized List<String> of(long execution) {
    if (!known.containsKey(execution)) {
      ofRunning.apply(execution).ifPresent(deadlines -> known.put(execution, deadlines));
      if (known.size() > MOST) {
        known.remove(known.keySet().iterator().next());
      }
    }
    return known.getOrDefault(execution, List.of());
  }
}
