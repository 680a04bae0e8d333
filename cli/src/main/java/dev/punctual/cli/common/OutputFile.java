package dev.punctual.cli.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.punctual.input.BadInputException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** A file that a command will write. Its path is checked at once, before any long work. */
public final class OutputFile {
  public interface Content {
    void writeTo(Writer out) throws IOException;
  }

  private final Path path;

  public OutputFile(Path path, List<Path> inputs) throws IOException {
    this.path = path;
    Path folder = path.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(path)) {
      throw new BadInputException(path + " is a folder; give the name of a file");
    }
    if (!Files.isDirectory(folder)) {
      throw new BadInputException(path + ": there is no folder " + folder + "; create it first");
    }
    for (Path input : inputs) {
      if (Files.exists(path) && Files.exists(input) && Files.isSameFile(path, input)) {
        throw new BadInputException(path + " is also an input; write to another file");
      }
    }
  }

  /** Writes UTF-8, gzipped if the name ends in .gz. */
  public void write(Content content) {
    try (OutputStream file = Files.newOutputStream(path);
        OutputStream bytes = path.toString().endsWith(".gz") ? new GZIPOutputStream(file) : file;
        Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8))) {
      content.writeTo(out);
    } catch (IOException e) {
      throw new BadInputException(path + " cannot be written: " + e, e);
    }
  }
}
