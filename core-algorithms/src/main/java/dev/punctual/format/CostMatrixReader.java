package dev.punctual.format;

import dev.punctual.format.Rows.Row;
import dev.punctual.model.Cluster;
import dev.punctual.model.Processor;
import dev.punctual.model.TaskGraph;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads a CSV table with a row for each task and a column for each processor, or with one column of
 * work. Dependencies stand in a column of parents, in an edge list below, or in another file.
 */
final class CostMatrixReader {
  private static final Set<String> CANNOT_RUN = Set.of("", "-", "x", "n/a", "na", "null");
  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum):?");
  private static final Pattern BETWEEN_PARENTS = Pattern.compile("[,;|]");

  private final Sheet sheet;
  private final Draft draft = new Draft();
  private final List<Heading> headings;
  private final List<Integer> timeColumns = new ArrayList<>();
  private final int idColumn;
  private final int parentColumn;
  private final boolean byWork;
  private final double[] sums;

  private CostMatrixReader(Sheet sheet) {
    this.sheet = sheet;
    Row header = sheet.header();
    headings = Heading.of(header.cells());
    if (Heading.areOfEdges(headings)) {
      throw sheet
          .place(header)
          .error("this is an edge list; give the cost matrix as the file, and this with --edges");
    }
    idColumn = idColumn();
    parentColumn = Math.max(headings.indexOf(Heading.PARENTS), headings.indexOf(Heading.FROM));
    for (int column = 0; column < headings.size(); column++) {
      if (headings.get(column) == Heading.TO || headings.get(column) == Heading.BYTES) {
        throw sheet
            .place(header, column)
            .error("this column belongs in an edge list; move it there");
      }
      if (column != idColumn && holdsTimes(headings.get(column))) {
        timeColumns.add(column);
      }
    }
    byWork = timeColumns.stream().anyMatch(column -> headings.get(column) != Heading.OTHER);
    if (timeColumns.isEmpty() || (byWork && timeColumns.size() > 1)) {
      throw sheet
          .place(header)
          .error(
              "the header needs either a column for each processor or one column of 'work';"
                  + " call any other column 'notes'");
    }
    if (!byWork) {
      List<Processor> all = timeColumns.stream().map(c -> Processor.of(header.cell(c))).toList();
      draft.cluster = sheet.place(header).checked(() -> Cluster.of(all));
    }
    sums = new double[timeColumns.size()];
    sheet.learnNumbers(timeColumns);
  }

  static Draft read(Source source) throws IOException {
    return new CostMatrixReader(new Sheet(source)).rows();
  }

  private static boolean holdsTimes(Heading heading) {
    return heading == Heading.OTHER || heading == Heading.TIME || heading == Heading.COST;
  }

  /** Without a label, the ids are in the first column that the first task fills. */
  private int idColumn() {
    int labelled = headings.indexOf(headings.contains(Heading.ID) ? Heading.ID : Heading.TASK);
    return labelled >= 0 ? labelled : sheet.firstFilledColumn();
  }

  private Draft rows() throws IOException {
    for (Row row = sheet.next(); row != null; row = sheet.next()) {
      if (!row.hasNumber() && Heading.areOfEdges(Heading.of(row.cells()))) {
        new EdgeListReader(sheet, row).readInto(draft);
      } else if (!row.cells().equals(sheet.header().cells())) {
        task(row);
      }
    }
    return draft;
  }

  private void task(Row row) {
    String id = row.cell(idColumn);
    Place place = sheet.place(row);
    if (id.isEmpty()) {
      throw sheet.place(row, idColumn).error("the row has no task id; add one or delete the row");
    }
    if (row.filled() == 1 || row.cells().size() <= timeColumns.get(timeColumns.size() - 1)) {
      throw place.error(
          "the row %s lacks times; fill every column, or delete the row if it is a note",
          Place.quote(id));
    }
    sheet.checkWidth(row, headings, idColumn);
    double[] times = new double[timeColumns.size()];
    String what = "the time of task " + Place.quote(id);
    for (int p = 0; p < times.length; p++) {
      int column = timeColumns.get(p);
      boolean barred = !byWork && CANNOT_RUN.contains(row.cell(column).toLowerCase(Locale.ROOT));
      times[p] = barred ? TaskGraph.CANNOT_RUN : sheet.amount(row, column, what);
    }
    if (draft.taskCount() > 1 && TOTAL.matcher(id).matches() && areSums(times)) {
      return;
    }
    Arrays.setAll(sums, p -> sums[p] + (times[p] == TaskGraph.CANNOT_RUN ? 0 : times[p]));
    if (byWork) {
      draft.at(place).task(id, times[0]);
    } else {
      draft.taskWithTimes(place, id, times);
    }
    for (String parent : BETWEEN_PARENTS.split(row.cell(parentColumn), -1)) {
      if (!parent.isBlank() && !parent.equals("-")) {
        draft.at(sheet.place(row, parentColumn)).edge(parent.strip(), id, 0);
      }
    }
  }

  /** Allows for columns without a sum, and for cells that are saved rounded, as they are shown. */
  private boolean areSums(double[] times) {
    for (int p = 0; p < times.length; p++) {
      if (times[p] != TaskGraph.CANNOT_RUN && Math.abs(times[p] - sums[p]) > 0.01 * sums[p]) {
        return false;
      }
    }
    return true;
  }
}
