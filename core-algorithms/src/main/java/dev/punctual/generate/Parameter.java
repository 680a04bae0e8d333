package dev.punctual.generate;

import dev.punctual.format.Limits;
import dev.punctual.input.BadInputException;
import dev.punctual.input.Spelling;
import dev.punctual.report.Text;

/**
 * A number that shapes a {@link Recipe}. The defaults are those of the first experiment of Wang,
 * Huang and Deng (2012).
 */
public enum Parameter {
  TASKS(100, 1, Limits.ITEMS),
  PROCESSORS(10, 1, Limits.PROCESSORS),
  /** The most children of a task in random and layered graphs, and a tree's branching. */
  MAX_OUT_DEGREE(4, 1, 1_000_000),
  MIN_TIME(5, 0, 1_000_000_000),
  MAX_TIME(50, 0, 1_000_000_000),
  /** The mean time of an edge divided by the mean time of a task. It alone may have a fraction. */
  CCR(1, 0, 1_000_000);

  private final int byDefault;
  private final int least;
  private final int most;

  Parameter(int byDefault, int least, int most) {
    this.byDefault = byDefault;
    this.least = least;
    this.most = most;
  }

  /** Returns the parameter with a name such as {@code max-time}, or throws with the valid ones. */
  public static Parameter named(String name) {
    return Spelling.named(values(), "parameter", name);
  }

  double byDefault() {
    return byDefault;
  }

  void check(double value) {
    boolean whole = this != Parameter.CCR;
    if (Double.isNaN(value)
        || value < least
        || value > most
        || (whole && value != Math.rint(value))) {
      throw new BadInputException(
          "%s is %s; give a %snumber from %d to %d"
              .formatted(this, Text.number(value), whole ? "whole " : "", least, most));
    }
  }

  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
