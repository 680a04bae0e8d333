package dev.punctual.jobs.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.punctual.input.BadInputException;
import dev.punctual.jobs.bench.SqlFolder.Statement;
import dev.punctual.jobs.tpch.TpchQueries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.execution.SparkSqlParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTest {
  @TempDir private Path folder;

  @Test
  void onlyASemicolonOutsideTextsAndCommentsEndsAStatement() throws IOException {
    write("q.sql", "SELECT 1");
    write(
        "Setup.SQL",
        """
        -- it's a note; not SQL
        SET a = ';\\';';; /* one; /* two; */ three; */
        USE `a;b`;
        SET b = r'\\'; SET c = 1 -- ; the end""");

    assertThat(SqlFolder.read(folder).setup())
        .containsExactly(
            new Statement("Setup.SQL", 2, "SET a = ';\\';'"),
            new Statement("Setup.SQL", 3, "USE `a;b`"),
            new Statement("Setup.SQL", 4, "SET b = r'\\'"),
            new Statement("Setup.SQL", 4, "SET c = 1 -- ; the end"));
  }

  @Test
  void filesAsWindowsSavesThemReadTheSame() throws IOException {
    String text = "\uFEFFSELECT\r\n'é';\r\n\r\n";
    Files.writeString(folder.resolve("a.sql"), text, UTF_8);
    Files.writeString(
        Files.createDirectory(folder.resolve("Batch")).resolve("b.SQL"), text, UTF_16LE);
    write("._a.sql", "not SQL; at; all");

    SqlFolder read = SqlFolder.read(folder);

    assertThat(read.urgent()).extracting(Statement::sql).containsExactly("SELECT\n'é'");
    assertThat(read.batch()).extracting(Statement::sql).containsExactly("SELECT\n'é'");
  }

  @Test
  void aFileThatCannotBeOneQueryIsRefusedByName() throws IOException {
    assertThatThrownBy(() -> SqlFolder.read(folder)).hasMessageContaining("has no query");
    write("q.sql", "SELECT 1; DROP TABLE t");
    assertThatThrownBy(() -> SqlFolder.read(folder)).hasMessageContaining("q.sql has 2 statements");
    write("q.sql", "SELECT 1 /* ");
    assertThatThrownBy(() -> SqlFolder.read(folder)).hasMessageContaining("never ends");
    write("q.sql", "SELECT '" + "\\'".repeat(1_000_000));
    assertThatThrownBy(() -> SqlFolder.read(folder)).hasMessageContaining("close it with '");
    Files.writeString(folder.resolve("q.sql"), "SELECT 'é'", ISO_8859_1);
    assertThatThrownBy(() -> SqlFolder.read(folder)).hasMessageContaining("not UTF-8");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/* SELECT */ insert overwrite table t SELECT 1",
        "WITH a AS (SELECT 1) INSERT INTO t SELECT * FROM a",
        "FROM s INSERT INTO t SELECT a",
        "INSERT OVERWRITE DIRECTORY 'out' USING parquet SELECT 1",
        "CREATE TABLE t USING parquet AS SELECT 1",
        "CREATE VIEW v AS SELECT 1",
        "MERGE INTO t USING s ON t.a = s.a WHEN MATCHED THEN DELETE",
        "DELETE FROM t",
        "DROP TABLE t"
      })
  void sqlThatChangesDataRunsOnlyIfAskedFor(String sql) throws IOException {
    for (String file : List.of("q.sql", "setup.sql")) {
      write("q.sql", "SELECT 1");
      write(file, sql);
      assertThatThrownBy(() -> check(false))
          .isInstanceOf(BadInputException.class)
          .hasMessageContainingAll(file + ", line 1", "--allow-writes");
      assertThatCode(() -> check(true)).doesNotThrowAnyException();
    }
  }

  @Test
  void queriesAndTemporaryViewsPassAndASyntaxErrorIsNamedAsOne() throws IOException {
    write("setup.sql", "use db; CREATE OR REPLACE TEMP VIEW v USING parquet OPTIONS (path 'p')");
    write("words.sql", "SELECT 'insert' AS drop_count FROM v -- delete");
    for (int query = 1; query <= TpchQueries.COUNT; query++) {
      write(query + ".sql", TpchQueries.sql(query));
    }
    assertThatCode(() -> check(false)).doesNotThrowAnyException();

    write("words.sql", "\nSELEC 1");
    assertThatThrownBy(() -> check(false)).hasMessageContainingAll("words.sql, line 2", "Syntax");
  }

  @Test
  void anAnswerIgnoresOrderAndRoundingButNothingElse() {
    var a = RowFactory.create("a", 0.1 + 0.2, new byte[] {1});
    var b = RowFactory.create("b", null, new byte[] {2});
    String answer = Answers.digest(List.of(a, b));

    assertThat(Answers.digest(List.of(b, RowFactory.create("a", 0.3, new byte[] {1}))))
        .isEqualTo(answer);
    assertThat(Answers.digest(List.of(b, RowFactory.create("a", 0.3001, new byte[] {1}))))
        .isNotEqualTo(answer);
    assertThat(Answers.digest(List.of(a, a))).isNotEqualTo(Answers.digest(List.of(b, b)));
  }

  private void check(boolean allowWrites) {
    new SqlSuite(SqlFolder.read(folder), allowWrites).check(new SparkSqlParser());
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }
}
