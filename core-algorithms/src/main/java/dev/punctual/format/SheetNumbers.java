package dev.punctual.format;

import java.util.regex.Pattern;

/**
 * Numbers as one spreadsheet shows them: with a decimal point or a decimal comma, and perhaps with
 * grouped thousands. A value such as {@code 1,234} is read the way that its neighbours are written.
 */
final class SheetNumbers {
  private enum Style {
    POINT(',', '.'),
    COMMA('.', ',');

    private final char decimal;
    private final Pattern number;

    Style(char grouping, char decimal) {
      this.decimal = decimal;
      String whole = "(?:[1-9]\\d{0,2}(?:[" + grouping + " '’\u00A0\u202F]\\d{3}){1,6}|\\d*+)";
      number =
          Pattern.compile(
              "[+-]?(?=["
                  + decimal
                  + "]?\\d)"
                  + whole
                  + "(?:["
                  + decimal
                  + "]\\d*+)?(?:[eE][+-]?\\d++)?");
    }

    boolean fits(String text) {
      return number.matcher(text).matches();
    }

    double value(String text) {
      StringBuilder plain = new StringBuilder();
      for (int i = 0; i < text.length(); i++) {
        char c = text.charAt(i);
        if (c == decimal) {
          plain.append('.');
        } else if (Character.isLetterOrDigit(c) || c == '-') {
          plain.append(c);
        }
      }
      return Double.parseDouble(plain.toString());
    }
  }

  private final char separator;
  private boolean sawPoint;
  private boolean sawComma;

  SheetNumbers(char separator) {
    this.separator = separator;
  }

  static boolean isNumber(String text) {
    return Style.POINT.fits(text) || Style.COMMA.fits(text);
  }

  /** Spares most cells of a large sheet the patterns: digits, with a point once that is settled. */
  private boolean isPlain(String text) {
    return Place.isPlain(text) && ((sawPoint && !sawComma) || text.indexOf('.') < 0);
  }

  /** Notes the style of a value that can be read in one way only. */
  void learn(String text) {
    boolean point = Style.POINT.fits(text);
    boolean comma = Style.COMMA.fits(text);
    sawPoint |= point && !comma;
    sawComma |= comma && !point;
  }

  double amount(Place place, String what, String text) {
    if (isPlain(text)) {
      return place.amount(what, Place.parse(text));
    }
    boolean point = Style.POINT.fits(text);
    boolean comma = Style.COMMA.fits(text);
    if (!point && !comma) {
      return place.amount(what, text);
    }
    sawPoint |= point && !comma;
    sawComma |= comma && !point;
    boolean hasComma = text.indexOf(',') >= 0;
    if (point && comma && (hasComma || text.indexOf('.') >= 0)) {
      // Only locales with a decimal comma save with semicolons, so elsewhere 1.234 is as it seems.
      boolean plainPoint = !sawComma && !hasComma && separator != ';';
      if (sawPoint == sawComma && !plainPoint) {
        throw place.error(
            "%s is %s, which may have decimals or thousands; write %s or %s0",
            what, Place.quote(text), text.replaceAll("[.,]", ""), text);
      }
      point = !sawComma;
    }
    return place.amount(what, (point ? Style.POINT : Style.COMMA).value(text));
  }
}
