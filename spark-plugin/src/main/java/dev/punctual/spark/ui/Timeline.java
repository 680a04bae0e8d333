package dev.punctual.spark.ui;

import dev.punctual.report.Gantt;
import dev.punctual.report.Page;
import dev.punctual.spark.journal.QueryReport;
import dev.punctual.spark.journal.QueryReport.Effort;
import dev.punctual.spark.journal.QueryReport.Prospect;
import dev.punctual.spark.journal.QueryReport.Span;
import dev.punctual.spark.journal.QueryReport.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** A query's stages as planned and as they ran, above their tasks on each executor. */
final class Timeline {
  /** More would make the page slow to send and to open. */
  static final int MOST_TASKS = 20_000;

  /** A share of the query's time. Every launch takes a moment, which would only be clutter. */
  private static final double LEAST_WAIT = 0.02;

  /** An attempt at a task, in milliseconds since 1970. */
  record Task(int index, String executor, long launch, long finish, String status) {}

  /** Spark's UI keeps tasks already, so Punctual neither keeps nor logs them. */
  @FunctionalInterface
  interface Tasks {
    List<Task> of(int stage, int attempt, int most);
  }

  private final QueryReport query;
  private final Tasks tasks;
  private final Gantt gantt = new Gantt("s").notOnlyTasks().lane("planned").lane("actual");
  private final List<Gantt.Bar> taskBars = new ArrayList<>();

  Timeline(QueryReport query, Tasks tasks) {
    this.query = query;
    this.tasks = tasks;
  }

  void addTo(Page page) {
    boolean anyMissing = false;
    for (Stage stage : QueryPage.byNumber(query.stages())) {
      String name = QueryPage.name(stage);
      Span planned = stage.planned();
      Effort effort = stage.actual();
      Integer id = stage.id();
      if (planned != null) {
        gantt.add(bar("planned", name, planned.from(), planned.to()).inGroup(name));
      }
      if (effort != null && id != null) {
        if (QueryPage.ran(stage) != null) {
          gantt.add(bar("actual", name, effort.span().from(), effort.span().to()).inGroup(name));
        }
        anyMissing |=
            addTasks(id, effort, name) < stage.tasks()
                && !query.running()
                && query.forecast() == null;
      }
    }
    addWaits();
    // Executors are numbered, so the shorter name comes first.
    taskBars.sort(
        Comparator.comparingInt((Gantt.Bar bar) -> bar.lane().length())
            .thenComparing(Gantt.Bar::lane));
    taskBars.forEach(gantt::add);
    gantt.marker("deadline", Math.max(0, query.allowed()) / 1e3);
    gantt.marker(query.running() ? "now" : "end", query.elapsed() / 1e3);
    Prospect first = query.firstForecast();
    page.heading("Planned against actual");
    String notes =
        (first != null && first.partial()
                ? "Some of its stages had never run, so their planned times were guesses. "
                : "")
            + (anyMissing
                ? "Not all tasks are drawn: Spark's UI no longer has them, or they are over %d."
                    .formatted(MOST_TASKS)
                : "");
    if (!notes.isEmpty()) {
      page.paragraph(notes.strip());
    }
    page.add(gantt);
  }

  /** One bar for each stretch in which some stage had tasks and none had started. */
  private void addWaits() {
    List<Span> waits =
        query.stages().stream()
            .map(Stage::actual)
            .filter(Objects::nonNull)
            .map(effort -> new Span(effort.span().from() - effort.waited(), effort.span().from()))
            .filter(wait -> wait.length() > LEAST_WAIT * (double) query.elapsed())
            .sorted(Comparator.comparingLong(Span::from))
            .toList();
    for (int i = 0; i < waits.size(); ) {
      long from = waits.get(i).from();
      long to = from;
      for (; i < waits.size() && waits.get(i).from() <= to; i++) {
        to = Math.max(to, waits.get(i).to());
      }
      gantt.add(bar("actual", "waiting for a first slot", from, to));
    }
  }

  /** Returns how many it found. */
  private int addTasks(int stage, Effort effort, String group) {
    int before = taskBars.size();
    for (int attempt = 0; attempt < effort.attempts() && taskBars.size() < MOST_TASKS; attempt++) {
      for (Task task : tasks.of(stage, attempt, MOST_TASKS - taskBars.size())) {
        boolean plain = task.status.equals("SUCCESS");
        String label =
            "%s, task %d%s".formatted(group, task.index, plain ? "" : ", " + task.status);
        String lane =
            task.executor.equals("driver") ? "local executor" : "executor " + task.executor;
        long finish = Math.min(query.elapsed(), task.finish - query.start());
        taskBars.add(bar(lane, label, task.launch - query.start(), finish).inGroup(group));
      }
    }
    return taskBars.size() - before;
  }

  private static Gantt.Bar bar(String lane, String label, long from, long to) {
    return Gantt.Bar.of(lane, label, from / 1e3, Math.max(from, to) / 1e3);
  }
}
