package dev.punctual.cli.submit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.punctual.spark.files.Chore;
import dev.punctual.spark.files.SmallFile;
import dev.punctual.spark.status.StatusEcho;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Follows a status file while an application runs, and reads it a last time when closed. */
interface SubmitWatch extends AutoCloseable {
  Duration LONGEST_LAST_READ = Duration.ofMinutes(1);

  @Override
  void close() throws IOException;

  /** For a file on this machine. */
  static SubmitWatch of(Path file, Consumer<String> reader) {
    Chore.Step read =
        () -> {
          try (InputStream in = Files.newInputStream(file)) {
            reader.accept(new String(in.readNBytes(SmallFile.MOST_BYTES), UTF_8));
          }
        };
    var chore =
        new Chore(
            "watch", Duration.ofSeconds(1), read, read, e -> reader.accept(StatusEcho.FAULT + e));
    chore.start();
    return () -> chore.stop(LONGEST_LAST_READ);
  }

  /**
   * For any other, through a {@link StatusEcho}. It ends with its input, so it cannot be orphaned.
   */
  static SubmitWatch of(ProcessBuilder echo, Consumer<String> reader) throws IOException {
    reader.accept(StatusEcho.FAULT + "Spark could not run " + StatusEcho.class.getName());
    Process process = echo.redirectErrorStream(true).start();
    CompletableFuture<Void> lines =
        CompletableFuture.runAsync(() -> process.inputReader(UTF_8).lines().forEach(reader));
    return () -> {
      process.getOutputStream().close();
      lines.completeOnTimeout(null, LONGEST_LAST_READ.toSeconds(), TimeUnit.SECONDS).join();
      process.destroy();
    };
  }
}
