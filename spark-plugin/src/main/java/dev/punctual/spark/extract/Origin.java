package dev.punctual.spark.extract;

import dev.punctual.spark.config.ScopeTag;
import dev.punctual.spark.config.Setting;
import dev.punctual.spark.config.Settings;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which query a job or an execution belongs to, and what deadlines came with it.
 *
 * @param execution the innermost SQL execution, or {@link #NO_EXECUTION}
 * @param deadline the unparsed value of {@link Setting#DEADLINE}
 * @param importance the unparsed value of {@link Setting#IMPORTANCE}; only a job carries it
 * @param preemptible that of {@link Setting#PREEMPTIBLE}; likewise
 * @param stream the id of the stream whose micro-batch it is; likewise
 */
public record Origin(
    QueryId query,
    long execution,
    @Nullable String deadline,
    @Nullable String importance,
    @Nullable String preemptible,
    List<ScopeTag> scopes,
    @Nullable String stream,
    Requester requester,
    boolean fromJob) {
  public static final long NO_EXECUTION = -1;

  /** The start of an operation scope as Spark writes it, for the actions that run several jobs. */
  private static final Pattern SEARCH_SCOPE =
      Pattern.compile("\\{\"id\":\"(\\d{1,10})\",\"name\":\"(?:take|first|isEmpty|takeSample)\"");

  private static final Pattern ID = Pattern.compile("\\d{1,15}");

  /** Reads a job's local properties. */
  public static Origin ofJob(int job, Function<String, @Nullable String> properties) {
    long execution = id(properties.apply("spark.sql.execution.id"), NO_EXECUTION);
    QueryId query =
        execution == NO_EXECUTION
            ? action(job, properties.apply("spark.rdd.scope"))
            : sql(id(properties.apply("spark.sql.execution.root.id"), execution));
    String tagList = properties.apply("spark.job.tags");
    List<String> tags = tagList == null ? List.of() : Arrays.asList(tagList.split(",", -1));
    Requester who = Requester.of(properties, tags);
    Stream<ScopeTag> remote =
        who.tags().stream().flatMap(tag -> ScopeTag.remote(tag, properties).stream());
    return new Origin(
        query,
        execution,
        properties.apply(Settings.DEADLINE),
        properties.apply(Setting.IMPORTANCE.key()),
        properties.apply(Setting.PREEMPTIBLE.key()),
        Stream.concat(scopes(tags).stream(), remote).toList(),
        properties.apply("sql.streaming.queryId"),
        who,
        true);
  }

  /** An execution's event carries what {@code SET} changed, but no local property. */
  public static Origin ofExecution(
      long execution, long root, @Nullable String deadline, Collection<String> tags) {
    return new Origin(
        sql(root),
        execution,
        deadline,
        null,
        null,
        scopes(tags),
        null,
        Requester.of(key -> null, tags),
        false);
  }

  public boolean streaming() {
    return stream != null;
  }

  private static QueryId sql(long root) {
    return new QueryId(QueryId.Kind.SQL, root);
  }

  private static QueryId action(int job, @Nullable String scope) {
    Matcher search = SEARCH_SCOPE.matcher(scope == null ? "" : scope);
    return search.lookingAt()
        ? new QueryId(QueryId.Kind.SEARCH, Long.parseLong(search.group(1)))
        : new QueryId(QueryId.Kind.JOB, job);
  }

  private static long id(@Nullable String text, long fallback) {
    return text != null && ID.matcher(text).matches() ? Long.parseLong(text) : fallback;
  }

  private static List<ScopeTag> scopes(Collection<String> tags) {
    return tags.stream().flatMap(tag -> ScopeTag.parse(tag).stream()).toList();
  }
}
