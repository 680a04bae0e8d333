package dev.punctual.spark.journal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class RedactorTest {
  @Test
  void hidesCredentialsWithoutBeingAsked() {
    assertThat(new Redactor(key -> null).redact("CREATE TABLE t\nOPTIONS (password 'hunter2')"))
        .isEqualTo("CREATE TABLE t OPTIONS (password (redacted)");
  }

  @Test
  void hidesAValueThatTheCutWouldHaveSplit() {
    var redactor = new Redactor(Map.of("spark.sql.redaction.string.regex", "\\d{16}")::get);

    assertThat(redactor.redact("x".repeat(190) + "4111111111111111")).doesNotContain("41");
  }

  @Test
  void hidesTheValueOfAKeyOfTheOperatorsPattern() {
    var redactor = new Redactor(Map.of("spark.redaction.regex", "(?i)pin")::get);

    assertThat(redactor.redact("SELECT pin FROM t WHERE PIN_code = 1234"))
        .isEqualTo("SELECT pin FROM t WHERE PIN_code =(redacted)");
  }
}
