package dev.punctual.format;

import static dev.punctual.format.GraphFormat.CSV;
import static dev.punctual.format.GraphFormat.DAX;
import static dev.punctual.format.GraphFormat.DOT;
import static dev.punctual.format.GraphFormat.JSON;
import static dev.punctual.format.GraphFormat.STG;
import static dev.punctual.format.Samples.assertRefused;
import static dev.punctual.format.Samples.read;
import static dev.punctual.format.Samples.spelt;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.punctual.model.Cluster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GraphFileTest {
  private static final Map<GraphFormat, String> SAMPLES =
      Map.of(
          JSON,
          JsonGraphReaderTest.SAMPLE,
          DOT,
          DotReaderTest.SAMPLE,
          STG,
          "3\n" + StgReaderTest.ROWS,
          DAX,
          WorkflowTest.DAX_SAMPLE,
          CSV,
          CostMatrixReaderTest.SAMPLE);

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void readsEveryFormatGzippedAndNoticesACutArchive(GraphFormat format) throws IOException {
    byte[] packed = gzip(SAMPLES.get(format));
    Path file = Files.write(folder.resolve("G." + format + ".GZ"), packed);
    assertThat(spelt(GraphFile.read(file).on(Cluster.uniform(2))))
        .isEqualTo(spelt(read(format, SAMPLES.get(format)).on(Cluster.uniform(2))));
    Files.write(file, Arrays.copyOf(packed, packed.length - 12));
    assertThatThrownBy(() -> GraphFile.read(file)).hasMessageContaining("cut short");
  }

  @ParameterizedTest
  @EnumSource
  void stopsDecompressingAtTheLimit(GraphFormat format) throws IOException {
    ByteArrayInputStream packed = new ByteArrayInputStream(gzip("\n".repeat(3_000_000)));
    assertThatThrownBy(() -> Source.read("f", packed, 100_000, format::parse))
        .hasMessageContaining("more than the limit of 100000 bytes");
  }

  @ParameterizedTest
  @EnumSource
  void refusesAnEmptyFile(GraphFormat format) {
    assertRefused(format, "").hasMessageStartingWith("f");
  }

  @Test
  void explainsFilesThatCannotBeRead() throws IOException {
    assertThatThrownBy(() -> GraphFile.read(folder.resolve("no.dot")))
        .hasMessageContaining("no such file");
    assertThatThrownBy(() -> GraphFile.read(folder.resolve("g.xlsx")))
        .hasMessageContaining("--format");
    assertThatThrownBy(() -> read(DOT, DotReaderTest.SAMPLE).graph())
        .hasMessageContaining("--processors");
    Path latin = Files.writeString(folder.resolve("g.csv"), "task,p\ncafé,1\n", ISO_8859_1);
    assertThatThrownBy(() -> GraphFile.read(latin)).hasMessageContaining("UTF-8");
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
