package dev.punctual.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.punctual.input.BadInputException;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** The bytes of one file, decompressed and held to {@link Limits#BYTES}. */
record Source(String name, InputStream bytes) {
  private static final int BUFFER = 1 << 16;

  /** The most that deflate can shrink anything by. */
  private static final int BEST_COMPRESSION = 1032;

  interface Parser<T> {
    T parse(Source source) throws IOException;
  }

  static <T> T read(Path file, Parser<T> parser) {
    try (InputStream in = Files.newInputStream(file)) {
      measure(file);
      return read(file.toString(), in, Limits.BYTES, parser);
    } catch (IOException e) {
      throw unreadable(file.toString(), e);
    }
  }

  /** Refuses a file that holds too much before its contents can fill the heap. */
  private static void measure(Path file) throws IOException {
    long size = Files.size(file);
    if (size > Limits.BYTES) {
      throw tooLarge(file.toString(), Limits.BYTES);
    }
    if (size > Limits.BYTES / BEST_COMPRESSION) {
      try (var in = new BufferedInputStream(Files.newInputStream(file))) {
        if (isGzipped(in)) {
          new Bounded(new GZIPInputStream(in, BUFFER), file.toString(), Limits.BYTES)
              .transferTo(OutputStream.nullOutputStream());
        }
      }
    }
  }

  private static boolean isGzipped(BufferedInputStream in) throws IOException {
    in.mark(2);
    boolean gzipped = (in.read() | in.read() << 8) == GZIPInputStream.GZIP_MAGIC;
    in.reset();
    return gzipped;
  }

  static <T> T read(String name, InputStream in, long limit, Parser<T> parser) {
    try {
      var buffered = new BufferedInputStream(in);
      InputStream plain = isGzipped(buffered) ? new GZIPInputStream(buffered, BUFFER) : buffered;
      return parser.parse(new Source(name, new Bounded(plain, name, limit)));
    } catch (IOException e) {
      throw unreadable(name, e);
    }
  }

  /** Returns the bytes as UTF-8 text, without a byte order mark. */
  BufferedReader text() throws IOException {
    BufferedReader text = new BufferedReader(new InputStreamReader(bytes, UTF_8.newDecoder()));
    text.mark(1);
    if (text.read() != '\uFEFF') {
      text.reset();
    }
    return text;
  }

  Place at(int line, int column) {
    return new Place(name, line, column);
  }

  BadInputException error(String message, Object... values) {
    return at(0, 0).error(message, values);
  }

  private static BadInputException unreadable(String name, IOException cause) {
    String why = "cannot be read: " + cause.getMessage();
    if (cause instanceof NoSuchFileException) {
      why = "there is no such file; check the path";
    } else if (cause instanceof AccessDeniedException) {
      why = "you have no permission to read it";
    } else if (cause instanceof CharacterCodingException) {
      why = "the file is not UTF-8 text; save it with the encoding UTF-8";
    } else if (cause instanceof ZipException || cause instanceof EOFException) {
      why = "the gzip data is damaged or cut short; copy the file again";
    }
    return new BadInputException(name + ": " + why, cause);
  }

  private static BadInputException tooLarge(String name, long limit) {
    return new Place(name, 0, 0)
        .error("the file holds more than the limit of %d bytes; split it", limit);
  }

  private static final class Bounded extends FilterInputStream {
    private final String name;
    private final long limit;
    private long count;

    Bounded(InputStream in, String name, long limit) {
      super(in);
      this.name = name;
      this.limit = limit;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
      try {
        int read = in.read(buffer, offset, length);
        count += Math.max(read, 0);
        if (count > limit) {
          throw tooLarge(name, limit);
        }
        return read;
      } catch (IOException e) {
        throw unreadable(name, e); // Unchecked, or the XML parser would call it a syntax error.
      }
    }
  }
}
