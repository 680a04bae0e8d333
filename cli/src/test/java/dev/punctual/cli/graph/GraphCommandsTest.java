package dev.punctual.cli.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.cli.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphCommandsTest {
  @TempDir Path folder;

  @BeforeEach
  void saveFiles() throws IOException {
    Files.writeString(
        folder.resolve("g.dot"),
        "digraph { a [weight=2] \"=b\" [weight=4] a -> \"=b\" [weight=9] }");
    Files.writeString(
        folder.resolve("cluster.json"),
        "{\"executors\": [{\"name\": \"fast\", \"speed\": 2, \"pricePerHour\": 3600}]}");
  }

  @Test
  void plansAsATableAsCsvAndAsALineOfJsonForEachFile() {
    assertThat(run("plan @g.dot -p 2 -a heft").out())
        .contains("=b    p1             2       6", "makespan 6,");
    assertThat(run("plan @g.dot -p 2 -a heft --csv").out())
        .startsWith("file,task,")
        .endsWith(",'=b,p1,2,6\n");
    assertThat(run("plan @g.dot @g.dot -p 2 -a heft --json").out().lines())
        .hasSize(2)
        .allMatch(
            line ->
                line.endsWith("{\"id\":\"=b\",\"processor\":\"p1\",\"start\":2,\"finish\":6}]}"));
  }

  @ParameterizedTest
  @CsvSource({
    "--deadline 3, 0",
    "--deadline 3s, 0",
    "--deadline 2900ms, 3",
    "--budget 3, 0",
    "--budget 2.9, 3"
  })
  void printsThePlanEvenIfItBreaksALimit(String limit, int exitCode) {
    Ran result = run("plan @g.dot --cluster @cluster.json -a heft --json " + limit);
    assertThat(result.exitCode()).isEqualTo(exitCode);
    assertThat(result.out()).contains("\"makespan\":3,", "\"cost\":3,");
    assertThat(result.err().contains("proven impossible")).isEqualTo(exitCode == 3);
  }

  @Test
  void plansAndComparesWhatWasGenerated() {
    run("generate fft -n 15 -p 3 -o @fft.json.gz");
    assertThat(run("plan @fft.json.gz -a heft --summary --html @plan.html").out())
        .contains("15 tasks and 22 edges on 3 processors");
    assertThat(folder.resolve("plan.html")).content().contains("<canvas");
    run("generate layered --count 2 --seed 5 -o @set");
    assertThat(makespan(run("compare @set/layered-5.json @set/layered-6.json -a heft --csv")))
        .isEqualTo(makespan(run("compare --generate layered --count 2 --seed 5 -a heft --csv")));
  }

  @Test
  void passesComposeAndTheirWindowsAndEnergyArePrinted() {
    run("generate -n 20 -p 4 --power 1.5,2.5 -o @g.json");
    String plan = "plan @g.json -a heft --pass energy --pass elastic --steps 500000 --deadline 900";
    assertThat(run(plan + " --json").out())
        .contains("heft+energy+elastic", "\"horizon\":900,", "\"beforePasses\":{", "\"window\":[");
    assertThat(run(plan + " --csv").out())
        .startsWith("file,task,processor,start,finish,opens,closes\n");
    assertThat(run(plan + " --summary").out())
        .containsPattern("modelled energy [\\d.]+ \\([\\d.]+% less");
  }

  @Test
  void drawsTheTradeOffUnlessItsDeadlineIsTooEarly() {
    run("generate -n 20 -p 4 --power 1.5,2.5 -o @g.json");
    String curve = "tradeoff @g.json --points 3 --steps 500000";
    assertThat(run(curve + " --csv --html @curve.html").out())
        .startsWith("pass,deadline,makespan,processors,modelled energy,cost\n")
        .hasLineCount(7);
    assertThat(folder.resolve("curve.html")).content().contains("<polyline", "least cost");
    assertThat(run(curve + " --deadline 1").exitCode()).isEqualTo(3);
  }

  @Test
  void runsTheEnergyAndReservationPapers() {
    assertThat(run("compare --paper energy --count 1 --steps 400000").out()).contains("13.4%");
    assertThat(run("compare --paper energy @g.dot --steps 9000 --csv").out()).hasLineCount(11);
    assertThat(run("compare --paper ewarp --count 1").out()).contains("41.5%", "at the opening");
  }

  @Test
  void variesAParameterAndRunsThePaper() {
    assertThat(
            run("compare --generate random -n 9 --vary ccr=1,2,4 -a heft,peft --csv").out().lines())
        .hasSize(7);
    assertThat(run("compare --paper iheft --count 1 --html @paper.html").out())
        .contains("Experiment 4", "Running time", "8.6%");
    assertThat(folder.resolve("paper.html")).content().contains("<polyline");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          plan @g.dot -a heft                            | give --processors N
          plan @g.dot -p 0 -a heft                       | --processors is 0
          plan @g.dot -p 1 -a hefy                       | Did you mean 'heft'?
          plan @g.dot -p 1 -a heft --deadline soon       | 'soon' is not a duration
          plan @g.dot -p 1 -a heft --html @g.dot         | is also an input
          plan @g.dot -p 1 -a heft --html @no/plan.html  | there is no folder
          plan @g.dot -p 1 --pass enrgy                  | Did you mean 'energy'?
          plan @g.dot -p 1 --pass cost                   | 'p1' has no price
          plan @g.dot --cluster @cluster.json --pass energy | cluster.json: processor 'fast-0/0' has no busyWatts
          tradeoff @g.dot -p 1                           | power or prices are needed
          generate --power 2                             | --power takes two ratios
          generate --ccr -1                              | ccr is -1
          generate --count 2                             | --output FOLDER
          compare                                        | give either graph files
          compare @g.dot --ccr 2                         | need --generate
          compare --generate random --vary ccr           | ccr=0.5,1,2
          """)
  void explainsBadUsage(String command, String cause) {
    Ran result = run(command);
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).startsWith("punctual: ").contains(cause).hasLineCount(1);
  }

  private static String makespan(Ran csv) {
    return csv.out().lines().toList().get(1).split(",", -1)[6];
  }

  private Ran run(String command) {
    return Ran.in(folder, command);
  }
}
