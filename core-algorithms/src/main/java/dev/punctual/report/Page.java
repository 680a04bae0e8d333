package dev.punctual.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/**
 * A self-contained HTML page, built from top to bottom. All text is escaped, and the page's own
 * policy lets it load nothing and run no script but the chart's.
 */
public final class Page {
  private final String title;
  private final StringBuilder body = new StringBuilder();
  private boolean hasGantt;

  public Page(String title) {
    this.title = title;
    element("h1", title);
  }

  /** A part of someone else's page, for {@link #toFragment}. */
  public Page() {
    title = "";
  }

  public Page heading(String text) {
    return element("h2", text);
  }

  public Page paragraph(String text) {
    return element("p", text);
  }

  /** Adds a row of headline figures, by their names, in the map's order. */
  public Page figures(Map<String, String> figures) {
    body.append("<dl>");
    figures.forEach(
        (name, value) -> {
          body.append("<div>");
          element("dt", name).element("dd", value);
          body.append("</div>");
        });
    body.append("</dl>\n");
    return this;
  }

  /** Adds a line of links. */
  public Page links(List<Link> links) {
    body.append("<nav>");
    links.forEach(link -> body.append(link.toHtml()));
    body.append("</nav>\n");
    return this;
  }

  public Page add(Gantt gantt) {
    hasGantt = true;
    body.append(gantt.toElement());
    return this;
  }

  public Page add(Table table) {
    body.append("<div class=\"table\" tabindex=\"0\">").append(table.toHtml()).append("</div>\n");
    return this;
  }

  /** Adds plots side by side. */
  public Page add(List<Plot> plots) {
    body.append("<div class=\"plots\">");
    plots.forEach(plot -> body.append(plot.toHtml()));
    body.append("</div>\n");
    return this;
  }

  /**
   * Adds charts on one time axis, by their names: the first, and beside it a choice of the others,
   * which starts at the last.
   */
  public Page sideBySide(Map<String, Gantt> charts) {
    List<Map.Entry<String, Gantt>> all = List.copyOf(charts.entrySet());
    body.append("<div class=\"timelines\">");
    choice(all.subList(0, 1));
    if (all.size() > 1) {
      choice(all.subList(1, all.size()));
    }
    body.append("</div>\n");
    return this;
  }

  private void choice(List<Map.Entry<String, Gantt>> charts) {
    String group = "choice-" + body.length();
    body.append("<div class=\"side\">");
    for (int i = 0; i < charts.size(); i++) {
      body.append(
          Text.fill(
              "<label><input type='radio' name='%s'%s>%s</label>",
              group, i == charts.size() - 1 ? " checked" : "", charts.get(i).getKey()));
      add(charts.get(i).getValue());
    }
    body.append("</div>");
  }

  public Page add(Bars bars) {
    body.append("<div class=\"card\">").append(bars.toHtml()).append("</div>\n");
    return this;
  }

  public Page add(Dag dag) {
    body.append(dag.toHtml());
    return this;
  }

  /** Adds sentences that the reader must not miss, if there are any. */
  public Page notice(List<String> lines) {
    if (!lines.isEmpty()) {
      body.append("<ul class=\"notice\">");
      lines.forEach(line -> element("li", line));
      body.append("</ul>\n");
    }
    return this;
  }

  /** Adds a row that opens to show whatever {@code content} adds to this page. */
  public Page fold(Bars summary, boolean open, Runnable content) {
    body.append(open ? "<details open>" : "<details>");
    body.append("<summary>").append(summary.toHtml()).append("</summary>");
    content.run();
    body.append("</details>\n");
    return this;
  }

  public String toHtml() {
    String script = hasGantt ? Gantt.script() : "";
    return """
    <!DOCTYPE html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-%s'">
    <title>%s</title>
    <style>%s%s</style>
    </head>
    <body>
    <main>%s</main>
    <script>%s</script>
    </body>
    </html>
    """
        .formatted(
            sha256(script), Text.html(title), resource("page.css"), Gantt.style(), body, script);
  }

  /**
   * Returns it as one element of the class {@code punctual}, whose styles reach nothing outside. It
   * has no inline script, which its host may forbid.
   *
   * @param hostStyle further rules, to fit it into its host
   * @param scriptAddress where the host serves {@link Gantt#script}
   */
  public String toFragment(String hostStyle, String scriptAddress) {
    return "<style>.punctual {%s%s}%s</style><div class='punctual'>%s</div>%s"
        .formatted(
            resource("page.css"),
            Gantt.style(),
            hostStyle,
            body,
            hasGantt ? Text.fill("<script src='%s'></script>", scriptAddress) : "");
  }

  private Page element(String tag, String text) {
    body.append("<%s>%s</%1$s>".formatted(tag, Text.html(text)));
    return this;
  }

  static String resource(String name) {
    return resource(Page.class, name);
  }

  /** Reads a style sheet or a script that lies beside a class. */
  public static String resource(Class<?> beside, String name) {
    try (InputStream in = requireNonNull(beside.getResourceAsStream(name), name)) {
      // A browser turns CRLF into LF before it checks a script's hash.
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String sha256(String text) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return Base64.getEncoder().encodeToString(hash);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
