package dev.punctual.generate;

import dev.punctual.input.Spelling;

/**
 * The shape of a generated graph. A shape that exists in certain sizes only takes the largest one
 * with no more tasks than were asked for.
 */
public enum Family {
  /** Wang, Huang and Deng (2012): one entry, one exit, and a limit on each task's children. */
  RANDOM,
  /** Square layers, in which each task has random children in the next layer. */
  LAYERED,
  CHAIN,
  INDEPENDENT,
  /** One task, then all but two side by side, then one. */
  FORK_JOIN,
  OUT_TREE,
  IN_TREE,
  /** Mappers that each feed all of about the square root of their number of reducers. */
  MAP_REDUCE,
  /** A square grid in which each cell waits for the ones above it and to its left. */
  WAVEFRONT,
  /** Gaussian elimination, as in Topcuoglu, Hariri and Wu (2002). */
  GAUSSIAN,
  /** A recursive fast Fourier transform: a tree of calls, then the butterflies. */
  FFT,
  /** A tiled Cholesky factorisation. */
  CHOLESKY;

  /** Returns the family with a name such as {@code fork-join}, or throws with the valid names. */
  public static Family named(String name) {
    return Spelling.named(values(), "family", name);
  }

  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
