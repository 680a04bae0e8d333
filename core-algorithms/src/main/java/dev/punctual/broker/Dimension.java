package dev.punctual.broker;

import dev.punctual.input.Durations;
import dev.punctual.input.Spelling;
import dev.punctual.report.Text;
import java.time.Duration;

/** The survey's five dimensions of quality of service. */
public enum Dimension {
  /** Seconds from now until the job ends. */
  TIME,
  COST,
  /** How good the result is, from 0 to 1; below 1 where a cluster has sampled or stale data. */
  FIDELITY,
  /** The chance that the cluster does not fail before the job ends. */
  RELIABILITY,
  /** A level that the operator gives each cluster; higher is safer. */
  SECURITY;

  /** Returns the dimension with this name in any letter case, or throws with the valid names. */
  public static Dimension named(String name) {
    return Spelling.named(values(), "dimension", name);
  }

  public boolean lowerIsBetter() {
    return this == TIME || this == COST;
  }

  boolean isShare() {
    return this == FIDELITY || this == RELIABILITY;
  }

  /** Writes a value for people to read. */
  public String show(double value) {
    if (this == TIME) {
      return (value < 0 ? "-" : "") + Durations.format(Duration.ofMillis(Math.round(1000 * value)));
    }
    return isShare() ? Text.number(100 * value) + "%" : Text.number(value);
  }

  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
