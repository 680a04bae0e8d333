package dev.punctual.spark.eventlog;

import static dev.punctual.spark.eventlog.LogText.readAt;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.punctual.input.BadInputException;
import dev.punctual.replay.Recording;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.spark.SparkConf;
import org.apache.spark.io.CompressionCodec$;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One run in every form in which people have it, whole, cut and damaged. */
class LogLayoutsTest {
  private static final int JOBS = 150;
  private static final LogText LOG = LogText.program(JOBS);
  private static final List<String> LINES = List.copyOf(LOG.lines);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"plain", "zstd", "lz4", "lzf", "snappy", "gzip"})
  void everyCodecGivesTheSameWhateverTheFileIsCalled(String codec) throws IOException {
    assertWhole(save("renamed.inprogress", encode(codec, LINES)));
  }

  @Test
  void aLogThatAnEditorOrAToolHasSavedGivesTheSame() throws IOException {
    assertWhole(save("windows", ("\uFEFF" + LOG.text().replace("\n", "\r\n\r\n")).getBytes(UTF_8)));
    assertWhole(save("spaced", LOG.text().replace("\":", "\": ").strip().getBytes(UTF_8)));
    assertThatThrownBy(() -> readAt(save("wide", LOG.text().getBytes(UTF_16))))
        .hasMessageContaining("UTF-16");
    assertThatThrownBy(() -> readAt(save("mac", LOG.text().replace('\n', '\r').getBytes(UTF_8))))
        .hasMessageContaining("more follows it on the same line");
  }

  @Test
  void rolledPartsAreReadByNumber() throws IOException {
    assertWhole(roll("eventlog_v2_app-1", 12));
  }

  @Test
  void databricksPutsItsNewestPartLast() throws IOException {
    save("db/eventlog-2030-01-01--09-00.gz", encode("gzip", LINES.subList(0, 100)));
    save("db/eventlog-2030-01-01--10-00.gz", encode("gzip", LINES.subList(100, 200)));
    save("db/eventlog", encode("plain", LINES.subList(200, LINES.size())));

    assertWhole(folder.resolve("db"));
  }

  @Test
  void aFolderOrZipMayHoldManyApplicationsAndOtherFiles() throws IOException {
    roll("all/eventlog_v2_app-1", 3);
    save("all/older/app-2.lz4", encode("lz4", LINES));
    save("all/README", "Our logs".getBytes(UTF_8));
    Path all = folder.resolve("all");
    Path zip = folder.resolve("eventLogs.zip");
    try (var out = new ZipOutputStream(Files.newOutputStream(zip));
        var files = Files.walk(all)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        out.putNextEntry(new ZipEntry(all.relativize(file).toString()));
        Files.copy(file, out);
      }
    }

    for (Path path : List.of(all, zip)) {
      assertThat(LogSource.find(path.toString()))
          .hasSize(2)
          .allSatisfy(log -> assertWhole(log.read()));
    }
  }

  @Test
  void logsAreReadFromHdfs() throws IOException {
    try (var hdfs =
        new MiniDFSCluster.Builder(new Configuration(), folder.resolve("hdfs").toFile()).build()) {
      var logs = new org.apache.hadoop.fs.Path(hdfs.getURI() + "/logs");
      hdfs.getFileSystem()
          .copyFromLocalFile(new org.apache.hadoop.fs.Path(roll("rolled", 3).toUri()), logs);

      assertWhole(logs);
      assertThatThrownBy(() -> readAt(logs + "/none")).hasMessageContaining("no such file");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "zstd", "lz4", "lzf", "snappy", "gzip"})
  void aLogCutAnywhereIsPartialAndSaysSo(String codec) throws IOException {
    byte[] whole = encode(codec, LINES);
    long tasksBefore = 0;
    for (int tenths = 1; tenths < 10; tenths++) {
      EventLog log = readAt(save("cut", Arrays.copyOf(whole, whole.length * tenths / 10)));

      assertThat(log.notes()).anyMatch(note -> note.contains("partial"));
      assertThat(log.counts().taskAttempts()).isBetween(tasksBefore, 4L * JOBS);
      tasksBefore = log.counts().taskAttempts();
    }
    assertThat(tasksBefore).isGreaterThan(2L * JOBS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"Event\":\"SparkListenerTaskStart\",\"Sta",
        "\0\0\0",
        "{\"Event\":\"SparkListenerTaskEnd\",\"Stage ID\":hunter2}",
        "{\"Event\":\"SparkListenerTaskEnd\"}"
      })
  void damageInTheMiddleNamesItsFileAndLine(String line) throws IOException {
    LogText log = LogText.program(3);
    log.lines.add(9, line);

    assertThatThrownBy(() -> log.read(folder))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(folder.resolve("log") + ", line 10: the event is damaged")
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"zstd", "lz4", "gzip"})
  void damageInsideACompressedFileIsNotTakenForACut(String codec) throws IOException {
    byte[] bytes = encode(codec, LINES);
    Arrays.fill(bytes, bytes.length / 3, bytes.length / 3 + 200, (byte) 0xAA);

    assertThatThrownBy(() -> readAt(save("log", bytes)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("line", "damaged");
  }

  @Test
  void aMissingPartIsDamageButACompactedOneIsExplained() throws IOException {
    Path rolled = roll("rolled", 5);
    Files.move(rolled.resolve("events_3_app-1.zstd"), folder.resolve("part"));

    assertThatThrownBy(() -> readAt(rolled)).hasMessageContaining("part 3 of the log is missing");

    Files.write(rolled.resolve("events_3_app-1.zstd.compact"), encode("zstd", LINES.subList(0, 4)));
    assertThat(readAt(rolled).notes()).first().asString().contains("Spark discarded the jobs");
    assertThat(readAt(rolled).counts().sparkJobs()).isBetween(55L, 65L);
  }

  @Test
  void whatIsNoLogIsRefused() throws IOException {
    assertThatThrownBy(() -> readAt(folder)).hasMessageContaining("no Spark event log in it");
    assertThatThrownBy(() -> readAt(folder.resolve("none"))).hasMessageContaining("no such file");
    assertThatThrownBy(() -> readAt(save("a.zip", new byte[50])))
        .hasMessageContaining("zip is damaged");
    assertThatThrownBy(() -> readAt(save("stdout", "INFO started".getBytes(UTF_8))))
        .hasMessageContaining("line 1: this is not a Spark event log");
  }

  private void assertWhole(Object path) {
    EventLog log = path instanceof EventLog read ? read : readAt(path);
    assertThat(log.notes()).isEmpty();
    assertThat(log.application().name()).isEqualTo("caf\u00e9");
    assertThat(log.counts()).isEqualTo(new Recording.Counts(JOBS, JOBS, 4 * JOBS));
    assertThat(Math.round(LogScenarioTest.replay(log, "fifo").finish() * 1000))
        .isEqualTo(1000 * JOBS);
  }

  private Path roll(String name, int parts) throws IOException {
    for (int i = 0; i < parts; i++) {
      List<String> part = LINES.subList(LINES.size() * i / parts, LINES.size() * (i + 1) / parts);
      save(name + "/events_" + (i + 1) + "_app-1.zstd", encode("zstd", part));
    }
    return save(name + "/appstatus_app-1", new byte[0]).getParent();
  }

  private Path save(String name, byte[] bytes) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.write(folder.resolve(name), bytes);
  }

  /** With Spark's own codecs, flushed as Spark does after each job. */
  private static byte[] encode(String codec, List<String> lines) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        switch (codec) {
          case "plain" -> bytes;
          case "gzip" -> new GZIPOutputStream(bytes);
          default ->
              CompressionCodec$.MODULE$
                  .createCodec(new SparkConf(), codec)
                  .compressedContinuousOutputStream(bytes);
        }) {
      for (String line : lines) {
        out.write((line + "\n").getBytes(UTF_8));
        if (line.contains("JobEnd")) {
          out.flush();
        }
      }
    }
    return bytes.toByteArray();
  }
}
