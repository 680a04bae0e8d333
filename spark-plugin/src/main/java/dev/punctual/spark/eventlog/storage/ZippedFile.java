package dev.punctual.spark.eventlog.storage;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A file or folder in a zip, such as the History Server gives for download. */
final class ZippedFile implements LogFile {
  private static final int DEEPEST = 100;
  private static final int MOST_ENTRIES = 10_000;

  private final Path zip;
  private final String path;
  private final String name;
  private final Map<String, ZippedFile> children = new TreeMap<>();
  private String entry = "";
  private long storedBytes;

  private ZippedFile(Path zip, String path, String name) {
    this.zip = zip;
    this.path = path;
    this.name = name;
  }

  /** The zip's contents as a folder. */
  static LogFile root(LogFile archive) throws IOException {
    var root = new ZippedFile(archive.onDisk(), archive + "!", archive.name());
    try (var file = new ZipFile(root.zip.toFile())) {
      if (file.size() > MOST_ENTRIES) {
        throw new IOException(
            "it holds more than the limit of " + MOST_ENTRIES + " files; unpack it");
      }
      file.stream().filter(entry -> !entry.isDirectory()).forEach(root::add);
    }
    return root;
  }

  private void add(ZipEntry added) {
    ZippedFile at = this;
    for (String part : added.getName().split("[/\\\\]", DEEPEST)) {
      String childPath = at.path + "/" + part;
      at = at.children.computeIfAbsent(part, key -> new ZippedFile(zip, childPath, key));
    }
    at.entry = added.getName();
    at.storedBytes = added.getCompressedSize();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean isFolder() {
    return entry.isEmpty();
  }

  @Override
  public boolean isZip() {
    return false;
  }

  @Override
  public List<LogFile> children() {
    return List.copyOf(children.values());
  }

  @Override
  public long storedBytes() {
    return storedBytes;
  }

  @Override
  public InputStream open() throws IOException {
    var file = new ZipFile(zip.toFile());
    return new FilterInputStream(file.getInputStream(file.getEntry(entry))) {
      @Override
      public void close() throws IOException {
        file.close();
      }
    };
  }

  @Override
  public String toString() {
    return path;
  }
}
