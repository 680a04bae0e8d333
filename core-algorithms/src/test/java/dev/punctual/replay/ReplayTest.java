package dev.punctual.replay;

import static dev.punctual.simulate.Stories.NO_DEADLINE;
import static dev.punctual.simulate.Stories.job;
import static dev.punctual.simulate.Stories.slots;
import static dev.punctual.simulate.Stories.stage;
import static dev.punctual.simulate.Stories.tasks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.punctual.input.NamePattern;
import dev.punctual.plan.list.Heft;
import dev.punctual.simulate.Fleet;
import dev.punctual.simulate.Job;
import dev.punctual.simulate.Timing;
import dev.punctual.simulate.Workload;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayTest {
  private static final Fleet TWO_SLOTS = new Fleet(slots(2), 0);
  private static final Scenario SCENARIO =
      Scenario.of(
          "app",
          List.of(job("load", 0, 7, tasks(8, 1)), job("report", 10, NO_DEADLINE, 2)),
          List.of());

  @ParameterizedTest
  @CsvSource({
    ",    '',              7, Infinity",
    "30s, '',             30, 30",
    ",    5s,              5, 15",
    ",    3x,             12, 16",
    "14s, 3x,             12, 14",
    ",    3x REP*=1s,     12, 11",
    ",    report=1.5x,     7, 13"
  })
  void rulesGiveDeadlines(String application, String queries, double load, double report) {
    var rules =
        new DeadlineRules(
            Optional.ofNullable(application).map(text -> Duration.parse("PT" + text)),
            Stream.of(queries.split(" ", -1))
                .filter(rule -> !rule.isEmpty())
                .map(DeadlineRules.Rule::parse)
                .toList());

    assertThat(
            new Replay(rules.applyTo(SCENARIO, TWO_SLOTS), TWO_SLOTS, 1)
                .run("fifo")
                .simulation()
                .jobs())
        .extracting(Timing::deadline)
        .containsExactly(load, report);
  }

  @Test
  void aRuleThatIsWrongOrUnusedSaysSo() {
    var rules = new DeadlineRules(Optional.empty(), List.of(DeadlineRules.Rule.parse("lod=1s")));

    assertThat(rules.applyTo(SCENARIO, TWO_SLOTS).notes())
        .singleElement()
        .asString()
        .contains("'lod'");
    assertThatThrownBy(() -> DeadlineRules.Rule.parse("load=3")).hasMessageContaining("such as 3x");
    assertThatThrownBy(() -> Schedulings.create("fifi"))
        .hasMessageContaining("Did you mean 'fifo'");
  }

  @ParameterizedTest
  @CsvSource({
    "a*a, a, false",
    "a*a, aa, true",
    "*b*, abc, true",
    "a*b*c, acb, false",
    "a.c, abc, false",
    "*, '', true"
  })
  void onlyAStarIsSpecialInAName(String pattern, String name, boolean matches) {
    assertThat(new NamePattern(pattern).matches(name)).isEqualTo(matches);
  }

  @Test
  void aCurveShowsThatExecutorsBeyondTheWidestStageOnlyCost() {
    Scenario wide =
        Scenario.of("app", List.of(job("j", 0, NO_DEADLINE, tasks(8, 3600))), List.of());

    assertThat(new Replay(wide, TWO_SLOTS.priced(3), 1).curve(List.of("fifo"), List.of(1, 4, 8)))
        .map(
            point ->
                List.of(
                    point.outcome().simulation().finish() / 3600,
                    point.outcome().simulation().cost()))
        .containsExactly(List.of(4.0, 12.0), List.of(1.0, 12.0), List.of(1.0, 24.0));
  }

  @Test
  void applicationsTogetherKeepTheirDistanceAndShareTheSlots() {
    Workload workload = Workload.of(List.of(job("j", 0, 5, 4, 4)));
    Scenario both =
        Scenario.together(
            Stream.of(100, 101)
                .map(
                    second ->
                        new Scenario(
                            "app",
                            "",
                            Instant.ofEpochSecond(second),
                            workload,
                            Optional.empty(),
                            List.of()))
                .toList());

    assertThat(new Replay(both, TWO_SLOTS, 1).run("fifo").simulation().jobs())
        .containsExactly(new Timing("app/j", 0, 5, 4), new Timing("app(2)/j", 1, 6, 8));
  }

  @Test
  void aStreamHasTheLoadAndTheSlackThatWereAskedFor() {
    List<Job> stream = new JobStream(4000, 0.5, 2, 3).draw(SCENARIO.jobs(), TWO_SLOTS, 7);

    double load = stream.stream().mapToDouble(Job::work).sum() / 2 / stream.get(3999).arrival();
    assertThat(load).isCloseTo(0.5, within(0.02));
    assertThat(stream)
        .allSatisfy(
            job ->
                assertThat((job.deadline() - job.arrival()) / (job.name().equals("load") ? 4 : 2))
                    .isBetween(2.0, 3.0))
        .isEqualTo(new JobStream(4000, 0.5, 2, 3).draw(SCENARIO.jobs(), TWO_SLOTS, 7));
  }

  @Test
  void aJobsGraphKeepsItsBarriersAndItsDotEscapesNames() throws IOException {
    Job job =
        new Job(
            "say \"hi\"",
            0,
            NO_DEADLINE,
            List.of(stage("map", List.of(), 1, 2, 3), stage("sum", List.of(0), 0.5, 1)));
    var dot = new StringBuilder();

    JobGraph.writeDot(job, dot);

    assertThat(new Heft().plan(JobGraph.of(job, TWO_SLOTS)).schedule().makespan()).isEqualTo(5.5);
    assertThat(dot)
        .contains("digraph \"say \\\"hi\\\"\"", "\"map\" -> \"sum\";", "2 tasks, 5 s of work");
  }
}
