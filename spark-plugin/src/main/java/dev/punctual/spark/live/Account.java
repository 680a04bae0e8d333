package dev.punctual.spark.live;

import dev.punctual.spark.Outcome.Verdict;
import dev.punctual.spark.extract.Query;
import dev.punctual.spark.journal.Redactor;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the tracker keeps about an unfinished query, beyond its stages. */
final class Account {
  private static final int LONGEST_DESCRIPTION = 80;
  private static final Pattern BREAKS = Pattern.compile("[\\s\\p{Cntrl}]+");

  final Query query;
  final Set<OutcomeLog> logs = new HashSet<>();
  Terms terms = Terms.NONE;

  /** The id of the stream whose micro-batch it is. */
  @Nullable String stream;

  /** Its shape as it began, if the application's sequence of queries is followed. */
  long shape;

  /** Its part of the application's deadline, once that is known. */
  @Nullable Instant share;

  /** When its first job began; only a job carries all of its terms. */
  long firstJob = -1;

  boolean complained;

  /** Whether it has been considered for refusal. */
  boolean judged;

  /** Whether Punctual has had it {@link Verdict#CANCELLED} or {@link Verdict#REFUSED}. */
  @Nullable Verdict sentence;

  private final Redactor redactor;
  private @Nullable String description;

  Account(Query query, Redactor redactor) {
    this.redactor = redactor;
    this.query = query;
  }

  long id() {
    return query.id().packed();
  }

  Instant start() {
    return Instant.ofEpochMilli(query.start());
  }

  /** The deadline that the policy aims for. */
  Optional<Instant> aim() {
    return terms.due().map(due -> share != null && share.isBefore(due) ? share : due);
  }

  /** Made only when it is first needed, which for most queries without a deadline is never. */
  String description() {
    if (description == null) {
      description = oneLine(redactor.redact(query.description()));
    }
    return description;
  }

  String name() {
    String text = description();
    boolean cut = text.length() > LONGEST_DESCRIPTION;
    return "%s (%s)"
        .formatted(query.id(), cut ? text.substring(0, LONGEST_DESCRIPTION) + "..." : text);
  }

  static String oneLine(String text) {
    return BREAKS.matcher(text).replaceAll(" ").strip();
  }
}
