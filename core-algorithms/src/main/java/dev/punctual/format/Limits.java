package dev.punctual.format;

/** The most that one file may hold; see docs/limits.md. More is refused as soon as it is seen. */
public final class Limits {
  /** Bytes in a file, after decompression. */
  public static final long BYTES = 1L << 30;

  /** Tasks and edges together. */
  public static final int ITEMS = 20_000_000;

  /** Processors in a cluster. */
  public static final int PROCESSORS = 100_000;

  /**
   * Times of tasks on processors. Only DOT, with its defaults, can state more in {@link #BYTES}.
   */
  public static final long TIMES = BYTES / 2;

  /** Levels of JSON objects and lists, XML elements or DOT subgraphs. */
  public static final int NESTING = 100;

  /** Characters in one row of CSV or STG. */
  public static final int LINE = 16_000_000;

  /** Characters in one text of JSON or DOT, and bytes in one tag or comment of XML. */
  public static final int TEXT = 1_000_000;

  /** Any time, size or price, so that sums of them stay finite. */
  public static final double AMOUNT = 1e18;

  private Limits() {}
}
