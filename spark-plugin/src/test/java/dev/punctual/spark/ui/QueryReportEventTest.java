package dev.punctual.spark.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.report.Page;
import dev.punctual.spark.journal.QueryReport;
import dev.punctual.spark.journal.ReportFormat;
import java.util.List;
import java.util.Optional;
import org.apache.spark.util.JsonProtocol;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryReportEventTest {
  private static final String VERSION_1 =
      Page.resource(QueryReportEventTest.class, "version-1.json").strip();

  @Test
  void version1IsReadAndWrittenAsItWas() {
    QueryReport report = read(VERSION_1).orElseThrow();

    assertThat(
            JsonProtocol.sparkEventToJsonString(
                new QueryReportEvent(1, () -> ReportFormat.write(report))))
        .isEqualTo(VERSION_1);
  }

  @Test
  void itsPageNeedsNoTasks() {
    Page page =
        QueryPage.of(
            new Site(""),
            read(VERSION_1).orElseThrow(),
            false,
            (stage, attempt, most) -> List.of());

    assertThat(page.toFragment("", ""))
        .contains(
            "Why it missed: skew",
            "Replacing executor 2, which ran that task at speed 0.25",
            "Not all tasks are drawn",
            "/stages/stage/?id=4");
  }

  @Test
  void addedFieldsAreSkipped() {
    assertThat(
            read(
                VERSION_1
                    .replace("\"slots\"", "\"new\":[1],\"slots\"")
                    .replace("\"version\"", "\"new\":{},\"version\"")))
        .isEqualTo(read(VERSION_1));
  }

  /** Spark would give up on the rest of the log if its own reading threw. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version":1   | "version":2
          "version":1   | "edition":1
          "query"       | "other"
          "MISSED"      | "POSTPONED"
          "id":{"kind"  | "id":{"sort"
          "parents":[]  | "parents":[0]
          "allowed":10000 | "allowed":[]
          """)
  void anotherVersionOrADamagedReportIsLeftOut(String good, String bad) {
    assertThat(read(VERSION_1.replace(good, bad))).isEmpty();
  }

  private static Optional<QueryReport> read(String line) {
    return LogReader.report((QueryReportEvent) JsonProtocol.sparkEventFromJson(line));
  }
}
