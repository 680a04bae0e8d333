package dev.punctual.spark.eventlog.storage;

import dev.punctual.input.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A file on HDFS, S3 or any other file system that Hadoop's client is set up for. */
record HadoopFile(FileSystem system, FileStatus status) implements LogFile {
  static LogFile at(String uri) throws IOException {
    try {
      var path = new Path(uri);
      FileSystem system = path.getFileSystem(new Configuration());
      return new HadoopFile(system, system.getFileStatus(path));
    } catch (RuntimeException e) { // How Hadoop reports an unknown host or a missing connector.
      String fix =
          e.getCause() instanceof ClassNotFoundException
              ? "add the jars of its connector to PUNCTUAL_CLASSPATH"
              : "check the address and HADOOP_CONF_DIR";
      throw new BadInputException("%s: %s; %s".formatted(uri, e.getMessage(), fix), e);
    }
  }

  @Override
  public String name() {
    return status.getPath().getName();
  }

  @Override
  public boolean isFolder() {
    return status.isDirectory();
  }

  @Override
  public List<LogFile> children() throws IOException {
    return Arrays.stream(system.listStatus(status.getPath()))
        .<LogFile>map(child -> new HadoopFile(system, child))
        .toList();
  }

  @Override
  public long storedBytes() {
    return status.getLen();
  }

  @Override
  public InputStream open() throws IOException {
    return system.open(status.getPath());
  }

  @Override
  public String toString() {
    return status.getPath().toString();
  }
}
