package dev.punctual.spark.eventlog.storage;

import dev.punctual.input.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A file or folder, wherever it is kept. Its {@code toString} is its path. */
public interface LogFile {
  /** Whether a path has a scheme, and so needs Hadoop's client. */
  static boolean isUri(String path) {
    return Pattern.compile("[a-zA-Z][\\w+.-]+:/").matcher(path).lookingAt();
  }

  /** A URI goes through Hadoop's client; a plain path is local, and loads none of that. */
  static LogFile at(String path) throws IOException {
    if (!isUri(path)) {
      return LocalFile.existing(Path.of(path));
    }
    try {
      return HadoopFile.at(path);
    } catch (NoClassDefFoundError e) {
      throw new BadInputException(path + ": put Hadoop's client on the class path to read it", e);
    }
  }

  static LogFile local(Path path) {
    return new LocalFile(path);
  }

  /** The last part of its path. */
  String name();

  boolean isFolder();

  /** One inside a zip is not opened. */
  default boolean isZip() {
    return name().toLowerCase(Locale.ROOT).endsWith(".zip");
  }

  /** Itself if it is a folder, and otherwise the contents of the zip that it is. */
  default LogFile asFolder() throws IOException {
    return isFolder() ? this : ZippedFile.root(this);
  }

  List<LogFile> children() throws IOException;

  /** The bytes that it takes where it is kept; 0 if that is not known, as of a pipe. */
  long storedBytes() throws IOException;

  InputStream open() throws IOException;

  /** Its bytes on the local disk, until the JVM ends. */
  default Path onDisk() throws IOException {
    Path copy = Files.createTempFile("punctual", ".zip");
    copy.toFile().deleteOnExit();
    try (InputStream in = open();
        OutputStream out = Files.newOutputStream(copy)) {
      in.transferTo(out);
    }
    return copy;
  }
}
