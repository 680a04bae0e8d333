package dev.punctual.input;

import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Amounts of memory as Spark's settings give them: {@code 4g}, {@code 512mb}, or bare mebibytes.
 */
public final class Memory {
  private static final Pattern SIZE = Pattern.compile("(\\d{1,15}) *(?:([kmgt])b?)?");

  private Memory() {}

  /** Returns at least 1, or nothing if the text is not an amount. */
  public static OptionalLong mebibytes(String text) {
    Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      return OptionalLong.empty();
    }
    int power = size.group(2) == null ? 0 : "kmgt".indexOf(size.group(2)) - 1;
    return OptionalLong.of(
        Math.max(1, (long) Math.scalb(Double.parseDouble(size.group(1)), 10 * power)));
  }
}
