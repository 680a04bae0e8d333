package dev.punctual.format;

import dev.punctual.format.Rows.Row;
import java.io.IOException;
import java.util.List;

/**
 * Reads a CSV table of {@code from}, {@code to}, and {@code time} or {@code bytes}. Beside either
 * of those, {@code cost} is money. Alone it is the time, as in the scheduling literature.
 */
final class EdgeListReader {
  private final Sheet sheet;
  private final Row header;
  private final List<Heading> headings;
  private final boolean inBytes;
  private final int amountColumn;
  private final int moneyColumn;

  EdgeListReader(Sheet sheet, Row header) {
    this.sheet = sheet;
    this.header = header;
    headings = Heading.of(header.cells());
    if (!Heading.areOfEdges(headings)) {
      throw sheet.place(header).error("an edge list needs the columns 'from' and 'to'");
    }
    for (int column = 0; column < headings.size(); column++) {
      checkHeading(column);
    }
    inBytes = headings.contains(Heading.BYTES);
    if (inBytes && headings.contains(Heading.TIME)) {
      throw sheet.place(header).error("the edges have both a time and bytes; keep one column");
    }
    int stated = headings.indexOf(inBytes ? Heading.BYTES : Heading.TIME);
    amountColumn = stated >= 0 ? stated : headings.indexOf(Heading.COST);
    moneyColumn = stated >= 0 ? headings.indexOf(Heading.COST) : -1;
    sheet.learnNumbers(List.of(amountColumn, moneyColumn));
  }

  static Draft read(Source source, Draft tasks) throws IOException {
    Sheet sheet = new Sheet(source);
    new EdgeListReader(sheet, sheet.header()).readInto(tasks);
    return tasks;
  }

  void readInto(Draft draft) throws IOException {
    int fromColumn = headings.indexOf(Heading.FROM);
    for (Row row = sheet.next(); row != null; row = sheet.next()) {
      if (row.cells().equals(header.cells())) {
        continue;
      }
      String from = row.cell(fromColumn);
      String to = row.cell(headings.indexOf(Heading.TO));
      Place place = sheet.place(row);
      if (from.isEmpty() || to.isEmpty()) {
        throw place.error("the row needs 'from' and 'to'; fill them, or delete it if it is a note");
      }
      sheet.checkWidth(row, headings, fromColumn);
      double amount = amount(row, amountColumn);
      if (inBytes) {
        draft.at(place).dataEdge(from, to, amount, amount(row, moneyColumn));
      } else {
        draft.at(place).edge(from, to, amount, amount(row, moneyColumn));
      }
    }
  }

  private void checkHeading(int column) {
    Heading heading = headings.get(column);
    boolean repeated =
        headings.indexOf(heading) < column && heading != Heading.BLANK && heading != Heading.ASIDE;
    if (heading == Heading.OTHER || repeated) {
      throw sheet
          .place(header, column)
          .error(
              "the column %s is %s; an edge list has from, to, time or bytes, cost, and notes",
              Place.quote(header.cell(column)), repeated ? "one too many" : "unknown");
    }
  }

  private double amount(Row row, int column) {
    return row.cell(column).isEmpty()
        ? 0
        : sheet.amount(row, column, Place.quote(header.cell(column)));
  }
}
