package dev.punctual.format;

import dev.punctual.format.Rows.Row;
import dev.punctual.input.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads the rows of an {@link AlibabaTrace}. Without a header, they are in the trace's order. */
final class AlibabaRows {
  private static final List<String> COLUMNS =
      List.of(
          "task_name", "instance_num", "job_name", "task_type", "status", "start_time", "end_time");
  private static final List<String> NUMBERS = List.of("instance_num", "start_time", "end_time");
  private static final int SAMPLE_CHARACTERS = 1 << 16;

  /** The rows at the start of the file that are wide enough under one separator. */
  private record Sample(char separator, List<Row> rows) {}

  private final Source source;
  private final SheetNumbers numbers;
  private final Map<String, AlibabaJob> jobs = new LinkedHashMap<>();
  private List<String> columns = COLUMNS;
  private int firstLine;
  private int line;
  private long tasks;

  private AlibabaRows(Source source, Sample sample) {
    this.source = source;
    numbers = new SheetNumbers(sample.separator);
    firstLine = sample.rows.get(0).line();
    for (Row row : sample.rows) {
      List<String> names = row.cells().stream().map(AlibabaRows::heading).toList();
      if (names.contains("task_name")) {
        useHeader(row, names);
      } else {
        NUMBERS.forEach(column -> numbers.learn(cell(row, column)));
      }
    }
  }

  static Map<String, AlibabaJob> read(Source source) throws IOException {
    BufferedReader text = source.text();
    String first = Rows.peek(text, SAMPLE_CHARACTERS);
    Sample best = null;
    for (char separator : Rows.SEPARATORS) {
      Sample sample = sample(source, first, separator);
      best = sample.rows.size() > (best == null ? 0 : best.rows.size()) ? sample : best;
    }
    if (best == null) {
      throw source.error(
          "this is not Alibaba's batch_task.csv, whose rows begin with %s",
          String.join(",", COLUMNS));
    }
    return new AlibabaRows(source, best).jobs(new Rows(source, text, best.separator));
  }

  private static Sample sample(Source source, String text, char separator) throws IOException {
    try {
      List<Row> rows = Rows.first(Integer.MAX_VALUE, source, text, separator);
      rows.removeIf(row -> row.filled() < COLUMNS.size() - NUMBERS.size());
      return new Sample(separator, rows);
    } catch (BadInputException wrongSeparator) {
      return new Sample(separator, List.of());
    }
  }

  private static String heading(String cell) {
    return cell.toLowerCase(Locale.ROOT).replace(' ', '_');
  }

  private void useHeader(Row row, List<String> names) {
    for (String column : COLUMNS) {
      if (!names.contains(column) && !column.equals("task_type")) {
        throw source.at(row.line(), 0).error("the header has no column '%s'; add it", column);
      }
    }
    if (columns.equals(COLUMNS)) {
      columns = names;
      firstLine = row.line();
    }
  }

  private Map<String, AlibabaJob> jobs(Rows rows) throws IOException {
    for (Row row = rows.next(); row != null; row = rows.next()) {
      line = row.line();
      if (line >= firstLine && !heading(cell(row, "task_name")).equals("task_name")) {
        add(row);
      }
    }
    return jobs;
  }

  private void add(Row row) {
    if (cell(row, "job_name").isEmpty()) {
      throw source.at(line, 0).error("the row has no job_name; complete or delete it");
    }
    AlibabaJob job = jobs.computeIfAbsent(cell(row, "job_name"), name -> new AlibabaJob());
    if (cell(row, "task_name").isEmpty()
        || NUMBERS.stream().anyMatch(column -> cell(row, column).isEmpty())) {
      job.reject("a task has an empty field");
      return;
    }
    double instances = number(row, "instance_num");
    if (instances != Math.rint(instances)) {
      throw source.at(line, 0).error("instance_num is %s; give a whole number", instances);
    }
    tasks += (long) instances + 1;
    if (tasks > Limits.ITEMS) {
      throw source
          .at(line, 0)
          .error(
              "there are more than the limit of %d instances; keep the rows above this one",
              Limits.ITEMS);
    }
    job.add(
        cell(row, "task_name"),
        cell(row, "status"),
        (int) instances,
        number(row, "start_time"),
        number(row, "end_time"));
  }

  private double number(Row row, String column) {
    return numbers.amount(source.at(line, columns.indexOf(column) + 1), column, cell(row, column));
  }

  private String cell(Row row, String column) {
    return row.cell(columns.indexOf(column));
  }
}
