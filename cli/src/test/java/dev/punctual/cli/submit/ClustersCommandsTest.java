package dev.punctual.cli.submit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.punctual.broker.DedicatedCluster.Grant;
import dev.punctual.cli.NightlyLog;
import dev.punctual.cli.Ran;
import dev.punctual.cli.submit.StandaloneMaster.Worker;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClustersCommandsTest {
  private static final String ASK =
      "submit --clusters @c.json --history @logs --dry-run --margin 0 ";

  @TempDir Path folder;

  /** The slower night has 16 tasks of 10 s: 160 s on one core, and 20 s on eight. */
  @BeforeEach
  void saveFiles() throws IOException {
    new NightlyLog("load 2030-01-01", 1, 16, 10_000).save(folder.resolve("logs/a"));
    new NightlyLog("load 2030-01-02", 2, 16, 9_000).save(folder.resolve("logs/b"));
    save(
        "c.json",
        """
        {'clusters': [
          {'name': 'small', 'master': 'local[1]', 'executors': 1, 'pricePerCoreHour': 36},
          {'name': 'large', 'master': 'local[8]', 'executors': 2, 'cores': 4, 'pricePerCoreHour': 72, 'security': 1}]}
        """);
  }

  private void save(String name, String json) throws IOException {
    Files.writeString(folder.resolve(name), json.replace('\'', '"'));
  }

  private Ran run(String command) {
    return Ran.in(folder, command);
  }

  @Test
  void printsEachOfferAndWhyOneWasChosen() {
    assertThat(run(ASK + "--deadline 1m app.jar").out())
        .contains("from 2 past runs", "its time of 2m40s is above the limit of 1m")
        .containsPattern("large +20s +3.2 +100% +100% +1 +chosen")
        .contains("Chose large (local[8]): the only offer within the limits");
    assertThat(run(ASK + "--deadline 1h app.jar").out()).contains("small (local[1]): the cheapest");
    assertThat(run(ASK + "--deadline 1h --limit security=1 app.jar").out()).contains("Chose large");
  }

  @Test
  void submitsNothingIfNoClusterCanTakeTheJob() {
    Ran ran = run("submit --clusters @c.json --history @logs --deadline 1m --budget 2 app.jar");

    assertThat(ran.exitCode()).isEqualTo(3);
    assertThat(ran.err()).contains("small: its time", "large: its cost", "Nothing was submitted");
  }

  @Test
  void goesByTheRunsOfTheNamedApplication() throws IOException {
    new NightlyLog("other", 3, 1, 1000).save(folder.resolve("logs/c"));

    assertThat(run(ASK + "app.jar").err()).contains("--application", "other");
    assertThat(run(ASK + "--name other app.jar").out()).contains("from 1 past run");
    assertThat(run(ASK + "--application load* app.jar").out()).contains("from 2 past runs");
  }

  @Test
  void aMasterThatCannotBeUsedIsARefusal() throws IOException {
    HttpServer server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    Map.of(
            "/standby/json/",
            "{'workers': [], 'status': 'STANDBY'}",
            "/page/json/",
            "<html>",
            "/vast/json/",
            " ".repeat(33 << 20),
            "/full/json/",
            "{'workers': [{'coresfree': 8, 'memoryfree': 9000, 'state': 'DEAD'}], 'status': 'ALIVE'}")
        .forEach(
            (path, body) ->
                server.createContext(
                    path,
                    exchange -> {
                      exchange.sendResponseHeaders(200, 0);
                      exchange.getResponseBody().write(body.replace('\'', '"').getBytes(UTF_8));
                      exchange.close();
                    }));
    server.start();
    try {
      String each =
          "{'name': 'X', 'master': 'local', 'ui': 'http://127.0.0.1:%d/X'}"
              .formatted(server.getAddress().getPort());
      List<String> all =
          List.of("standby", "page", "vast", "full", "gone").stream()
              .map(x -> each.replace("X", x))
              .toList();
      save("c.json", "{'clusters': " + all + "}");

      assertThat(run(ASK + "app.jar").err())
          .contains(
              "standby: its master is STANDBY",
              "is not a standalone master's page",
              "over the limit of 32 MiB",
              "full: it has no free cores",
              "answers with status 404");
    } finally {
      server.stop(0);
    }
  }

  @Test
  void executorsAreGrantedAsAStandaloneMasterDoes() {
    List<Worker> workers = List.of(new Worker(8, 4096), new Worker(5, 9000), new Worker(8, 900));

    assertThat(ExecutorDemand.of(Map.of()).on(workers)).isEqualTo(new Grant(13, 13));
    assertThat(ExecutorDemand.of(Map.of("spark.cores.max", "10")).on(workers).slots())
        .isEqualTo(10);
    assertThat(
            ExecutorDemand.of(
                    Map.of(
                        "spark.executor.cores", "2",
                        "spark.executor.memory", "2G",
                        "spark.task.cpus", "2"))
                .on(workers))
        .isEqualTo(new Grant(4, 8));
  }

  @Test
  void comparesTheOrganisationsInReplay() {
    run("generate --from @logs --jobs 30 --load 2 -o @stream.json");

    assertThat(run("broker @stream.json --clusters @c.json --csv").out().lines())
        .map(line -> line.substring(0, line.indexOf(',')))
        .containsExactly("organisation", "no broker", "central", "hierarchical", "peer-to-peer");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          submit --budget 3 app.jar                                  | need --clusters FILE
          submit --name x --clusters @c.json app.jar                 | Put --clusters before
          submit --clusters @c.json --master local app.jar           | leave out --master
          submit --clusters @c.json app.jar                          | give --history LOGS
          submit --clusters @c.json --limit secrecy=1 app.jar        | Did you mean 'security'?
          submit --clusters @c.json --limit reliability=99 app.jar   | a share from 0 to 1
          submit --clusters @c.json --history @logs --home lrge app.jar | Did you mean 'large'?
          submit --clusters @c.json --history @logs --name x app.jar | no run of 'x'
          """)
  void explainsBadUsage(String command, String cause) {
    Ran ran = run(command);

    assertThat(ran.exitCode()).isEqualTo(2);
    assertThat(ran.err()).contains(cause);
  }
}
