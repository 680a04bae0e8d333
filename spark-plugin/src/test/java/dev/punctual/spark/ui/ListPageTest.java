package dev.punctual.spark.ui;

import static dev.punctual.spark.journal.Samples.report;
import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.spark.Outcome.Verdict;
import dev.punctual.spark.journal.Journal;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ListPageTest {
  private final Journal journal = new Journal(100);

  @BeforeEach
  void everyTenthQueryMisses() {
    IntStream.range(0, 200)
        .forEach(i -> journal.add(report(i, i % 10 == 0 ? Verdict.MISSED : Verdict.MET)));
  }

  @Test
  void startsWithTheLatestAndCountsThoseThatItNoLongerHas() {
    assertThat(html("", ""))
        .containsSubsequence("90.0%", ">q199<", ">q150<", "Page 1 of 3", "80 older queries")
        .doesNotContain(">q149<");
  }

  @Test
  void keepsTheFilterFromPageToPage() {
    assertThat(html("met", "1"))
        .contains("/gateway/punctual/?show=met&amp;page=2")
        .doesNotContain(">q190<");
    assertThat(html("missed", "1")).contains(">q0<", ">q190<").doesNotContain(">q199<", "Page 1");
  }

  @Test
  void aSenselessPageGivesTheNearest() {
    assertThat(html("all", "999999")).contains("Page 3 of 3");
    for (String page : List.of("0", "-1", "x", "99999999999999999999")) {
      assertThat(html("nonsense", page)).contains("Page 1 of 3");
    }
  }

  private String html(String show, String page) {
    return new ListPage(new Site("/gateway"), new LoggedSource(journal.contents(), List.of()))
        .render(show, page)
        .toFragment("", "");
  }
}
