package dev.punctual.spark.ui;

import dev.punctual.report.Link;
import dev.punctual.spark.extract.QueryId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The addresses in one application's UI.
 *
 * @param root what a proxy and the History Server put before them
 */
record Site(String root) {
  static final String TAB = "punctual";
  static final String LIST = "/" + TAB;
  static final String QUERY = LIST + "/query";
  static final String SCRIPT = LIST + "/script";

  private static final Pattern ID = Pattern.compile("(sql|job|search)-(\\d{1,15})");

  /** The reverse of the id in {@link #query}. */
  static Optional<QueryId> parse(String id) {
    Matcher parts = ID.matcher(id);
    return parts.matches()
        ? Optional.of(
            new QueryId(
                QueryId.Kind.valueOf(parts.group(1).toUpperCase(Locale.ROOT)),
                Long.parseLong(parts.group(2))))
        : Optional.empty();
  }

  String list(String show, int page) {
    return root + LIST + "/?show=" + show + "&page=" + page;
  }

  String query(QueryId id) {
    return root + QUERY + "/?id=" + id.kind().name().toLowerCase(Locale.ROOT) + "-" + id.number();
  }

  String script() {
    return root + SCRIPT + "/";
  }

  String stage(int id) {
    return root + "/stages/stage/?id=" + id + "&attempt=0";
  }

  /** Spark's own page for a query. An action of several jobs has none. */
  List<Link> inSpark(QueryId id) {
    return switch (id.kind()) {
      case SQL ->
          List.of(new Link("SQL " + id.number(), root + "/SQL/execution/?id=" + id.number()));
      case JOB -> List.of(new Link("Job " + id.number(), root + "/jobs/job/?id=" + id.number()));
      case SEARCH -> List.of();
    };
  }
}
