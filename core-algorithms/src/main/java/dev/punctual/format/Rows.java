package dev.punctual.format;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.punctual.input.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file under one separator, without the empty ones and the comments. */
final class Rows {
  static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');

  /** The parser tells its limit on cells from its other failures only in words. */
  private static final Pattern WIDE_ROW = Pattern.compile("line (\\d+) .* limit of \\d+ fields");

  /** A row, with its cells stripped. */
  record Row(int line, List<String> cells) {
    String cell(int column) {
      return column >= 0 && column < cells.size() ? cells.get(column) : "";
    }

    int filled() {
      int filled = 0;
      for (String cell : cells) {
        filled += cell.isEmpty() ? 0 : 1;
      }
      return filled;
    }

    boolean hasNumber() {
      return cells.stream().anyMatch(SheetNumbers::isNumber);
    }
  }

  private final Source source;
  private final Iterator<CsvRecord> records;
  private int line;

  Rows(Source source, Reader text, char separator) {
    this.source = source;
    records =
        CsvReader.builder()
            .fieldSeparator(separator)
            .maxBufferSize(Limits.LINE)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .trimWhitespacesAroundQuotes(true)
            .ofCsvRecord(text)
            .iterator();
  }

  /** Returns the start of a text, which stays to be read. */
  static String peek(BufferedReader text, int characters) throws IOException {
    char[] start = new char[characters];
    text.mark(characters + 1);
    String sample = new String(start, 0, Math.max(0, text.read(start)));
    text.reset();
    return sample;
  }

  /** Returns the first rows of what {@link #peek} gave. */
  static List<Row> first(int most, Source source, String sample, char separator)
      throws IOException {
    var rows = new Rows(source, new StringReader(sample), separator);
    List<Row> first = new ArrayList<>();
    for (Row row; first.size() < most && (row = rows.next()) != null; ) {
      first.add(row);
    }
    return first;
  }

  /** Returns null at the end. */
  @Nullable Row next() throws IOException {
    try {
      while (records.hasNext()) {
        Row row = row(records.next());
        line = row.line;
        if (row.filled() > 0 && !row.cell(0).startsWith("# ")) {
          return row;
        }
      }
      return null;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (CsvParseException e) {
      throw e.getCause() instanceof BadInputException ofSource ? ofSource : tooLarge(e);
    }
  }

  private BadInputException tooLarge(CsvParseException failure) {
    Matcher wide = WIDE_ROW.matcher(String.valueOf(failure.getCause()));
    return wide.find()
        ? source
            .at(Integer.parseInt(wide.group(1)), 0)
            .error(
                "the row has more than 16,384 cells; for more processors, give the graph as JSON")
        : source
            .at(line + 1, 0)
            .error(
                "the row is too long for the limit of %d characters; look for a quote that is not closed",
                Limits.LINE);
  }

  private static Row row(CsvRecord record) {
    List<String> cells = new ArrayList<>(record.getFields());
    cells.replaceAll(Rows::tidy);
    return new Row((int) record.getStartingLineNumber(), cells);
  }

  /** Makes cells that look the same equal, so that an id in one table is found in the other. */
  private static String tidy(String cell) {
    for (int i = 0; i < cell.length(); i++) {
      if (cell.charAt(i) >= '\u00A0') {
        return Normalizer.normalize(cell.replace('\u00A0', ' ').strip(), Normalizer.Form.NFC);
      }
    }
    return cell.strip();
  }
}
