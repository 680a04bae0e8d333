package dev.punctual.spark.live;

import dev.punctual.input.BadInputException;
import dev.punctual.spark.config.DeadlineSpec;
import dev.punctual.spark.config.ScopeTag;
import dev.punctual.spark.config.Setting;
import dev.punctual.spark.extract.Origin;
import dev.punctual.spark.extract.Requester;
import dev.punctual.spark.rules.Rule;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Works out a query's {@link Terms} from all that can give it a deadline. Thread-safe. */
public final class Deadlines {
  private static final Logger LOG = LoggerFactory.getLogger(Deadlines.class);

  private final Scopes scopes = new Scopes();
  private final Statements statements = new Statements();
  private final Controls controls;
  private final Hints hints;
  private final Instant submitted;
  private final Optional<Instant> application;

  /** For queries that have no hints. */
  public Deadlines(Controls controls, Instant submitted, Instant now) {
    this(controls, new Hints(execution -> Optional.empty()), submitted, now);
  }

  public Deadlines(Controls controls, Hints hints, Instant submitted, Instant now) {
    this.controls = controls;
    this.hints = hints;
    this.submitted = submitted;
    Optional<Instant> due =
        controls.get(Setting.APPLICATION_DEADLINE).map(spec -> spec.dueFor(submitted));
    application = due.filter(now::isBefore);
    if (due.isPresent() && application.isEmpty()) {
      LOG.warn(
          "The application's deadline, {}, has already passed. It runs without one.", due.get());
    }
  }

  public Scopes scopes() {
    return scopes;
  }

  public Statements statements() {
    return statements;
  }

  Instant submitted() {
    return submitted;
  }

  Optional<Instant> application() {
    return application;
  }

  /** The terms of a query that began at {@code start}. A malformed value counts as none given. */
  public Terms termsOf(Origin origin, Instant start, Consumer<String> malformed) {
    Requester who = statements.identify(origin.requester());
    Rule rule = controls.rules().ruleFor(who);
    Optional<Optional<DeadlineSpec>> chosen =
        chosen(Setting.DEADLINE, origin.deadline(), malformed);
    Stream<DeadlineSpec> given = Stream.concat(scoped(origin, start), hinted(origin, malformed));
    Optional<Instant> asked =
        earliest(
            Stream.concat(chosen.orElse(Optional.empty()).stream(), given)
                .map(spec -> spec.dueFor(start)),
            origin,
            start);
    Instant soonest = start.plus(rule.tightestDeadline());
    boolean limited =
        !rule.tightestDeadline().isZero() && asked.filter(soonest::isAfter).isPresent();

    List<Instant> candidates = new ArrayList<>();
    application.ifPresent(candidates::add);
    asked.ifPresent(due -> candidates.add(limited ? soonest : due));
    if (chosen.isEmpty() && (asked.isEmpty() || rule.defaultDeadline().isEmpty())) {
      rule.defaultDeadline()
          .map(start::plus)
          .or(() -> controls.get(Setting.DEADLINE).map(spec -> spec.dueFor(start)))
          .ifPresent(candidates::add);
    }
    double importance =
        chosen(Setting.IMPORTANCE, origin.importance(), malformed)
            .orElse(controls.get(Setting.IMPORTANCE));
    return new Terms(
        earliest(candidates.stream(), origin, start),
        Math.min(importance, rule.highestImportance()),
        chosen(Setting.PREEMPTIBLE, origin.preemptible(), malformed)
            .orElse(controls.get(Setting.PREEMPTIBLE)),
        rule.quotas(who),
        limited ? Optional.of(rule) : Optional.empty());
  }

  /** A stream outlives the block that starts it, and keeps its deadline. */
  private Stream<DeadlineSpec> scoped(Origin origin, Instant start) {
    return origin.scopes().stream()
        .filter(
            tag ->
                origin.streaming()
                    || tag.isRemote()
                    || scopes.covering(tag, start.toEpochMilli()).isPresent())
        .map(ScopeTag::deadline);
  }

  /** Only a job is sure to be seen while its execution runs, so only a job shows hints. */
  private Stream<DeadlineSpec> hinted(Origin origin, Consumer<String> malformed) {
    if (!origin.fromJob() || origin.execution() == Origin.NO_EXECUTION) {
      return Stream.empty();
    }
    return LongStream.of(origin.query().number(), origin.execution())
        .distinct()
        .mapToObj(hints::of)
        .flatMap(List::stream)
        .flatMap(text -> read("DEADLINE hint", () -> DeadlineSpec.parse(text), malformed).stream());
  }

  /** An instant that has passed would make every later batch of a stream late, and so first. */
  private static Optional<Instant> earliest(Stream<Instant> times, Origin origin, Instant start) {
    return times
        .filter(due -> !origin.streaming() || due.isAfter(start))
        .min(Comparator.naturalOrder());
  }

  private <T> Optional<T> chosen(
      Setting<T> setting, @Nullable String text, Consumer<String> malformed) {
    return text != null && controls.settings().isChosen(setting, text)
        ? read(setting.key(), () -> setting.parse(text), malformed)
        : Optional.empty();
  }

  private static <T> Optional<T> read(String what, Supplier<T> parser, Consumer<String> malformed) {
    try {
      return Optional.of(parser.get());
    } catch (BadInputException e) {
      malformed.accept(what + ": " + e.getMessage());
      return Optional.empty();
    }
  }
}
