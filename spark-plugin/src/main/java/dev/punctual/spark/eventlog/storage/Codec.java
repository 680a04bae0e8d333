package dev.punctual.spark.eventlog.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.ning.compress.lzf.LZFInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4BlockInputStream;
import org.xerial.snappy.SnappyInputStream;

/** Spark's codecs and gzip. They are told by their first bytes, since files get renamed. */
enum Codec {
  ZSTD("(\u00B5/\u00FD"),
  LZ4("LZ4Block"),
  LZF("ZV"),
  SNAPPY("\u0082SNAPPY"),
  GZIP("\u001F\u008B"),
  PLAIN("");

  static final int MAGIC_BYTES = 8;

  private static final int BUFFER = 1 << 16;

  private final String magic;

  Codec(String magic) {
    this.magic = magic;
  }

  static Codec of(byte[] start) {
    String text = new String(start, ISO_8859_1);
    return Arrays.stream(values()).filter(c -> text.startsWith(c.magic)).findFirst().orElse(PLAIN);
  }

  InputStream decode(InputStream in) throws IOException {
    return this == PLAIN
        ? in
        : this == GZIP ? new GZIPInputStream(in, BUFFER) : Libraries.decode(this, in);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Apart, so that a plain log loads none of them. */
  private static final class Libraries {
    static InputStream decode(Codec codec, InputStream in) throws IOException {
      return switch (codec) {
        case ZSTD -> new ZstdInputStreamNoFinalizer(in);
        case LZ4 -> new LZ4BlockInputStream(in, false);
        case LZF -> new LZFInputStream(in);
        default ->
            new SnappyInputStream(in) {
              /** A block at a time, or a cut one would take those before it along. */
              @Override
              public int read(byte[] bytes, int offset, int length) throws IOException {
                return super.read(bytes, offset, Math.min(length, Math.max(1, available())));
              }
            };
      };
    }
  }
}
