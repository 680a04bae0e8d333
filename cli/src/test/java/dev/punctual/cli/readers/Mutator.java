package dev.punctual.cli.readers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Damages a sample: by bytes, as disks do, and by words and lines, which gets past the syntax. */
final class Mutator {
  private static final Pattern WORD = Pattern.compile("[\\w.+-]+");
  private static final Pattern VALUE = Pattern.compile("\"[^\"\n]*\"|[\\w.+-]+");
  private static final Pattern NUMBER = Pattern.compile("\\d[\\d.]*");
  private static final Pattern LINE = Pattern.compile("[^\n]*\n");
  private static final List<String> NUMBERS =
      List.of(
          "0 1 2 -1 -0 0.5 1e-320 1e-18 1e18 1e19 1e999 NaN Infinity 100001 2147483647 2147483648 999999999999999 9223372036854775807"
              .split(" "));
  private static final List<String> VALUES =
      List.of("null", "true", "[]", "{}", "[[0]]", "\"\"", "\"%s%n\"", "", "-", "\"a\"");
  private static final String MARKS = "\"',;|\t\r\n\\/*#=:[]{}<>&- \0\u00FF";

  private final String sample;
  private final SplittableRandom random;

  Mutator(byte[] sample, long seed) {
    this.sample = new String(sample, ISO_8859_1);
    random = new SplittableRandom(seed);
  }

  byte[] next() {
    String text = sample;
    for (int edits = 1 + random.nextInt(3); edits > 0 && !text.isEmpty(); edits--) {
      text = edit(text);
    }
    return text.getBytes(ISO_8859_1);
  }

  private String edit(String text) {
    int at = random.nextInt(text.length());
    int end = Math.min(text.length(), at + random.nextInt(12));
    return switch (random.nextInt(12)) {
      case 0 -> text.substring(0, at) + (char) random.nextInt(256) + text.substring(at + 1);
      case 1 ->
          text.substring(0, at) + MARKS.charAt(random.nextInt(MARKS.length())) + text.substring(at);
      case 2 -> text.substring(0, at) + text.substring(end);
      case 3 -> text.substring(0, at);
      case 4 -> replace(text, LINE, "");
      case 5 -> replace(text, LINE, find(LINE) + find(LINE));
      case 6 -> replace(text, WORD, find(WORD));
      case 7 -> replace(text, VALUE, any(VALUES));
      case 8 -> replace(text, NUMBER, find(NUMBER));
      default -> replace(text, NUMBER, any(NUMBERS));
    };
  }

  private String replace(String text, Pattern part, String with) {
    List<MatchResult> places = part.matcher(text).results().toList();
    if (places.isEmpty()) {
      return text;
    }
    MatchResult place = any(places);
    return text.substring(0, place.start()) + with + text.substring(place.end());
  }

  private String find(Pattern part) {
    List<MatchResult> places = part.matcher(sample).results().toList();
    return places.isEmpty() ? "" : any(places).group();
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
