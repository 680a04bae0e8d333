package dev.punctual.format;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.punctual.input.BadInputException;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** A spot in a file. Lines and columns count from 1, and are 0 when they are not known. */
record Place(String file, int line, int column) {
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
  private static final int SHOWN = 60;

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not worth a dependency.
  BadInputException error(String message, Object... values) {
    return new BadInputException(this + ": " + message.formatted(values));
  }

  /** Runs a constructor that checks its arguments, and adds this place to its complaint. */
  <T> T checked(Supplier<T> constructor) {
    try {
      return constructor.get();
    } catch (BadInputException e) {
      throw new BadInputException(this + ": " + e.getMessage(), e);
    }
  }

  /** Returns a time, size or price that was written here. */
  double amount(String what, String text) {
    if (!isNumber(text.strip())) {
      throw error("%s is %s; give a finite number of 0 or more", what, quote(text));
    }
    return amount(what, parse(text.strip()));
  }

  double amount(String what, double value) {
    if (!isAmount(value)) {
      throw error("%s is %s; give a finite number from 0 to %.0e", what, value, Limits.AMOUNT);
    }
    return value + 0.0; // Turns -0 into 0.
  }

  /** Gives what {@link Double#parseDouble} does, in a fraction of the time. */
  static double parse(String number) {
    return NumberInput.parseDouble(number, true);
  }

  static boolean isAmount(double value) {
    return value >= 0 && value <= Limits.AMOUNT;
  }

  static boolean isNumber(String text) {
    return isPlain(text) || NUMBER.matcher(text).matches();
  }

  /** Spares most numbers the pattern: digits, with at most one point after the first. */
  static boolean isPlain(String text) {
    int point = text.indexOf('.', 1);
    for (int i = 0; i < text.length(); i++) {
      if (i != point && (text.charAt(i) < '0' || text.charAt(i) > '9')) {
        return false;
      }
    }
    return !text.isEmpty();
  }

  /** Quotes a user's text for a message, cut short if it is long. */
  static String quote(String text) {
    return "'" + (text.length() > SHOWN ? text.substring(0, SHOWN) + "..." : text) + "'";
  }

  @Override
  public String toString() {
    return file + (line > 0 ? ", line " + line : "") + (column > 0 ? ", column " + column : "");
  }
}
