package dev.punctual.spark.config;

import dev.punctual.input.BadInputException;
import dev.punctual.policy.Policies;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads the values of settings, or throws {@link BadInputException}. */
final class Values {
  private static final int MOST_RETAINED = 100_000;

  private Values() {}

  static Optional<String> text(String text) {
    return Optional.of(text).filter(value -> !value.isEmpty());
  }

  static List<String> list(String text) {
    return Arrays.stream(text.split(",", -1))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .distinct()
        .toList();
  }

  static double importance(String text) {
    if (!text.matches("\\d{1,9}(\\.\\d{1,9})?") || Double.parseDouble(text) == 0) {
      throw new BadInputException(
          "'" + text + "' is not a number above zero, such as 1, 10 or 0.5");
    }
    return Double.parseDouble(text);
  }

  static int retained(String text) {
    if (!text.matches("\\d{1,9}") || Integer.parseInt(text) > MOST_RETAINED) {
      throw new BadInputException(
          "'" + text + "' is not a whole number from 0 to " + MOST_RETAINED);
    }
    return Integer.parseInt(text);
  }

  static String policy(String name) {
    if (!Policies.isClassName(name)) {
      Policies.create(name);
    }
    return name;
  }

  static boolean flag(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw new BadInputException("'" + text + "' is neither true nor false");
    };
  }
}
