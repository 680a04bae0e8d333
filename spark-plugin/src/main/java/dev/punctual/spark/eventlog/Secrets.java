package dev.punctual.spark.eventlog;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes secrets out as a log is read. Old Sparks redacted none, and new ones miss some. */
public final class Secrets {
  static final String REDACTED = "(redacted)";

  private static final int LONGEST_TEXT = 200;

  /** Spark's default {@code spark.redaction.regex}, and more. */
  private static final String WORDS =
      "secret|passw(?:or)?d|pwd|passphrase|token|credential|authorization|bearer|signature"
          + "|(?:access|account|api|private|encryption|sse)[._-]?key|connection[._-]?string";

  private static final String USER_AND_PASSWORD = "(?<=://)[^/@\\s:]{0,200}:[^@\\s]{1,500}(?=@)";
  private static final String ASSIGNS = "[\\w.]*+(?:['\"`]? *[=:]|['\"`]? +(?=['\"]))";
  private static final Pattern REST_OF_KEY = Pattern.compile(ASSIGNS);
  private static final Pattern IN_KEY =
      Pattern.compile(WORDS + "|[._](?:key|sas|pass)(?:$|[._])", Pattern.CASE_INSENSITIVE);
  private static final Pattern IN_VALUE =
      Pattern.compile(WORDS + "|[?&]sig=|" + USER_AND_PASSWORD, Pattern.CASE_INSENSITIVE);
  private static final Pattern IN_TEXT =
      Pattern.compile(
          "((?:" + WORDS + ")" + ASSIGNS + ").*|" + USER_AND_PASSWORD + ".*",
          Pattern.CASE_INSENSITIVE);

  private Secrets() {}

  /** Settings by key, without the values that suggest a secret or stand under a key that does. */
  static Map<String, String> settings(Map<String, String> settings) {
    Map<String, String> safe = new TreeMap<>(settings);
    safe.replaceAll(
        (key, value) ->
            IN_KEY.matcher(key).find() || IN_VALUE.matcher(value).find() ? REDACTED : value);
    return Collections.unmodifiableMap(safe);
  }

  /**
   * The start of a text on one line, up to where it gives a value to a key of the user's pattern.
   */
  public static String cutAtValueOf(Pattern keys, String text) {
    String line = start(text);
    Matcher rest = REST_OF_KEY.matcher(line);
    for (Matcher key = keys.matcher(line); key.find(); ) {
      if (rest.region(key.end(), line.length()).lookingAt()) {
        return line.substring(0, rest.end()) + REDACTED;
      }
    }
    return line;
  }

  /** The start of a description or an error on one line, up to anything that assigns a secret. */
  public static String summary(String text) {
    String line = IN_TEXT.matcher(start(text)).replaceFirst("$1" + REDACTED);
    return line.length() > LONGEST_TEXT ? line.substring(0, LONGEST_TEXT) + "..." : line;
  }

  private static String start(String text) {
    return text.substring(0, Math.min(text.length(), 5 * LONGEST_TEXT))
        .strip()
        .replaceAll("\\s+", " ");
  }
}
