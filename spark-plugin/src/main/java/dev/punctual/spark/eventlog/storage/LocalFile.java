package dev.punctual.spark.eventlog.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A file on this machine. */
record LocalFile(Path onDisk) implements LogFile {
  static LogFile existing(Path path) throws NoSuchFileException {
    if (Files.notExists(path)) {
      throw new NoSuchFileException(path.toString());
    }
    return new LocalFile(path);
  }

  @Override
  public String name() {
    return String.valueOf(onDisk.getFileName());
  }

  @Override
  public boolean isFolder() {
    return Files.isDirectory(onDisk);
  }

  @Override
  public List<LogFile> children() throws IOException {
    try (Stream<Path> children = Files.list(onDisk)) {
      return children.<LogFile>map(LocalFile::new).toList();
    }
  }

  @Override
  public long storedBytes() throws IOException {
    return Files.size(onDisk);
  }

  @Override
  public InputStream open() throws IOException {
    return Files.newInputStream(onDisk);
  }

  @Override
  public String toString() {
    return onDisk.toString();
  }
}
