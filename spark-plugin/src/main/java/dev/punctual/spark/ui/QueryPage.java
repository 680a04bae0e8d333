package dev.punctual.spark.ui;

import dev.punctual.explain.Breakdown;
import dev.punctual.explain.Run;
import dev.punctual.report.Bars;
import dev.punctual.report.Dag;
import dev.punctual.report.Link;
import dev.punctual.report.Page;
import dev.punctual.report.Table;
import dev.punctual.report.Text;
import dev.punctual.spark.journal.Diagnosis;
import dev.punctual.spark.journal.QueryReport;
import dev.punctual.spark.journal.QueryReport.Detail;
import dev.punctual.spark.journal.QueryReport.Effort;
import dev.punctual.spark.journal.QueryReport.Span;
import dev.punctual.spark.journal.QueryReport.Stage;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One query: how it fared and why, its plan against its run, its DAG and its executors. */
final class QueryPage {
  private static final int GREEN = 2;

  private final Page page = new Page();
  private final Site site;
  private final QueryReport query;
  private final boolean live;

  private QueryPage(Site site, QueryReport query, boolean live) {
    this.site = site;
    this.query = query;
    this.live = live;
  }

  static Page of(Site site, QueryReport query, boolean live, Timeline.Tasks tasks) {
    var sections = new QueryPage(site, query, live);
    sections.summary();
    Detail detail = query.detail();
    if (detail == null) {
      return sections.page.paragraph(
          "The event log has no end for it, so only its forecast is known.");
    }
    sections.explanation();
    if (!detail.stages().isEmpty()) {
      new Timeline(query, tasks).addTo(sections.page);
      sections.stages(detail);
      sections.executors(detail);
    }
    return sections.page;
  }

  /** A stage that Spark has not declared has no number yet. */
  static String name(Stage stage) {
    return stage.id() == null ? "to come" : "stage " + stage.id();
  }

  static List<Stage> byNumber(List<Stage> stages) {
    return stages.stream()
        .sorted(
            Comparator.comparing(
                Stage::id, Comparator.nullsLast(Comparator.<Integer>naturalOrder())))
        .toList();
  }

  /** None until a task of it has started. */
  static @Nullable Span ran(Stage stage) {
    Effort effort = stage.actual();
    return effort == null || (effort.longestOn().isEmpty() && effort.wasted() == 0)
        ? null
        : effort.span();
  }

  private void summary() {
    page.paragraph(query.description())
        .links(
            Stream.concat(
                    Stream.of(new Link("All queries", site.list("all", 1))),
                    site.inSpark(query.id()).stream())
                .toList());
    Map<String, String> figures = new LinkedHashMap<>();
    figures.put("Outcome", Words.state(query, live).text());
    figures.put("Deadline", Words.allowed(query));
    if (live || !query.running()) {
      figures.put(query.running() ? "So far" : "Took", Words.time(query.elapsed()));
      figures.put("Margin", Words.margin(query));
    }
    figures.put(query.running() ? "Forecast" : "First forecast", Words.forecast(query));
    figures.put("Risk of a miss", Words.risk(query));
    page.figures(figures);
  }

  private void explanation() {
    Diagnosis diagnosis = Diagnosis.of(query).orElse(null);
    Breakdown seconds = query.seconds();
    if (diagnosis != null) {
      String finding = diagnosis.finding();
      page.heading("Why it missed: " + diagnosis.cause().label())
          .paragraph(
              Character.toUpperCase(finding.charAt(0))
                  + finding.substring(1)
                  + (diagnosis.advice().isEmpty() ? "." : ". What would have helped:"))
          .notice(diagnosis.advice());
    } else if (seconds != null) {
      page.heading("Where the time went");
    }
    if (seconds != null) {
      var bars = new Bars().withLegend();
      bars.row(
          query.running() ? "So far" : "Took", Words.time(query.elapsed()), "", seconds.parts());
      // A distant deadline would squeeze the other bar to nothing.
      if (query.allowed() > 0 && query.allowed() < 4 * query.elapsed()) {
        String allowed = Words.allowed(query);
        bars.row(
            "Allowed",
            allowed,
            "",
            List.of(new Bars.Part("until the deadline", GREEN, query.allowed() / 1e3, allowed)));
      }
      page.add(bars);
    }
  }

  private void stages(Detail detail) {
    int shown = detail.stages().size();
    page.heading("Stages")
        .paragraph(
            "The critical path is orange."
                + (detail.stageCount() > shown
                    ? " These are the first %d of %d stages.".formatted(shown, detail.stageCount())
                    : ""))
        .add(dag(detail.stages()))
        .add(table(detail.stages()));
  }

  private Dag dag(List<Stage> stages) {
    List<Integer> critical =
        Run.criticalPath(stages.size(), at -> stages.get(at).parents(), at -> end(stages.get(at)));
    var dag = new Dag();
    for (int i = 0; i < stages.size(); i++) {
      Stage stage = stages.get(i);
      String tasks = stage.tasks() > 0 ? Text.count(stage.tasks(), "task") : "";
      Span ran = ran(stage);
      String facts = ran == null ? tasks : tasks + ", " + length(ran);
      dag.add(
          new Dag.Node(
              name(stage), facts, "", stage.parents(), critical.contains(i), address(stage)));
    }
    return dag;
  }

  private Table table(List<Stage> stages) {
    var table =
        new Table(
            "Stage",
            "Tasks",
            "Planned start",
            "Start",
            "After waiting",
            "Planned length",
            "Length",
            "Average task",
            "Longest task",
            "Wasted attempts");
    for (Stage stage : byNumber(stages)) {
      Effort effort = stage.actual();
      Span ran = ran(stage);
      table.row(
          stage.id() == null ? name(stage) : new Link(name(stage), address(stage)),
          stage.tasks(),
          start(stage.planned()),
          start(ran),
          effort == null ? "" : Words.time(effort.waited()),
          length(stage.planned()),
          length(ran),
          effort == null || ran == null ? "" : Words.time(effort.meanTask()),
          effort == null || ran == null ? "" : Words.time(effort.longestTask()),
          effort == null ? 0 : effort.wasted());
    }
    return table;
  }

  private String address(Stage stage) {
    Integer id = stage.id();
    return id == null ? "" : site.stage(id);
  }

  private void executors(Detail detail) {
    if (detail.executors().isEmpty()) {
      return;
    }
    var table = new Table("Executor", "Learned speed", "Tasks of this query");
    detail
        .executors()
        .forEach(executor -> table.row(executor.executor(), executor.speed(), executor.tasks()));
    int shown = detail.executors().size();
    page.heading("Executors")
        .paragraph(
            "A speed differs from 1 only where like tasks show it clearly."
                + (detail.executorCount() > shown
                    ? " These are the slowest %d of %d.".formatted(shown, detail.executorCount())
                    : ""))
        .add(table);
  }

  /** Stages still to run end after all that have. */
  private double end(Stage stage) {
    Effort effort = stage.actual();
    Span planned = stage.planned();
    if (effort != null) {
      return (double) effort.span().to();
    }
    return (double) (query.elapsed() + (planned == null ? 1 : planned.to()));
  }

  private static String start(@Nullable Span span) {
    return span == null ? "" : Words.time(span.from());
  }

  private static String length(@Nullable Span span) {
    return span == null ? "" : Words.time(span.length());
  }
}
