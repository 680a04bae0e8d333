package dev.punctual.spark.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A file on any Hadoop file system that is read and replaced whole. Not thread-safe. */
public final class SmallFile implements Closeable {
  public static final int MOST_BYTES = 1 << 20;

  private final String location;
  private final Configuration configuration;
  private final UUID writer = UUID.randomUUID();
  private @Nullable FileSystem connection;

  /** Touches nothing yet. */
  public SmallFile(String location, Configuration configuration) {
    this.location = location;
    this.configuration = configuration;
  }

  public String read() throws IOException {
    try (InputStream in = files().open(new Path(location))) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new IOException("it is larger than 1 MiB");
      }
      return new String(bytes, UTF_8);
    }
  }

  /** A reader sees the old text or the new, and never a part of either. */
  public void replace(String text) throws IOException {
    var file = new Path(location);
    FileSystem files = files();
    if (files.hasPathCapability(file, CommonPathCapabilities.ABORTABLE_STREAM)) {
      // Such a store shows an object only once it is closed, and renames by copying.
      write(file, text);
      return;
    }
    var unfinished = new Path(file.getParent(), "." + file.getName() + "." + writer + ".tmp");
    if (files.exists(file) && files.getFileStatus(file).isDirectory()) {
      throw new IOException(location + " is a folder");
    }
    write(unfinished, text);
    // A plain rename replaces a file on a local disk, and is refused on HDFS.
    if (!files.rename(unfinished, file)) {
      FileUtil.rename(files, unfinished, file, Options.Rename.OVERWRITE);
    }
  }

  @Override
  public void close() throws IOException {
    if (connection != null) {
      connection.close();
    }
  }

  @Override
  public String toString() {
    return location;
  }

  private void write(Path file, String text) throws IOException {
    try (OutputStream out = files().create(file, true)) {
      out.write(text.getBytes(UTF_8));
    }
  }

  /**
   * An instance of its own, since the application may close the shared one. A checksum beside the
   * file could not change together with it.
   */
  private FileSystem files() throws IOException {
    if (connection == null) {
      connection = FileSystem.newInstance(new Path(location).toUri(), configuration);
    }
    return connection instanceof ChecksumFileSystem checked
        ? checked.getRawFileSystem()
        : connection;
  }
}
