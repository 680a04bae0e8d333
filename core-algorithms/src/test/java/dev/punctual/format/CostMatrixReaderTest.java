package dev.punctual.format;

import static dev.punctual.format.GraphFormat.CSV;
import static dev.punctual.format.Samples.ONE;
import static dev.punctual.format.Samples.assertRefused;
import static dev.punctual.format.Samples.read;
import static dev.punctual.format.Samples.spelt;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.punctual.model.TaskGraph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CostMatrixReaderTest {
  static final String SAMPLE = "task,p1,p2\na,1234.5,2\nb,-,0.25\n\nfrom,to,time\na,b,7\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        SAMPLE,
        "\uFEFFsep=;\r\nTask;p1;p2\r\na;1234,5;2\r\nb;;0,25\r\n;;\r\nSource;Target;Weight\r\na;b;7",
        "Costs, May 2026\n\n\tp1\tp2\na\t1,234.5\t2\nb\tn/a\t.25\nfrom\tto\tcost\na\tb\t7\n",
        ",,,,\n,Task ID,p1,p2,Notes\n0, a ,\"1,234.50\",2,slow\n1,b,X,2.5E-1,\n,FROM,TO,Time (s)\n,a,b,7",
        "task,p1,p2\na,1234.5,2\nb,-,0.25\nTotal,,2.25\nfrom,to,time\na,b,7",
        "Aufgabe;p1;p2;Total\na;1.234,5;2;1236,5\nb;;0,25;0,25\nTotal;1234,5;2,25;9\nfrom;to;time\na;b;7"
      })
  void readsTheSameGraphHoweverItWasSaved(String csv) {
    TaskGraph graph = read(CSV, csv).graph();
    assertThat(spelt(graph)).isEqualTo("a=1234.5/2 b=-/0.25 a>b=7");
    assertThat(graph.cluster().processor(1).id()).isEqualTo("p2");
  }

  @Test
  void aNameThatLooksLikeAnExponentIsNoNumber() {
    assertThat(spelt(read(CSV, "step,e1,E2\na,1,2\n").graph())).isEqualTo("a=1/2");
    assertRefused(CSV, "task,p\na,E020\n").hasMessageContaining("line 2");
  }

  @Test
  void readsWorkWithAColumnOfParents() {
    String csv = "task,duration,depends on\na,1,\nb,2,a\nsum,5,\"a, b\"\n";
    assertThat(spelt(read(CSV, csv).on(ONE))).isEqualTo("a=1 b=2 sum=5 a>b=0 a>sum=0 b>sum=0");
  }

  @Test
  void takesEdgesFromASecondFileAndNamesItInErrors(@TempDir Path folder) throws IOException {
    String matrix = "task,1\na,1\nb,2\n";
    Path edges = Files.writeString(folder.resolve("edges.csv"), "from;to;bytes;cost\na;b;8;0,5\n");
    TaskGraph graph = read(CSV, matrix).addEdges(edges).on(ONE);
    assertThat(spelt(graph)).isEqualTo("a=1 b=2 a>b=8");
    assertThat(graph.edgeCost(0)).isEqualTo(0.5);
    Files.writeString(edges, "from,to\na,b\nb,c\n");
    assertThatThrownBy(() -> read(CSV, matrix).addEdges(edges).graph())
        .hasMessageContaining("edges.csv, line 3: there is no task 'c'");
  }

  @Test
  void readsAnAmbiguousNumberAsItsNeighboursAreWritten() {
    assertThat(spelt(read(CSV, "task;p\na;1,234\nb;0,5").graph())).isEqualTo("a=1.234 b=0.5");
    assertThat(spelt(read(CSV, "task;p\na;1,234\nb;0.5").graph())).isEqualTo("a=1234 b=0.5");
    assertThat(spelt(read(CSV, "task,p\na,1.234").graph())).isEqualTo("a=1.234");
    assertRefused(CSV, "task;p\na;1.234")
        .hasMessageStartingWith("f, line 2, column 2:")
        .hasMessageContaining("decimals or thousands; write 1234 or 1.2340");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a,2           | task id 'a' is repeated
          b,-2          | the time of task 'b' is -2.0
          b,#DIV/0!     | the time of task 'b' is '#DIV/0!'
          b,Infinity    | the time of task 'b' is 'Infinity'
          b,1,5         | '5' stands under no heading
          ,1            | has no task id
          Made by Ann   | delete the row if it is a note
          from,to,tiem  | the column 'tiem' is unknown
          """)
  void namesTheLineAndCauseOfABadRow(String row, String cause) {
    assertRefused(CSV, "task,p\na,1\n" + row)
        .hasMessageStartingWith("f, line 3")
        .hasMessageContaining(cause);
  }

  @Test
  void takesNeitherATitleNorATaskForTheHeader() {
    assertThat(spelt(read(CSV, "Job,nightly\ntask,work\na,1").on(ONE))).isEqualTo("a=1");
    assertThat(spelt(read(CSV, ",p,q\na,1,2\njob,3,4").graph())).isEqualTo("a=1/2 job=3/4");
    assertRefused(CSV, "task,p,q\na,-,x\nb,1,2")
        .hasMessageContaining("'a' can run on no processor");
  }

  @Test
  void matchesIdsThatLookTheSame() {
    String csv = "task,work,parents\ncafe\u0301\u00A0x,1,\nb,2,caf\u00E9 x";
    assertThat(read(CSV, csv).on(ONE).edgeCount()).isEqualTo(1);
  }

  @Test
  void refusesAQuoteThatNeverEnds() {
    assertRefused(CSV, "task,p\na,1\n\"b," + "1".repeat(2 * Limits.LINE))
        .hasMessageStartingWith("f, line 3: the row is too long");
  }

  @Test
  void saysWhenARowHasTooManyCells() {
    String wide = ",1".repeat(20_000);
    assertRefused(CSV, "Title\ntask" + wide + "\na" + wide)
        .hasMessageStartingWith("f, line 2: the row has more than 16,384 cells");
    assertRefused(
            CSV,
            "task,p\n"
                + IntStream.range(0, 300).mapToObj(t -> "t" + t + ",1\n").collect(joining())
                + "b"
                + wide)
        .hasMessageStartingWith("f, line 302: the row has more than 16,384 cells");
  }

  @Test
  void saysWhatIsMissing() {
    assertRefused(CSV, "a,1\nb,2").hasMessageContaining("no header row");
    assertRefused(CSV, "from,to\na,b").hasMessageContaining("--edges");
  }
}
