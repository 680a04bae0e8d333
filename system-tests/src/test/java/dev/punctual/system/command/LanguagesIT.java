package dev.punctual.system.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.spark.PunctualExtension;
import dev.punctual.spark.config.Settings;
import dev.punctual.system.support.TestSpark;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Python and {@code spark-sql}, each with a Spark of its own. {@link SqlServersIT} has clients. */
@Tag("pyspark")
class LanguagesIT {
  @TempDir private Path folder;

  @Test
  void thePythonPackageWorksOnAClassicSpark() throws Exception {
    runPythonTests(folder, Map.of());
  }

  @Test
  void theExampleForSparkSqlMixesSetAndAHint() throws Exception {
    Path log = folder.resolve("driver.log");

    Command sql =
        Command.of(
            folder,
            Map.of("SPARK_CONF_DIR", path("python/tests/conf"), "DRIVER_LOG", log.toString()),
            "spark-sql",
            "--jars=" + path("spark-plugin/target/punctual.jar"),
            "--conf=spark.plugins=" + Settings.PLUGIN_CLASS,
            "--conf=spark.sql.extensions=" + PunctualExtension.class.getName(),
            "--conf=spark.sql.catalogImplementation=in-memory",
            "-f",
            path("examples/sql/nightly.sql"));

    assertThat(sql.out()).as(sql.err()).contains("499999500000", "999999");
    assertThat(Files.readAllLines(log))
        .filteredOn(line -> line.contains(" its deadline "))
        .satisfiesExactly(
            set -> assertThat(set).contains("with 59m"),
            hinted -> assertThat(hinted).contains("with 4m"));
  }

  static void runPythonTests(Path folder, Map<String, String> environment) throws Exception {
    Command pytest = Command.of(folder, environment, "pytest", path("python"));

    assertThat(pytest.exitCode()).as(pytest.out() + pytest.err()).isZero();
  }

  private static String path(String inCheckout) {
    return TestSpark.HOME.resolve(inCheckout).toString();
  }
}
