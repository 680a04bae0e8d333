package dev.punctual.system.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.system.support.TestSpark;
import java.io.IOException;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

/** The plugin's jar shares a class path with Spark and with the user's own libraries. */
class PluginJarIT {
  /** Spark looks for its plugins by the names of their interfaces, and merges such files. */
  private static final String OURS =
      "dev/punctual/.+|META-INF/(MANIFEST.MF|maven/dev.punctual/.+|services/org.apache.spark.+)";

  @Test
  void itBundlesNothingThatCanClash() throws IOException {
    try (var jar = open("spark-plugin/target/punctual.jar")) {
      assertThat(files(jar))
          .contains("dev/punctual/spark/PunctualPlugin.class")
          .filteredOn(name -> !name.matches(OURS))
          .isEmpty();
      assertThat(jar.getManifest().getMainAttributes())
          .doesNotContainKey(Attributes.Name.CLASS_PATH);
    }
  }

  @Test
  void theJobsBesideItHoldNoSecondCopyOfAnyClass() throws IOException {
    try (var plugin = open("spark-plugin/target/punctual.jar");
        var jobs = open("jobs/target/punctual-jobs-bundle.jar")) {
      assertThat(files(jobs))
          .filteredOn(name -> name.endsWith(".class"))
          .isNotEmpty()
          .allMatch(name -> name.startsWith("dev/punctual/") && plugin.getEntry(name) == null);
    }
  }

  private static JarFile open(String path) throws IOException {
    return new JarFile(TestSpark.HOME.resolve(path).toFile());
  }

  private static List<String> files(JarFile jar) {
    return jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName).toList();
  }
}
