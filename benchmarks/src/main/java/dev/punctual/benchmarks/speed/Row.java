package dev.punctual.benchmarks.speed;

import java.io.IOException;

/** Something to time at each scale. */
interface Row {
  /** Work that can be done again and again. Its result is only there to be used. */
  interface Work {
    Object run() throws IOException, InterruptedException;
  }

  String title();

  Work work(Inputs inputs) throws IOException;

  /** Scans the input of {@link #work}, in the same kind of JVM. */
  Work baseline(Inputs inputs) throws IOException;

  /** Rows with the same key have the same baseline, which is then timed once. */
  String baselineKey();
}
