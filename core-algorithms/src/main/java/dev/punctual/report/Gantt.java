package dev.punctual.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An interactive Gantt chart of any bars on any lanes. Bars that overlap on a lane, such as the
 * tasks on an executor's cores, are stacked. It draws only what is in view, on a canvas.
 *
 * <pre>{@code
 * Gantt gantt = new Gantt("s").lane("fast-0").lane("fast-1");
 * gantt.add(Bar.of("fast-0", "stage 3, task 7", 1.5, 4).inGroup("query 1"));
 * gantt.marker("deadline", 60);
 * String html = new Page("Replay").add(gantt).toHtml();
 * }</pre>
 */
public final class Gantt {
  /**
   * One bar. Start from {@link #of}.
   *
   * @param group bars of one group share a colour; empty for none
   * @param note shown when the bar is pointed at; may have several lines
   * @param windowStart with {@code windowEnd}, a span that is reserved for the bar; NaN for none
   */
  public record Bar(
      String lane,
      String label,
      double start,
      double finish,
      String group,
      String note,
      double windowStart,
      double windowEnd) {

    public Bar {
      if (!Double.isFinite(start) || !Double.isFinite(finish) || finish < start) {
        throw new IllegalArgumentException(
            "bar '" + label + "' runs from " + start + " to " + finish);
      }
    }

    public static Bar of(String lane, String label, double start, double finish) {
      return new Bar(lane, label, start, finish, "", "", Double.NaN, Double.NaN);
    }

    public Bar inGroup(String group) {
      return new Bar(lane, label, start, finish, group, note, windowStart, windowEnd);
    }

    public Bar withNote(String note) {
      return new Bar(lane, label, start, finish, group, note, windowStart, windowEnd);
    }

    public Bar withWindow(double windowStart, double windowEnd) {
      return new Bar(lane, label, start, finish, group, note, windowStart, windowEnd);
    }
  }

  private record Marker(String label, double time, String group) {}

  private record Sleep(int lane, double start, double finish) {}

  private final String unit;
  private final Map<String, Integer> lanes = new LinkedHashMap<>();
  private final Map<String, Integer> groups = new LinkedHashMap<>(Map.of("", 0));
  private final List<Bar> bars = new ArrayList<>();
  private final List<Marker> markers = new ArrayList<>();
  private final List<int[]> paths = new ArrayList<>();
  private final List<Sleep> sleeps = new ArrayList<>();
  private boolean onlyTasks = true;
  private String curveName = "";
  private double[] curveTimes = {};
  private double[] curveValues = {};

  /** Takes what follows each time, such as {@code s}; it may be empty. */
  public Gantt(String unit) {
    this.unit = unit;
  }

  /** Says that not all bars are tasks, so that no lane is said to be busy. */
  public Gantt notOnlyTasks() {
    onlyTasks = false;
    return this;
  }

  /** Adds a lane, to fix its position or to show it though empty. A bar adds its own otherwise. */
  public Gantt lane(String name) {
    lanes.putIfAbsent(name, lanes.size());
    return this;
  }

  /** Adds a group, to fix its colour. A bar adds its own otherwise. */
  public Gantt group(String name) {
    groups.putIfAbsent(name, groups.size());
    return this;
  }

  /** Adds a bar and returns its number, counted from 0. */
  public int add(Bar bar) {
    lane(bar.lane).group(bar.group);
    bars.add(bar);
    return bars.size() - 1;
  }

  /** Adds a vertical line, such as a deadline. */
  public Gantt marker(String label, double time) {
    return marker(label, time, "");
  }

  /** Adds a vertical line in a group's colour. */
  public Gantt marker(String label, double time, String group) {
    markers.add(new Marker(label, time, group));
    return group(group);
  }

  /** Shades a stretch in which a lane is asleep. Add a lane's stretches in order of time. */
  public Gantt sleep(String lane, double start, double finish) {
    sleeps.add(new Sleep(lane(lane).lanes.getOrDefault(lane, 0), start, finish));
    return this;
  }

  /** Draws a quantity above the lanes. Each value holds from its time until the next time. */
  public Gantt curve(String name, double[] times, double[] values) {
    curveName = name;
    curveTimes = times.clone();
    curveValues = values.clone();
    return this;
  }

  /** Highlights the bars with these numbers, and links each to the next. */
  public Gantt criticalPath(int... barNumbers) {
    paths.add(barNumbers.clone());
    return this;
  }

  /** Returns the style sheet that a page with charts needs once. It styles nothing else. */
  public static String style() {
    return Page.resource("gantt.css");
  }

  /** Returns the script that a page needs once, after its charts. */
  public static String script() {
    return Page.resource("gantt-layout.js")
        + Page.resource("gantt-paint.js")
        + Page.resource("gantt.js");
  }

  /** Returns the chart as an HTML element, which {@link #script} brings to life. */
  public String toElement() {
    StringWriter data = new StringWriter();
    try (JsonGenerator json = JsonOutput.to(data)) {
      write(json.setHighestNonEscapedChar(127));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // Without a '<', nothing in the data can end its script element or open a comment.
    return Page.resource("gantt.html").replace("{data}", data.toString().replace("<", "\\u003c"));
  }

  private void write(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("unit", unit);
    json.writeBooleanField("onlyTasks", onlyTasks);
    json.writeFieldName("lanes");
    json.writeArray(lanes.keySet().toArray(String[]::new), 0, lanes.size());
    json.writeFieldName("groups");
    json.writeArray(groups.keySet().toArray(String[]::new), 0, groups.size());
    json.writeArrayFieldStart("bars");
    for (Bar bar : bars) {
      write(json, bar);
    }
    json.writeEndArray();
    json.writeArrayFieldStart("markers");
    for (Marker marker : markers) {
      json.writeStartObject();
      json.writeStringField("label", marker.label);
      JsonOutput.field(json, "time", marker.time);
      json.writeNumberField("group", groups.getOrDefault(marker.group, 0));
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("paths");
    for (int[] path : paths) {
      json.writeArray(path, 0, path.length);
    }
    json.writeEndArray();
    json.writeArrayFieldStart("sleeps");
    for (Sleep sleep : sleeps) {
      json.writeArray(new double[] {sleep.lane, sleep.start, sleep.finish}, 0, 3);
    }
    json.writeEndArray();
    json.writeStringField("curveName", curveName);
    json.writeArrayFieldStart("curve");
    for (int i = 0; i < curveTimes.length; i++) {
      JsonOutput.number(json, curveTimes[i]);
      json.writeNumber((float) curveValues[i]);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  /** A list rather than an object, which halves the size of a large page. */
  private void write(JsonGenerator json, Bar bar) throws IOException {
    json.writeStartArray();
    json.writeNumber(lanes.getOrDefault(bar.lane, 0));
    json.writeString(bar.label);
    JsonOutput.number(json, bar.start);
    JsonOutput.number(json, bar.finish);
    json.writeNumber(groups.getOrDefault(bar.group, 0));
    json.writeString(bar.note);
    if (!Double.isNaN(bar.windowStart)) {
      JsonOutput.number(json, bar.windowStart);
      JsonOutput.number(json, bar.windowEnd);
    }
    json.writeEndArray();
  }
}
