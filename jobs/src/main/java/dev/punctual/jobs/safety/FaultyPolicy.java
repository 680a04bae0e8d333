package dev.punctual.jobs.safety;

import dev.punctual.dispatch.Directive;
import dev.punctual.dispatch.Policy;
import dev.punctual.dispatch.Snapshot;
import dev.punctual.policy.Policies;

/** A sound policy that a run can swap for a broken one. Spark makes it, so its state is static. */
public final class FaultyPolicy implements Policy {
  private static volatile Policy current = Policies.create(Policies.DEFAULT);

  /** Returns the one that it replaces. */
  static Policy use(Policy policy) {
    Policy before = current;
    current = policy;
    return before;
  }

  @Override
  public Directive decide(Snapshot snapshot) {
    return current.decide(snapshot);
  }

  @Override
  public double patience() {
    return current.patience();
  }
}
