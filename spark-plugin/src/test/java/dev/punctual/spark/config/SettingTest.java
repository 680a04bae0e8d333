package dev.punctual.spark.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SettingTest {
  private static final String REFERENCE =
      """
      <!-- SettingTest generates this page from the code. -->

      # Settings

      Give any of these when Spark starts, with `--conf` or in
      [`spark-defaults.conf`](../conf/spark-defaults.conf.template). A misspelt key gets a warning that names the nearest real one.

      ## For each query

      A session can also `SET` these, and a thread can give them as local properties. See [Deadlines](deadlines.md).

      %s

      ## Switches

      The [rules file](servers.md#switches) can change these without a restart.

      %s

      ## At start-up only

      %s
      """;

  @Test
  void theReferenceIsWhatTheCodeGenerates() throws IOException {
    Path generated =
        Files.writeString(
            Path.of("target/settings.md"),
            REFERENCE.formatted(
                table(Setting.Scope.QUERY),
                table(Setting.Scope.SWITCH),
                table(Setting.Scope.START_UP)));

    assertThat(Path.of("../docs/settings.md"))
        .as("To renew it: cp spark-plugin/%s docs", generated)
        .hasSameTextualContentAs(generated);
  }

  @Test
  void theTemplateListsEverySetting() {
    assertThat(Path.of("../conf/spark-defaults.conf.template"))
        .content()
        .contains(Setting.all().stream().map(setting -> "# " + setting + " ").toList());
  }

  private static String table(Setting.Scope scope) {
    return Setting.all().stream()
        .filter(setting -> setting.scope() == scope)
        .map(SettingTest::row)
        .collect(Collectors.joining("\n", "| Setting | Default | Meaning |\n|---|---|---|\n", ""));
  }

  private static String row(Setting<?> setting) {
    String byDefault = setting.byDefault().isEmpty() ? "none" : "`" + setting.byDefault() + "`";
    return "| `%s` | %s | %s |".formatted(setting, byDefault, setting.meaning());
  }
}
