package dev.punctual.format;

import dev.punctual.format.Rows.Row;
import dev.punctual.input.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a CSV file as a spreadsheet saves it, from its header on. The separator is the one
 * under which the start of the file shows a header. Titles above that and empty rows are skipped.
 */
final class Sheet {

  private static final int SAMPLE_CHARACTERS = 1 << 20;
  private static final int SAMPLE_ROWS = 200;

  /** A header that one separator brings out, and the rows after it. */
  private record Guess(char separator, Row header, boolean labelled, List<Row> below) {
    boolean beats(Guess other) {
      return labelled == other.labelled ? header.line() < other.header.line() : labelled;
    }
  }

  private final Source source;
  private final Guess guess;
  private final Rows rows;
  private final SheetNumbers numbers;

  Sheet(Source source) throws IOException {
    this.source = source;
    BufferedReader text = source.text();
    String sample = Rows.peek(text, SAMPLE_CHARACTERS);
    Guess best = null;
    BadInputException tooWide = null;
    for (char separator : Rows.SEPARATORS) {
      try {
        Guess next = guess(Rows.first(SAMPLE_ROWS, source, sample, separator), separator);
        best = best == null || (next != null && next.beats(best)) ? next : best;
      } catch (BadInputException perhapsWrongSeparator) {
        tooWide = perhapsWrongSeparator;
      }
    }
    if (best == null && tooWide != null) {
      throw tooWide;
    }
    if (best == null) {
      throw source.error(
          "no header row was found; start a cost matrix with one such as 'task,p1,p2', and an"
              + " edge list with 'from,to,time'");
    }
    guess = best;
    rows = new Rows(source, text, best.separator);
    numbers = new SheetNumbers(best.separator);
  }

  Row header() {
    return guess.header;
  }

  /** Looks ahead in the columns that hold numbers, to see how this sheet writes them. */
  void learnNumbers(Collection<Integer> columns) {
    guess.below.forEach(row -> columns.forEach(column -> numbers.learn(row.cell(column))));
  }

  /** Returns the next row below the header, or null at the end. */
  @Nullable Row next() throws IOException {
    Row row = rows.next();
    while (row != null && row.line() <= guess.header.line()) {
      row = rows.next();
    }
    return row;
  }

  int firstFilledColumn() {
    List<String> cells = guess.below.get(0).cells();
    return (int) cells.stream().takeWhile(String::isEmpty).count();
  }

  /** Refuses a value under no heading. Left of the key it is a row number, and does no harm. */
  void checkWidth(Row row, List<Heading> headings, int keyColumn) {
    for (int column = keyColumn + 1; column < row.cells().size(); column++) {
      boolean headless = column >= headings.size() || headings.get(column) == Heading.BLANK;
      if (headless && !row.cell(column).isEmpty()) {
        throw place(row, column)
            .error(
                "%s stands under no heading; name the column, or quote values that contain '%s'",
                Place.quote(row.cell(column)), guess.separator);
      }
    }
  }

  double amount(Row row, int column, String what) {
    return numbers.amount(place(row, column), what, row.cell(column));
  }

  Place place(Row row) {
    return source.at(row.line(), 0);
  }

  Place place(Row row, int column) {
    return source.at(row.line(), column + 1);
  }

  /**
   * The header is the last labelled row before the numbers begin, since a title may hold a word
   * such as "job". Without a label, it is the row of words just above the numbers.
   */
  private static @Nullable Guess guess(List<Row> rows, char separator) {
    Guess best = null;
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      List<Row> below = rows.subList(i + 1, rows.size());
      List<Heading> headings = Heading.of(row.cells());
      boolean ofTasks = headings.contains(Heading.TASK) || headings.contains(Heading.ID);
      boolean aboveNumbers = !below.isEmpty() && below.get(0).hasNumber();
      if (Heading.areOfEdges(headings)) {
        return best != null && i > 0 && rows.get(i - 1).hasNumber()
            ? best
            : new Guess(separator, row, true, below);
      }
      if (best != null && best.labelled && row.hasNumber()) {
        return best;
      }
      boolean named = ofTasks && (best == null || !row.hasNumber());
      if (row.filled() > 1 && (named || (best == null && aboveNumbers && !row.hasNumber()))) {
        best = new Guess(separator, row, ofTasks, below);
      }
    }
    return best;
  }
}
