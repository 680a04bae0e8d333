package dev.punctual.input;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Names as users type them. */
public final class Spelling {
  private Spelling() {}

  /** Returns the known name with the fewest edits to {@code typed}; ties go to the first. */
  public static String nearest(String typed, Collection<String> known) {
    String lower = typed.toLowerCase(Locale.ROOT);
    return known.stream()
        .min(Comparator.comparingInt(name -> edits(lower, name.toLowerCase(Locale.ROOT))))
        .orElseThrow();
  }

  /** Returns {@code fork-join} for {@code FORK_JOIN}. */
  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns the constant with a name in any letter case, or throws with the valid names. */
  public static <E extends Enum<E>> E named(E[] constants, String kind, String name) {
    List<String> names = Arrays.stream(constants).map(Spelling::of).toList();
    int index = names.indexOf(name.strip().toLowerCase(Locale.ROOT).replace('_', '-'));
    if (index < 0) {
      throw new BadInputException(
          "There is no %s '%s'. Did you mean '%s'? The choices are: %s"
              .formatted(kind, name, nearest(name, names), String.join(", ", names)));
    }
    return constants[index];
  }

  private static int edits(String from, String to) {
    int[] row = new int[to.length() + 1];
    Arrays.setAll(row, j -> j);
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j <= to.length(); j++) {
        int replaced = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, 1 + Math.min(row[j], row[j - 1]));
      }
    }
    return row[to.length()];
  }
}
