package dev.punctual.cli.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import dev.punctual.cli.NightlyLog;
import dev.punctual.cli.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A name that looks like a formula, markup or a terminal's command stays text in every output. */
class UserTextTest {
  private static final String NAME = "=1+1,<img src=x></script>\u001b[2J";
  private static final String IN_JSON = NAME.replace("\u001b", "\\u001b");

  @TempDir Path folder;

  @BeforeEach
  void saveInputs() throws IOException {
    save("graph.json", Input.GRAPH, "café", "p1");
    save("workload.json", Input.WORKLOAD, "café", "j0");
    save("cluster.json", Input.CLUSTER, "fast");
    save("clusters.json", Input.CLUSTERS, "rented");
    new NightlyLog(NAME, 1, 8, 100).save(folder.resolve("early"));
    new NightlyLog(NAME, 2, 8, 900).save(folder.resolve("late"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "plan @graph.json -a heft --csv",
        "replay @late --csv",
        "replay @workload.json --cluster @cluster.json --trace @out"
      })
  void inCsv(String command) throws IOException {
    List<String> cells =
        CsvReader.builder().ofCsvRecord(output(command)).stream()
            .flatMap(row -> row.getFields().stream())
            .toList();

    assertThat(cells)
        .anyMatch(cell -> cell.startsWith("'" + NAME))
        .noneMatch(cell -> cell.startsWith("="));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "plan @graph.json -a heft --html @out",
        "replay @late --baseline @early --html @out",
        "replay @workload.json --cluster @cluster.json --html @out"
      })
  void inPages(String command) throws IOException {
    assertThat(output(command))
        .contains("img src")
        .doesNotContain("<img")
        .containsOnlyOnce("</script>\n</body>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "plan @graph.json -a heft",
        "replay @late --baseline @early",
        "replay @workload.json --cluster @cluster.json",
        "submit --clusters @clusters.json --history @late --dry-run app.jar"
      })
  void atTheTerminal(String command) {
    Ran ran = Ran.in(folder, command);

    assertThat(ran.out() + ran.err()).contains("\\x1b[2J").doesNotContain("\u001b");
  }

  private void save(String file, Input input, String... names) throws IOException {
    String text = new String(input.sample(), UTF_8);
    for (String name : names) {
      text = text.replace(name, IN_JSON + name);
    }
    Files.writeString(folder.resolve(file), text);
  }

  private String output(String command) throws IOException {
    Ran ran = Ran.in(folder, command);
    assertThat(ran.exitCode()).as(ran.err()).isZero();
    return command.endsWith("@out") ? Files.readString(folder.resolve("out")) : ran.out();
  }
}
