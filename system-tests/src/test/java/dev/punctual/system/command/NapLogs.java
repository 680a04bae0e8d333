package dev.punctual.system.command;

import dev.punctual.system.support.TestSpark;
import dev.punctual.system.support.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A folder whose {@code logs} hold real runs of sleeping tasks, and in which commands are run. */
record NapLogs(Path folder) {
  Path logs() {
    return folder.resolve("logs");
  }

  /** Adds the log of one application on four slots, with a job of each width. */
  void record(int millisEach, int... widths) throws IOException {
    String place = "spark.eventLog.dir=" + Files.createDirectories(logs());
    try (var spark =
        new TestSpark("local[4]", TestSpark.STOCK, "spark.eventLog.enabled=true", place)) {
      for (int tasks : widths) {
        Work.naps(spark.rdds(), tasks, millisEach, "none").count();
      }
    }
  }

  Command punctual(String words) throws IOException, InterruptedException {
    return Command.run(
        folder, Map.of("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1"), words.split(" "));
  }
}
