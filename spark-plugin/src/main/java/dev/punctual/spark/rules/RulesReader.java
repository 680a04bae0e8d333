package dev.punctual.spark.rules;

import static java.util.Objects.requireNonNull;

import dev.punctual.dispatch.Slots;
import dev.punctual.input.BadInputException;
import dev.punctual.input.Durations;
import dev.punctual.input.Spelling;
import dev.punctual.report.Text;
import dev.punctual.spark.config.DeadlineSpec;
import dev.punctual.spark.config.Setting;
import dev.punctual.spark.config.Settings;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a rules file: switches, then a {@code [name]} and its lines for each rule. */
final class RulesReader {
  private static final int MOST_RULES = 1000;
  private static final Pattern COMMENT = Pattern.compile("(?:^|\\s)#.*|^\\s*;.*");
  private static final Pattern QUOTES = Pattern.compile("^[\\s'\"]++|(?<![\\s'\"])[\\s'\"]++$");
  private static final Pattern HEADING = Pattern.compile("\\[([^\\[\\]]+)]");
  private static final Pattern SEPARATOR = Pattern.compile("\\s*+[=:]\\s*+|\\s++");
  private static final List<String> RULE_KEYS =
      List.of(
          "user",
          "pool",
          "tag",
          "defaultDeadline",
          "tightestDeadline",
          "highestImportance",
          "largestShare",
          "largestUserShare");
  private static final Map<String, Setting<?>> SWITCHES = new LinkedHashMap<>();

  static {
    Setting.all().stream()
        .filter(setting -> setting.scope() == Setting.Scope.SWITCH)
        .forEach(setting -> SWITCHES.put(setting.name(), setting));
  }

  private record Line(int number, String text) {}

  private final Map<String, String> switches = new HashMap<>();
  private final Map<String, Rule> rules = new LinkedHashMap<>();

  /** The values since the last heading, by key. */
  private final Map<String, Line> values = new LinkedHashMap<>();

  private @Nullable Line heading;

  Rules read(String text) {
    if (text.isBlank()) {
      // A copy that failed must not lift every limit.
      throw fault(new Line(1, text), "the file is empty. For no rules, write: mode = on");
    }
    int number = 0;
    for (String raw : text.replace("\uFEFF", "").replace('\u00A0', ' ').lines().toList()) {
      var line = new Line(++number, COMMENT.matcher(raw).replaceFirst("").strip());
      Matcher name = HEADING.matcher(line.text());
      if (name.matches()) {
        endSection();
        heading = new Line(number, name.group(1).strip());
      } else if (!line.text().isEmpty()) {
        addValue(line);
      }
    }
    endSection();
    return new Rules(Map.copyOf(switches), List.copyOf(rules.values()));
  }

  private void addValue(Line line) {
    if (line.text().contains("\uFFFD")) {
      throw fault(line, "it is not UTF-8 text. Save the file in that encoding");
    }
    String[] parts = SEPARATOR.split(line.text(), 2);
    if (parts.length < 2 || parts[1].isEmpty() || line.text().startsWith("[")) {
      throw fault(
          line,
          "'%s' is neither 'key = value' nor a [name] for a rule".formatted(shown(line.text())));
    }
    String key = key(line, parts[0]);
    Line earlier = values.put(key, new Line(line.number(), parts[1]));
    if (earlier != null) {
      throw fault(line, "%s is given on line %d too".formatted(key, earlier.number()));
    }
  }

  private String key(Line line, String typed) {
    String bare = shown(Settings.isOurs(typed) ? typed.substring(Setting.PREFIX.length()) : typed);
    Collection<String> here = heading == null ? SWITCHES.keySet() : RULE_KEYS;
    Collection<String> elsewhere = heading == null ? RULE_KEYS : SWITCHES.keySet();
    if (elsewhere.stream().anyMatch(bare::equalsIgnoreCase)) {
      throw fault(
          line,
          bare
              + (heading == null
                  ? " belongs under a rule's [name]"
                  : " is a switch, and belongs above the first rule"));
    }
    String nearest = Spelling.nearest(bare, here);
    if (!nearest.equalsIgnoreCase(bare)) {
      throw fault(
          line,
          "there is no key '%s'. Did you mean %s? The keys here are %s"
              .formatted(bare, nearest, String.join(", ", here)));
    }
    return nearest;
  }

  private void endSection() {
    if (heading == null) {
      SWITCHES.forEach(
          (name, setting) ->
              value(name, setting::parse)
                  .ifPresent(
                      valid ->
                          switches.put(setting.key(), requireNonNull(values.get(name)).text())));
    } else {
      add(heading, rule(heading.text()));
    }
    values.clear();
  }

  private Rule rule(String name) {
    return new Rule(
        name,
        value("user", RulesReader::names).orElse(List.of()),
        value("pool", RulesReader::names).orElse(List.of()),
        value("tag", RulesReader::names).orElse(List.of()),
        value("defaultDeadline", RulesReader::deadline),
        value("tightestDeadline", RulesReader::deadline).orElse(Rule.NONE.tightestDeadline()),
        value("highestImportance", Setting.IMPORTANCE::parse).orElse(Rule.NONE.highestImportance()),
        value("largestShare", RulesReader::slots),
        value("largestUserShare", RulesReader::slots));
  }

  private void add(Line place, Rule rule) {
    Optional<Rule> catchAll = rules.values().stream().filter(Rule::matchesAll).findFirst();
    if (catchAll.isPresent()) {
      throw fault(
          place,
          "this rule would never apply, since [%s] matches every query. Put that one last"
              .formatted(shown(catchAll.get().name())));
    }
    if (rules.putIfAbsent(rule.name(), rule) != null) {
      throw fault(place, "another rule is named [%s] too".formatted(shown(rule.name())));
    }
    if (rules.size() > MOST_RULES) {
      throw fault(
          place, "there are more than " + MOST_RULES + " rules. One rule can list many names");
    }
  }

  private <T> Optional<T> value(String key, Function<String, T> parser) {
    Line line = values.get(key);
    if (line == null) {
      return Optional.empty();
    }
    try {
      return Optional.of(parser.apply(line.text()));
    } catch (BadInputException e) {
      throw fault(line, key + ": " + e.getMessage());
    }
  }

  private static Duration deadline(String text) {
    return new DeadlineSpec.After(Durations.parse(Setting.unquoted(text))).duration();
  }

  private static Slots slots(String text) {
    return Setting.RESERVE.parse(text);
  }

  private static List<String> names(String text) {
    List<String> names =
        Arrays.stream(text.split("[,;]", -1))
            .map(name -> QUOTES.matcher(name).replaceAll(""))
            .filter(name -> !name.isEmpty())
            .toList();
    if (names.isEmpty()
        || names.stream().anyMatch(name -> name.matches(".*(\\*.|['\"\\[\\]]).*"))) {
      throw new BadInputException(
          "'%s' is not a list of names such as: ann, bob, report-*. A * may only end a name"
              .formatted(shown(text)));
    }
    return names;
  }

  private static String shown(String text) {
    return Text.printable(Text.shortened(text, 80));
  }

  private static BadInputException fault(Line line, String what) {
    return new BadInputException("line " + line.number() + ": " + what);
  }
}
