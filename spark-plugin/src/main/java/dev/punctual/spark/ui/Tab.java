package dev.punctual.spark.ui;

import dev.punctual.report.Gantt;
import dev.punctual.report.Page;
import dev.punctual.spark.config.Setting;
import dev.punctual.spark.extract.QueryId;
import dev.punctual.spark.journal.QueryReport;
import java.util.Optional;
import org.apache.spark.ui.SparkUI;
import org.apache.spark.ui.SparkUITab;

/**
 * The tab. Its pages are handlers of Spark's own UI, so they stand behind the same filters and
 * access control as Spark's. They run on the web server's threads, where a failure is an error
 * page.
 */
public final class Tab extends SparkUITab {
  private final WebApi web;
  private final Source source;

  private Tab(SparkUI ui, Source source) {
    super(ui, Site.TAB);
    this.web = new WebApi(ui);
    this.source = source;
  }

  /** The link comes last, so a failure leaves none that leads nowhere. */
  public static void attach(SparkUI ui, Source source) {
    var tab = new Tab(ui, source);
    tab.web.serve(Site.LIST, "text/html", tab::list);
    tab.web.serve(Site.QUERY, "text/html", tab::query);
    tab.web.serve(Site.SCRIPT, "text/javascript", request -> Gantt.script());
    ui.attachTab(tab);
  }

  /** After Spark's own tabs. */
  @Override
  public int displayOrder() {
    return Integer.MAX_VALUE;
  }

  private String list(WebApi.Request request) {
    var list = new ListPage(request.site(), source);
    return frame(
        request, "Punctual", list.render(request.parameter("show"), request.parameter("page")));
  }

  private String query(WebApi.Request request) {
    Optional<QueryId> id = Site.parse(request.parameter("id"));
    Optional<QueryReport> found =
        source.contents(id).reports().stream()
            .filter(query -> id.equals(Optional.of(query.id())))
            .findFirst();
    if (found.isEmpty()) {
      String reason =
          "There is no such query. It had no deadline, or is older than %s allows."
              .formatted(Setting.RETAINED);
      return frame(request, "Punctual", new Page().paragraph(reason));
    }
    return frame(
        request,
        found.get().id().toString(),
        QueryPage.of(request.site(), found.get(), source.isLive(), web::tasks));
  }

  private String frame(WebApi.Request request, String title, Page page) {
    return request.frame(
        this, title, page.toFragment(Page.resource(Tab.class, "tab.css"), request.site().script()));
  }
}
