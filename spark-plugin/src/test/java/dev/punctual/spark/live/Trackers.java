package dev.punctual.spark.live;

import dev.punctual.estimate.History;
import dev.punctual.spark.journal.Redactor;

/** Trackers with no history and nothing to redact. */
final class Trackers {
  private Trackers() {}

  static Tracker of(Controls controls, Deadlines deadlines, TaskLog tasks, Audience audience) {
    var history = new History();
    return new Tracker(
        controls,
        deadlines,
        new Application("test", "id", controls.settings(), deadlines, history),
        history,
        new Reporting(tasks, new Redactor(key -> null), audience));
  }
}
