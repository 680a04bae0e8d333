package dev.punctual.cli.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.input.BadInputException;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each reader refuses what is past the limits in docs/limits.md, in a JVM with a small heap. */
class LimitsTest {
  private static final int MIB = 1 << 20;
  private static final String EVENT = "{\"Event\":\"SparkListenerLogStart\"}\n";

  @TempDir Path folder;

  private final List<String> arguments = new ArrayList<>();
  private final List<String> complaints = new ArrayList<>();

  /** Takes pairs of an {@link Input} and a file, and prints a line for each. */
  static final class SmallHeap {
    public static void main(String[] pairs) throws IOException {
      for (int i = 0; i < pairs.length; i += 2) {
        long began = System.nanoTime();
        try {
          Input.valueOf(pairs[i]).use(Path.of(pairs[i + 1]));
          System.out.println(pairs[i + 1] + " was accepted");
        } catch (BadInputException e) {
          System.out.printf(
              "%d ms: %.400s%n", (System.nanoTime() - began) / 1_000_000, e.getMessage());
        }
      }
    }
  }

  @Test
  void everyReaderRefusesWhatIsPastItsLimits() throws Exception {
    graphs();
    clustersAndJobs();
    eventLogs();
    smallFiles();

    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeap.class.getName()));
    command.addAll(arguments);
    Process java = new ProcessBuilder(command).redirectErrorStream(true).start();
    List<String> lines = java.inputReader(UTF_8).lines().toList();

    lines.forEach(System.out::println);
    assertThat(lines)
        .zipSatisfy(complaints, (line, complaint) -> assertThat(line).contains(complaint));
  }

  private void graphs() throws IOException {
    String task = "{\"id\":0,\"work\":1},";
    expect(
        "limit of 1073741824 bytes", Input.GRAPH, packed(Packing.GZIP, "{\"tasks\":[", task, 1025));
    resize(expect("limit of 1073741824 bytes", Input.MATRIX, ""), 1025L * MIB);
    expect("nesting depth (101)", Input.GRAPH, "{\"_\":" + "[".repeat(MIB));
    expect("(1000000", Input.GRAPH, packed(Packing.GZIP, "{\"tasks\":[{\"id\":\"", "a", 200));
    expect(
        "limit of 100000 processors", Input.GRAPH, "{\"tasks\":[{\"times\":[" + "1,".repeat(MIB));
    expect("limit of 100", Input.DOT, "digraph " + "{".repeat(MIB));
    expect(
        "limit of 1000000 characters",
        Input.DOT,
        packed(Packing.GZIP, "digraph{a", "+\"aaaaaaaaaaaaa\"", 200));
    expect(
        "limit of 20000000 tasks and edges",
        Input.DOT,
        "digraph{{%s}->{%1$s}}".formatted(nodes(5000)));
    expect(
        "times in all",
        Input.DOT,
        "digraph{node[times=\"%s1\"] %s}".formatted("1,".repeat(90_000), nodes(7000)));
    expect("limit of 100", Input.DAX, "<adag>" + "<a>".repeat(MIB));
    expect("limit of 1000000 bytes", Input.DAX, packed(Packing.GZIP, "<adag name=\"", "a", 200));
    expect("limit of 1000000 bytes", Input.DAX, packed(Packing.GZIP, "<adag><!--", "a", 200));
    expect("limit of 16000000 characters", Input.STG, packed(Packing.GZIP, "1\n", "1", 200));
    expect("up to 20000000", Input.STG, "30000000\n");
    expect(
        "limit of 16000000 characters",
        Input.MATRIX,
        packed(Packing.GZIP, "task,p\na,1\n\"", "a", 200));
    expect("16,384 cells", Input.EDGES, "from,to" + ",".repeat(MIB));
  }

  private void clustersAndJobs() throws IOException {
    expect(
        "limit of 100000 processors",
        Input.CLUSTER,
        "{\"executors\":[{\"count\":100000,\"cores\":100000}]}");
    expect(
        "executors in all",
        Input.CLUSTERS,
        IntStream.range(0, 1000)
            .mapToObj("{\"name\":\"c%d\",\"executors\":100000}"::formatted)
            .collect(Collectors.joining(",", "{\"clusters\":[", "]}")));
    expect("nesting depth (101)", Input.WORKLOAD, "{\"_\":" + "[".repeat(MIB));
    expect("limit of 20000000 instances", Input.TRACE, "M1,1e12,j,1,Terminated,1,2\n");
  }

  private void eventLogs() throws IOException {
    expect("limit of 100 MB", Input.EVENT_LOG, packed(Packing.ZSTD, EVENT, "a", 2000));
    expect("1000 times its size", Input.EVENT_LOG, packed(Packing.ZSTD, EVENT, "\n", 2000));
    expect(
        "limit of 100000",
        Input.EVENT_LOG,
        EVENT.replace("}", ",\"a\":" + "[".repeat(MIB) + "}") + EVENT);
    String sample = new String(Input.EVENT_LOG.sample(), UTF_8);
    expect("limit is 10000000", Input.EVENT_LOG, sample.replace("Tasks\":2", "Tasks\":2000000000"));

    byte[] lz4 = Packing.LZ4.pack(Input.EVENT_LOG.sample());
    ByteBuffer.wrap(lz4)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(9, 2000 * MIB); // Its first block's length.
    expect("lz4 data is damaged", Input.EVENT_LOG, lz4);
    byte[] snappy = Packing.SNAPPY.pack(Input.EVENT_LOG.sample());
    ByteBuffer.wrap(snappy).putInt(16, 500 * MIB);
    expect("snappy data is damaged", Input.EVENT_LOG, snappy);

    Path zip = folder.resolve("logs.zip");
    try (var out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(zip)))) {
      for (int entry = 0; entry <= 10_000; entry++) {
        out.putNextEntry(new ZipEntry("app-" + entry));
      }
    }
    expect("limit of 10000 files", Input.EVENT_LOG, zip);
  }

  /** Long runs of spaces are what patterns take quadratic time over. */
  private void smallFiles() throws IOException {
    String spaces = " ".repeat(MIB - 100);
    resize(expect("limit of 1 MiB", Input.MODEL, ""), 500L * MIB);
    expect("is damaged", Input.MODEL, "punctual-model = 1\nencoder = a" + spaces + "b");
    resize(expect("limit of 10 MB", Input.SQL, ""), 500L * MIB);
    expect("not a list of names", Input.RULES, "[a]\nuser = a" + spaces + "*b");
    expect(
        "more than 1000 rules",
        Input.RULES,
        IntStream.range(0, 2000)
            .mapToObj("[r%d]\nuser=a\n"::formatted)
            .collect(Collectors.joining()));
    expect("other than runs", Input.HISTORY, "{\"version\":1,\"runs\":" + "[".repeat(MIB));
    expect("is no status", Input.STATUS, "{\"a\":" + "[".repeat(MIB));
    expect("is not a deadline", Input.DURATION, "3651d");
    expect("is ambiguous", Input.DURATION, "1:11".repeat(MIB / 4) + "\nx");
  }

  private Path expect(String complaint, Input input, String text) throws IOException {
    return expect(complaint, input, text.getBytes(UTF_8));
  }

  private Path expect(String complaint, Input input, byte[] content) throws IOException {
    Path own = Files.createDirectory(folder.resolve("case-" + complaints.size()));
    return expect(complaint, input, input.save(own, content));
  }

  private Path expect(String complaint, Input input, Path file) {
    arguments.addAll(List.of(input.name(), file.toString()));
    complaints.add(complaint);
    return file;
  }

  /** A start, and then some mebibytes of one text. Packed pieces in a row read as one. */
  private static byte[] packed(Packing packing, String start, String repeated, int mebibytes)
      throws IOException {
    var all = new ByteArrayOutputStream();
    all.write(packing.pack(start.getBytes(UTF_8)));
    byte[] piece = packing.pack(repeated.repeat(MIB / repeated.length()).getBytes(UTF_8));
    for (int i = 0; i < mebibytes; i++) {
      all.write(piece);
    }
    return all.toByteArray();
  }

  private static String nodes(int count) {
    return IntStream.range(0, count).mapToObj(i -> "n" + i).collect(Collectors.joining(" "));
  }

  private static void resize(Path file, long bytes) throws IOException {
    try (var sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(bytes);
    }
  }
}
