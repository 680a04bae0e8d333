package dev.punctual.jobs.safety;

import java.io.Serializable;
import org.apache.spark.TaskContext;

/** What goes wrong inside a task. */
@FunctionalInterface
interface Trap extends Serializable {
  Trap NONE = (step, task) -> {};

  /** The places in a {@link Job} at which every task passes its trap. */
  enum Step {
    BEFORE_SHUFFLE,
    AFTER_SHUFFLE
  }

  void spring(Step step, TaskContext task) throws Exception;
}
