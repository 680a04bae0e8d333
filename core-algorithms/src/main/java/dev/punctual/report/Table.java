package dev.punctual.report;

import static java.util.stream.Collectors.toCollection;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Rows under a header, for a terminal, a spreadsheet or a page. */
public final class Table {
  /** One long name must not pad every other row. */
  private static final int WIDEST_COLUMN = 60;

  /** Zeros beyond the decimals that {@link Text#number} keeps would be false. */
  private static final int PADDED_DECIMALS = 3;

  /** A share, which people see as {@code 5.1%} and a spreadsheet as {@code 0.051}. */
  public record Percent(double share) {}

  /** Text that a page shows as a label, in one of its colours from 0 to 9. */
  public record Badge(String text, int colour) {
    @Override
    public String toString() {
      return text;
    }
  }

  private final List<String> header;
  private final List<List<?>> rows = new ArrayList<>();

  public Table(String... header) {
    this.header = List.of(header);
  }

  /**
   * Adds a row. A cell is a {@link Number}, a {@link Percent}, a {@link Link}, a {@link Badge}, or
   * else text.
   */
  public Table row(Object... cells) {
    if (cells.length != header.size()) {
      throw new IllegalArgumentException(cells.length + " cells were given for " + header);
    }
    rows.add(List.of(cells));
    return this;
  }

  public List<String> header() {
    return header;
  }

  public List<List<?>> rows() {
    return List.copyOf(rows);
  }

  /** Writes aligned columns, with numbers rounded and set to the right. */
  public void writeText(Appendable out) throws IOException {
    List<List<String>> lines = shown();
    int[] widths = new int[header.size()];
    for (List<String> line : lines) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], Math.min(WIDEST_COLUMN, line.get(i).length()));
      }
    }
    for (List<String> line : lines) {
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        String gap = " ".repeat(Math.max(0, widths[i] - line.get(i).length()));
        text.append(isNumeric(i) ? gap + line.get(i) : line.get(i) + gap).append("  ");
      }
      out.append(text.toString().stripTrailing()).append('\n');
    }
  }

  /** Writes CSV with numbers at full precision. */
  public void writeCsv(Appendable out) throws IOException {
    writeCsvRow(out, header);
    for (List<?> row : rows) {
      writeCsvRow(out, row);
    }
  }

  /**
   * Writes one row of CSV, for output that is too long to hold. Text that a spreadsheet would run
   * as a formula gets an apostrophe in front.
   */
  public static void writeCsvRow(Appendable out, List<?> cells) throws IOException {
    StringBuilder line = new StringBuilder();
    for (Object cell : cells) {
      line.append(csv(cell instanceof Percent percent ? (Object) percent.share : cell)).append(',');
    }
    line.setCharAt(line.length() - 1, '\n');
    out.append(line);
  }

  /** Returns an HTML {@code table} element. */
  public String toHtml() {
    StringBuilder html = new StringBuilder("<table>");
    List<List<String>> lines = shown();
    for (int i = 0; i < lines.size(); i++) {
      appendHtmlRow(html, i == 0 ? "th" : "td", lines.get(i), i == 0 ? header : rows.get(i - 1));
    }
    return html.append("</table>").toString();
  }

  private void appendHtmlRow(StringBuilder html, String tag, List<String> shown, List<?> cells) {
    html.append("<tr>");
    for (int i = 0; i < cells.size(); i++) {
      String style = isNumeric(i) ? " class=\"number\"" : "";
      html.append("<%s%s>%s</%1$s>".formatted(tag, style, htmlCell(cells.get(i), shown.get(i))));
    }
    html.append("</tr>\n");
  }

  private static String htmlCell(Object cell, String shown) {
    if (cell instanceof Badge badge) {
      return Text.fill("<span class='tag c%s'>%s</span>", badge.colour, shown);
    }
    return cell instanceof Link link ? link.toHtml() : Text.html(shown);
  }

  private boolean isNumeric(int column) {
    Object first = rows.isEmpty() ? "" : rows.get(0).get(column);
    return first instanceof Number || first instanceof Percent;
  }

  /** Returns the header and the rows as text, with zeros added so that decimal points line up. */
  private List<List<String>> shown() {
    List<List<String>> lines = new ArrayList<>();
    rows.forEach(
        row -> lines.add(row.stream().map(Table::shownCell).collect(toCollection(ArrayList::new))));
    for (int i = 0; i < header.size(); i++) {
      int column = i;
      List<List<String>> numbers =
          IntStream.range(0, rows.size())
              .filter(row -> rows.get(row).get(column) instanceof Double d && Double.isFinite(d))
              .mapToObj(lines::get)
              .toList();
      int most = numbers.stream().mapToInt(line -> decimals(line.get(column))).max().orElse(0);
      for (List<String> line : numbers) {
        int has = decimals(line.get(column));
        String zeros = "0".repeat(Math.max(0, Math.min(most, PADDED_DECIMALS) - has));
        line.set(column, line.get(column) + (has == 0 && most > 0 ? "." : "") + zeros);
      }
    }
    lines.add(0, header.stream().map(Text::printable).toList());
    return lines;
  }

  private static int decimals(String number) {
    int point = number.indexOf('.');
    return point < 0 ? 0 : number.length() - point - 1;
  }

  private static String shownCell(Object cell) {
    if (cell instanceof Percent percent) {
      return Text.percent(percent.share);
    }
    return cell instanceof Double value ? Text.number(value) : Text.printable(cell.toString());
  }

  private static String csv(Object cell) {
    if (cell instanceof Double value && Double.isFinite(value)) {
      return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
    String text = cell.toString();
    if (cell instanceof Number || text.isEmpty()) {
      return text;
    }
    String start = text.isBlank() ? text : text.stripLeading();
    if ("=+-@".indexOf(start.charAt(0)) >= 0 || Character.isISOControl(text.charAt(0))) {
      text = "'" + text;
    }
    // Semicolons and tabs too, since some spreadsheets split there and would start a new cell.
    boolean plain = text.chars().noneMatch(c -> "\",;\t\r\n".indexOf(c) >= 0);
    return plain ? text : '"' + text.replace("\"", "\"\"") + '"';
  }
}
