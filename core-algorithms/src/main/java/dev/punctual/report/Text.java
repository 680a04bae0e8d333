package dev.punctual.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;

/** Writes numbers and users' text for people to read, the same in every locale. */
public final class Text {
  private Text() {}

  /** Returns a number to three decimals, or to three digits if it is small, with no exponent. */
  public static String number(double value) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    double thousandths = Math.rint(1000 * value);
    if (value >= 1 && value < 1e9 && Math.abs(1000 * value - thousandths) < 0.49) {
      // Far from a tie, the result does not depend on the exact digits, which are slow to find.
      return BigDecimal.valueOf((long) thousandths, 3).stripTrailingZeros().toPlainString();
    }
    BigDecimal exact = BigDecimal.valueOf(value);
    BigDecimal rounded =
        Math.abs(value) < 1
            ? exact.round(new MathContext(3))
            : exact.setScale(3, RoundingMode.HALF_UP);
    return rounded.stripTrailingZeros().toPlainString();
  }

  /** Returns a number to four digits, for a label. */
  public static String roughly(double value) {
    return number(BigDecimal.valueOf(value).round(new MathContext(4)).doubleValue());
  }

  /** Returns a share such as 0.051 as {@code 5.1%}. */
  public static String percent(double share) {
    return Double.isFinite(share)
        ? BigDecimal.valueOf(100 * share).setScale(1, RoundingMode.HALF_UP) + "%"
        : Double.toString(share);
  }

  /** Returns {@code 1 task} or {@code 2 tasks}. */
  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /**
   * Spells out control characters, so that a name can neither break a line nor steer a terminal.
   */
  public static String printable(String text) {
    if (text.chars().noneMatch(Character::isISOControl)) {
      return text;
    }
    StringBuilder safe = new StringBuilder();
    text.chars()
        .forEach(c -> safe.append(Character.isISOControl(c) ? "\\x%02x".formatted(c) : (char) c));
    return safe.toString();
  }

  /** Cuts text to a width, with dots for what is left out. */
  public static String shortened(String text, int width) {
    return text.codePointCount(0, text.length()) > width
        ? text.substring(0, text.offsetByCodePoints(0, width - 3)) + "..."
        : text;
  }

  /** Fills a template with numbers and escaped text. */
  static String fill(String template, Object... values) {
    return template.formatted(
        Arrays.stream(values)
            .map(value -> value instanceof Double d ? number(d) : html(value.toString()))
            .toArray());
  }

  /** Escapes text for an HTML element or a quoted attribute. */
  public static String html(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;");
  }
}
