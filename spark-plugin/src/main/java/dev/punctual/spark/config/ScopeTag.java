package dev.punctual.spark.config;

import dev.punctual.input.BadInputException;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The job tag that carries a deadline given through the API. Unlike a local property, a tag is not
 * overridden by SQL's {@code SET}, can be nested, and reaches queries that run no job.
 */
public record ScopeTag(long scope, DeadlineSpec deadline) {
  /** Starts the name of a Connect client's block. The Python package has the same text. */
  public static final String REMOTE_PREFIX = "spark.punctual-block.";

  private static final long REMOTE = 0;
  private static final Pattern FORM = Pattern.compile("punctual:(\\d{1,18}):(.+)");

  /** Empty for any other tag. */
  public static Optional<ScopeTag> parse(String tag) {
    Matcher parts = FORM.matcher(tag);
    try {
      return parts.matches()
          ? Optional.of(
              new ScopeTag(Long.parseLong(parts.group(1)), DeadlineSpec.parse(parts.group(2))))
          : Optional.empty();
    } catch (BadInputException e) {
      return Optional.empty();
    }
  }

  /**
   * Reads the block of a Connect client. A tag names it, since tags belong to the client's thread.
   * The session's setting of that name holds its deadline until it ends, so a thread that has
   * copied the tag keeps nothing, and a client that vanishes leaves nothing behind.
   */
  public static Optional<ScopeTag> remote(String tag, Function<String, @Nullable String> settings) {
    return Optional.ofNullable(tag.startsWith(REMOTE_PREFIX) ? settings.apply(tag) : null)
        .flatMap(deadline -> parse("punctual:" + REMOTE + ":" + deadline));
  }

  /** Whether it is a Connect client's, and so needs no scope in the driver. */
  public boolean isRemote() {
    return scope == REMOTE;
  }

  @Override
  public String toString() {
    return "punctual:" + scope + ":" + deadline;
  }
}
