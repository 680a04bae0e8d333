package dev.punctual.spark.ui;

import dev.punctual.report.Bars;
import dev.punctual.report.Link;
import dev.punctual.report.Page;
import dev.punctual.report.Table;
import dev.punctual.report.Text;
import dev.punctual.spark.Outcome.Cause;
import dev.punctual.spark.Outcome.Verdict;
import dev.punctual.spark.config.Setting;
import dev.punctual.spark.journal.Journal;
import dev.punctual.spark.journal.QueryReport;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The tab's first page: totals, and the queries with a deadline, running and latest first. */
final class ListPage {
  static final int ROWS = 50;

  private static final int DESCRIPTION_WIDTH = 120;

  private record Filter(String label, Predicate<QueryReport> shows) {
    String name() {
      return label.toLowerCase(Locale.ROOT);
    }
  }

  private final Site site;
  private final Source source;
  private final List<Filter> filters;

  ListPage(Site site, Source source) {
    this.site = site;
    this.source = source;
    filters =
        List.of(
            new Filter("All", query -> true),
            new Filter(source.isLive() ? "Running" : "Unfinished", QueryReport::running),
            new Filter("Missed", query -> query.cause() != null),
            new Filter("Met", query -> query.verdict() == Verdict.MET));
  }

  /** Takes the request's parameters. One that makes no sense gives the default. */
  Page render(String show, String pageNumber) {
    Journal.Contents contents = source.contents(Optional.empty());
    Page page = new Page().notice(source.notices());
    Journal.Totals totals = contents.totals();
    long ended = totals.met() + totals.missed() + totals.failed();
    if (contents.reports().isEmpty() && ended == 0) {
      return page.paragraph(
          "No query has had a deadline yet. To give one: SET %s=30s".formatted(Setting.DEADLINE));
    }
    addTotals(page, contents);
    Filter chosen =
        filters.stream()
            .filter(filter -> filter.name().equals(show))
            .findFirst()
            .orElse(filters.get(0));
    List<QueryReport> queries =
        contents.reports().stream()
            .filter(chosen.shows)
            .sorted(
                Comparator.comparing(QueryReport::running)
                    .thenComparingLong(QueryReport::start)
                    .thenComparingLong(query -> query.id().packed())
                    .reversed())
            .toList();
    int pages = Math.max(1, (queries.size() + ROWS - 1) / ROWS);
    int number =
        pageNumber.matches("[1-9]\\d{0,8}") ? Math.min(pages, Integer.parseInt(pageNumber)) : 1;

    page.heading("Queries with a deadline").links(filterLinks(contents.reports(), chosen));
    page.add(table(queries.subList((number - 1) * ROWS, Math.min(queries.size(), number * ROWS))));
    if (pages > 1) {
      page.links(pageLinks(chosen, number, pages));
    }
    long dropped = ended - contents.reports().stream().filter(query -> !query.running()).count();
    return page.paragraph(
        "Times count from a query's start. Forecast and risk of a miss are the latest while it runs, and the first once it has ended."
            + (dropped > 0
                ? " The totals include %d older queries, beyond %s."
                    .formatted(dropped, Setting.RETAINED)
                : ""));
  }

  private void addTotals(Page page, Journal.Contents contents) {
    Journal.Totals totals = contents.totals();
    long judged = totals.met() + totals.missed();
    Map<String, String> figures = new LinkedHashMap<>();
    if (judged > 0) {
      figures.put("On time", Text.percent((double) totals.met() / (double) judged));
    }
    figures.put("Met", Long.toString(totals.met()));
    figures.put("Missed", Long.toString(totals.missed()));
    if (totals.failed() > 0) {
      figures.put("Failed or cancelled", Long.toString(totals.failed()));
    }
    if (source.isLive()) {
      figures.put("Running", Long.toString(count(contents.reports(), QueryReport::running)));
      figures.put("At risk", Long.toString(count(contents.reports(), QueryReport::atRisk)));
    }
    page.figures(figures);
    if (totals.missed() > 0) {
      List<Bars.Part> causes =
          totals.misses().entrySet().stream()
              .sorted(Map.Entry.<Cause, Long>comparingByValue().reversed())
              .map(
                  misses ->
                      new Bars.Part(
                          misses.getKey().label(),
                          Words.colour(misses.getKey()),
                          misses.getValue().doubleValue(),
                          misses.getValue().toString()))
              .toList();
      page.add(new Bars().withLegend().row("Misses by cause", "", "", causes));
    }
  }

  private List<Link> filterLinks(List<QueryReport> queries, Filter chosen) {
    return filters.stream()
        .map(
            filter ->
                new Link(
                    "%s (%d)".formatted(filter.label, count(queries, filter.shows)),
                    filter.equals(chosen) ? "" : site.list(filter.name(), 1)))
        .toList();
  }

  private List<Link> pageLinks(Filter filter, int number, int pages) {
    List<Link> links = new ArrayList<>();
    if (number > 1) {
      links.add(new Link("Newest", site.list(filter.name(), 1)));
      links.add(new Link("Newer", site.list(filter.name(), number - 1)));
    }
    links.add(new Link("Page %d of %d".formatted(number, pages), ""));
    if (number < pages) {
      links.add(new Link("Older", site.list(filter.name(), number + 1)));
      links.add(new Link("Oldest", site.list(filter.name(), pages)));
    }
    return links;
  }

  private Table table(List<QueryReport> queries) {
    var table =
        new Table(
            "Query",
            "Description",
            "Started",
            "Deadline",
            "Forecast",
            "Risk",
            "Time",
            "Outcome",
            "Margin",
            "Cause",
            "In Spark");
    for (QueryReport query : queries) {
      List<Link> inSpark = site.inSpark(query.id());
      boolean timed = source.isLive() || !query.running();
      table.row(
          new Link(query.id().toString(), site.query(query.id())),
          Text.shortened(query.description(), DESCRIPTION_WIDTH),
          Words.clock(query.start()),
          Words.allowed(query),
          Words.forecast(query),
          Words.risk(query),
          timed ? Words.time(query.elapsed()) : "",
          Words.state(query, source.isLive()),
          timed ? Words.margin(query) : "",
          Optional.ofNullable(query.cause()).map(Cause::label).orElse(""),
          inSpark.isEmpty() ? "" : inSpark.get(0));
    }
    return table;
  }

  private static long count(List<QueryReport> queries, Predicate<QueryReport> test) {
    return queries.stream().filter(test).count();
  }
}
