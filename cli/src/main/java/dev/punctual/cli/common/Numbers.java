package dev.punctual.cli.common;

import dev.punctual.input.BadInputException;
import java.math.BigDecimal;

/** Reads and checks the numbers that options are given. */
public final class Numbers {
  private Numbers() {}

  public static int within(String option, int value, int least, int most) {
    if (value < least || value > most) {
      throw new BadInputException(
          "%s is %d; give a number from %d to %d".formatted(option, value, least, most));
    }
    return value;
  }

  /** Reads {@code 2.5}, or {@code 95%} as 0.95. */
  public static double amount(String option, String text) {
    String bare = text.strip();
    boolean percent = bare.endsWith("%");
    try {
      var number = new BigDecimal(bare.substring(0, bare.length() - (percent ? 1 : 0)).strip());
      return number.scaleByPowerOfTen(percent ? -2 : 0).doubleValue();
    } catch (NumberFormatException | ArithmeticException e) {
      throw new BadInputException(
          "%s is '%s'; give a number such as 0.95, or a percentage such as 95%%"
              .formatted(option, text),
          e);
    }
  }

  /** Reads {@code 95%}, {@code 95} or {@code 0.95}. */
  public static double share(String option, String text) {
    double amount = amount(option, text);
    return amount >= 1 && !text.contains("%") ? amount / 100 : amount;
  }
}
