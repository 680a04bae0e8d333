package dev.punctual.spark.live;

import dev.punctual.input.Durations;
import dev.punctual.spark.Outcome;
import dev.punctual.spark.Outcome.Verdict;
import dev.punctual.spark.extract.Ending;
import dev.punctual.spark.extract.Origin;
import dev.punctual.spark.extract.Query;
import dev.punctual.spark.journal.Diagnosis;
import dev.punctual.spark.journal.QueryReport;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Settles each query's terms as it begins, and reports how it fared as it ends. */
final class Outcomes {
  private static final Logger LOG = LoggerFactory.getLogger(Outcomes.class);

  private final Deadlines deadlines;
  private final Reports reports;
  private final Audience audience;
  private long met;
  private long missed;

  Outcomes(Deadlines deadlines, Reports reports, Audience audience) {
    this.reports = reports;
    this.audience = audience;
    this.deadlines = deadlines;
  }

  /** Only a job carries local properties, so the first job overrules what its execution said. */
  void advanced(Account account, Origin origin) {
    Query query = account.query;
    boolean firstJob = account.firstJob < 0 && query.hasJobs();
    Terms terms = deadlines.termsOf(origin, account.start(), fault -> complain(account, fault));
    if (firstJob) {
      account.firstJob = query.lastEvent();
      account.stream = origin.stream();
      account.terms = terms;
      terms
          .limitedBy()
          .ifPresent(
              rule ->
                  LOG.info(
                      "{} is given {}, the tightest that the rule [{}] allows",
                      account.name(),
                      Durations.format(rule.tightestDeadline()),
                      rule.name()));
    } else if ((account.firstJob < 0 || origin.fromJob()) && isEarlier(terms, account)) {
      account.terms = terms;
    }
    origin.scopes().stream()
        .flatMap(tag -> deadlines.scopes().covering(tag, query.start()).stream())
        .filter(account.logs::add)
        .forEach(OutcomeLog::began);
  }

  void ended(Account account, Instant end, Ending ending) {
    boolean trivial = account.query.isBareCommand() && ending == Ending.SUCCEEDED;
    Optional<Instant> due = account.terms.due();
    Outcome outcome = due.isEmpty() || trivial ? null : report(account, end, due.get(), ending);
    account.logs.forEach(log -> log.ended(outcome));
  }

  long met() {
    return met;
  }

  /** Includes the queries that Punctual stopped on account of their deadlines. */
  long missed() {
    return missed;
  }

  private static boolean isEarlier(Terms terms, Account account) {
    return terms.secondsFrom(account.start()) < account.terms.secondsFrom(account.start());
  }

  private @Nullable Outcome report(Account account, Instant end, Instant due, Ending ending) {
    if (ending == Ending.UNKNOWN) {
      LOG.warn("{} has no outcome, because Spark dropped the event of its end", account.name());
      return null;
    }
    Verdict verdict =
        switch (ending) {
          case SUCCEEDED -> end.isAfter(due) ? Verdict.MISSED : Verdict.MET;
          case CANCELLED -> Objects.requireNonNullElse(account.sentence, Verdict.CANCELLED);
          default -> Verdict.FAILED;
        };
    QueryReport report = reports.ended(account, end, verdict);
    var outcome =
        new Outcome(
            account.name(),
            verdict,
            account.start(),
            end,
            due,
            Optional.ofNullable(report.cause()),
            Diagnosis.of(report).map(Diagnosis::finding).orElse(""));
    if (verdict == Verdict.MET) {
      met++;
      LOG.info("{}", outcome);
    } else {
      missed += outcome.cause().isPresent() ? 1 : 0;
      LOG.warn("{}", outcome);
    }
    audience.ended(outcome, report);
    return outcome;
  }

  private static void complain(Account account, String fault) {
    if (!account.complained && !account.query.isBareCommand()) {
      account.complained = true;
      LOG.error("{} runs without its {}", account.name(), Account.oneLine(fault));
    }
  }
}
