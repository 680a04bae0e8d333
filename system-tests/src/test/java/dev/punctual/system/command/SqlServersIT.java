package dev.punctual.system.command;

import static dev.punctual.system.support.TestSpark.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.system.support.TestSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("pyspark")
class SqlServersIT {
  private static final String RULES =
      """
      [dashboards]
      user = superset
      defaultDeadline = 2h

      [others]
      tightestDeadline = 30m
      highestImportance = 1
      largestUserShare = 25%
      """;

  /** Each of four tasks sleeps between two readings of the clock. */
  private static final String NAPS =
      """
      SELECT java_method('java.lang.System', 'currentTimeMillis') AS began,
        java_method('java.lang.Thread', 'sleep', 100L) AS slept,
        java_method('java.lang.System', 'currentTimeMillis') AS ended
      FROM range(0, 4, 1, 4)
      """;

  private static final ClassLoader OURS = SqlServersIT.class.getClassLoader();
  private static SqlServer server;

  @BeforeAll
  static void startServer(@TempDir Path folder) throws IOException {
    server =
        new SqlServer(
            folder,
            "spark.punctual.rules.file=" + Files.writeString(folder.resolve("rules"), RULES));
  }

  @AfterEach
  void restoreClassLoader() {
    Thread.currentThread().setContextClassLoader(OURS);
  }

  @AfterAll
  static void stopServer() {
    server.close();
    assertThat(server.logged("own scheduling takes over")).isEmpty();
  }

  /**
   * apache/spark#23826: a server's threads are reused, and carry one session's settings to the
   * next.
   */
  @ParameterizedTest
  @EnumSource
  void sessionsKeepTheirDeadlinesApartAndGainNoMoreThanTheRulesAllow(SqlServer.Protocol protocol)
      throws Exception {
    try (Connection greedy = server.connect(protocol, "ann");
        Connection modest = server.connect(protocol, "ann");
        Connection dashboard = server.connect(protocol, "superset")) {
      for (String setting :
          List.of("deadline=1ms", "importance=1000", "mode=off", "rules.file=/dev/null")) {
        run(greedy, "SET spark.punctual." + setting);
      }
      int before = outcomes().size();

      List<long[]> tasks = run(greedy, NAPS);
      run(modest, NAPS);
      run(dashboard, NAPS);
      run(modest, NAPS);
      run(greedy, NAPS);

      await("the outcomes", () -> outcomes().size() >= before + 3);
      assertThat(outcomes().subList(before, outcomes().size()))
          .satisfiesExactly(
              first -> assertThat(first).contains("with 29m"),
              second -> assertThat(second).contains("with 1h59m"),
              third -> assertThat(third).contains("with 29m"));
      tasks.sort(Comparator.comparingLong(task -> task[0]));
      for (int i = 1; i < 4; i++) {
        assertThat(tasks.get(i)[0])
            .as("one task at a time")
            .isGreaterThanOrEqualTo(tasks.get(i - 1)[1]);
      }
    }
  }

  /** The example asks for five minutes, which the rules put off to thirty. */
  @Test
  void theThriftExampleGivesOneStatementADeadline(@TempDir Path folder) throws Exception {
    int before = outcomes().size();
    String example = TestSpark.HOME.resolve("examples/sql/dashboard.sql").toString();

    Command beeline =
        Command.of(folder, Map.of(), "beeline", "-u", server.thriftUrl("ann"), "-f", example);
    try (Connection dashboard = server.connect(SqlServer.Protocol.THRIFT, "superset")) {
      run(dashboard, "SELECT 1");
    }

    assertThat(beeline.out()).as(beeline.err()).contains("499999500000", "999999");
    await("the outcomes", () -> outcomes().size() >= before + 2);
    assertThat(outcomes().subList(before, outcomes().size()))
        .satisfiesExactly(
            hinted -> assertThat(hinted).contains("DEADLINE('5m')", "with 29m"),
            last -> assertThat(last).contains("SELECT 1"));
  }

  @Test
  void thePythonPackageWorksOverConnect(@TempDir Path folder) throws Exception {
    LanguagesIT.runPythonTests(folder, server.forPython());
  }

  private static List<String> outcomes() {
    return server.logged(" its deadline ");
  }

  /** Returns when each task began and ended. */
  private static List<long[]> run(Connection session, String sql) throws SQLException {
    List<long[]> tasks = new ArrayList<>();
    try (Statement statement = session.createStatement()) {
      if (statement.execute(sql) && sql.equals(NAPS)) {
        ResultSet rows = statement.getResultSet();
        while (rows.next()) {
          tasks.add(
              new long[] {Long.parseLong(rows.getString(1)), Long.parseLong(rows.getString(3))});
        }
      }
    }
    return tasks;
  }
}
