package dev.punctual.spark.eventlog.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.punctual.input.BadInputException;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.SnappyError;

/**
 * The lines of one file. Each byte becomes one character, undecoded, so that the JDK's vectorised
 * string searches can find the few parts of a line that are worth parsing.
 */
public final class Lines implements Closeable {
  /** Bytes in one event. A large plan takes a few million. */
  public static final int LONGEST = 100 << 20;

  /**
   * A file may unpack to this many bytes, or to {@link #MOST_GROWTH} times its size if that is
   * more.
   */
  private static final long ALWAYS_UNPACKED = 256 << 20;

  /** Real logs grow 10 to 100 times. */
  private static final int MOST_GROWTH = 1000;

  private static final int CHUNK = 1 << 17;
  private static final String BYTE_ORDER_MARK = "\u00EF\u00BB\u00BF";

  private final LogFile file;
  private final Raw raw;
  private final Codec codec;
  private final long storedBytes;
  private final byte[] buffer = new byte[CHUNK];
  private @Nullable InputStream decoded;
  private String chunk = "";
  private int position;
  private long number;
  private long unpacked;
  private boolean ended;
  private boolean cut;

  public Lines(LogFile file) throws IOException {
    this.file = file;
    storedBytes = file.storedBytes();
    raw = new Raw(file.open());
    raw.mark(Codec.MAGIC_BYTES);
    codec = Codec.of(raw.readNBytes(Codec.MAGIC_BYTES));
    raw.reset();
  }

  /** The next line that is not blank, stripped, or null at the end. */
  public @Nullable String next() throws IOException {
    while (!ended || position < chunk.length()) {
      for (number++; position < chunk.length() && chunk.charAt(position) == '\n'; position++) {
        number++;
      }
      String line = nextRaw();
      line = (line.startsWith(BYTE_ORDER_MARK) ? line.substring(3) : line).strip();
      if (!line.isEmpty()) {
        return line;
      }
    }
    return null;
  }

  /** Of the line that was read last, counted from 1. */
  public long number() {
    return number;
  }

  /** Whether the file stopped in the middle of a compressed block. */
  public boolean wasCut() {
    return cut;
  }

  @Override
  public void close() throws IOException {
    try (raw) {
      if (decoded != null) {
        decoded.close();
      }
    }
  }

  private String nextRaw() throws IOException {
    List<String> parts = null; // Unlike a builder, they take no more memory than their length.
    for (int length = 0; ; fill()) {
      int end = chunk.indexOf('\n', position);
      String part = chunk.substring(position, end < 0 ? chunk.length() : end);
      position += part.length() + 1;
      boolean whole = end >= 0 || ended;
      if (whole && parts == null) {
        return part;
      }
      length += part.length();
      if (length > LONGEST) {
        throw damage("the line is longer than the limit of " + (LONGEST >> 20) + " MB");
      }
      parts = parts == null ? new ArrayList<>() : parts;
      parts.add(part);
      if (whole) {
        return String.join("", parts);
      }
    }
  }

  private void fill() throws IOException {
    int length;
    try {
      decoded = decoded == null ? codec.decode(raw) : decoded;
      length = decoded.read(buffer);
    } catch (IOException | RuntimeException | SnappyError e) {
      if (codec == Codec.PLAIN || raw.failed) {
        throw e;
      }
      if (!raw.exhausted) {
        throw damage("the " + codec + " data is damaged; copy the file again");
      }
      cut = true;
      length = -1;
    } catch (OutOfMemoryError e) { // lz4 and snappy allocate whatever a block's header claims.
      throw damage("the " + codec + " data is damaged, or Java needs more memory to unpack it");
    }
    unpacked += Math.max(0, length);
    if (storedBytes > 0 && unpacked > Math.max(ALWAYS_UNPACKED, MOST_GROWTH * storedBytes)) {
      throw damage(
          "the file unpacks to more than the limit of %d times its size; if it is a real log, unpack it first"
              .formatted(MOST_GROWTH));
    }
    ended = length < 0;
    chunk = new String(buffer, 0, Math.max(0, length), ISO_8859_1);
    position = 0;
  }

  private BadInputException damage(String reason) {
    return new BadInputException("%s, line %d: %s".formatted(file, number, reason));
  }

  /** Tells a codec that failed for want of more bytes from one that was given wrong ones. */
  private static final class Raw extends BufferedInputStream {
    boolean exhausted;
    boolean failed;

    Raw(InputStream in) {
      super(in);
    }

    @Override
    public synchronized int read() throws IOException {
      failed = true;
      return noted(super.read());
    }

    @Override
    public synchronized int read(byte[] bytes, int offset, int length) throws IOException {
      failed = true;
      return noted(super.read(bytes, offset, length));
    }

    private int noted(int result) {
      failed = false;
      exhausted = result < 0;
      return result;
    }
  }
}
