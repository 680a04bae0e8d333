package dev.punctual.jobs.safety;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** What one run does. */
record Script(int seed, Fault fault, List<Job> jobs) {
  static Script of(int seed, Fault fault, boolean withSql) {
    return new Script(seed, fault, Job.mix(random(seed), withSql));
  }

  /** A plain {@link Random} begins alike for neighbouring seeds. */
  static Random random(int seed) {
    return new Random(new SplittableRandom(seed).nextLong());
  }
}
