package dev.punctual.input;

import java.util.List;
import java.util.Locale;

/** A name as a user types it: in any letter case, and with {@code *} for any characters. */
public record NamePattern(String text) {
  public boolean matches(String name) {
    String subject = name.toLowerCase(Locale.ROOT);
    List<String> parts = List.of(text.strip().toLowerCase(Locale.ROOT).split("\\*", -1));
    if (parts.size() == 1 || !subject.startsWith(parts.get(0))) {
      return parts.size() == 1 && subject.equals(parts.get(0));
    }
    int position = parts.get(0).length();
    for (String part : parts.subList(1, parts.size() - 1)) {
      int found = subject.indexOf(part, position);
      if (found < 0) {
        return false;
      }
      position = found + part.length();
    }
    return subject.substring(position).endsWith(parts.get(parts.size() - 1));
  }
}
