package dev.punctual.spark.history;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.punctual.estimate.ApplicationRun;
import dev.punctual.estimate.History;
import dev.punctual.estimate.StageRun;
import dev.punctual.spark.files.Chore;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** One file of history, as {@code docs/history.md} describes it. It holds numbers only. */
public final class HistoryFormat {
  static final int VERSION = 1;

  /** Well above what a full history can take. */
  static final long MOST_BYTES = 16 << 20;

  /** Past this many, the shapes that ran longest ago keep only their totals. */
  private static final int MOST_TASK_TIMES = 400_000;

  private static final String OTHER_THAN_RUNS = "it holds something other than runs";
  private static final JsonFactory JSON = new JsonFactory();

  private HistoryFormat() {}

  /** Writes shapes, the latest first, then applications, and closes the stream. */
  static void write(History history, OutputStream out) throws IOException {
    try (JsonGenerator json = JSON.createGenerator(out)) {
      json.writeStartObject();
      json.writeNumberField("version", VERSION);
      json.writeArrayFieldStart("runs");
      long taskTimes = 0;
      for (History.Shape shape : history.shapes()) {
        for (StageRun run : shape.runs()) {
          taskTimes += run.knowsEachTask() ? run.tasks() : 0;
          write(shape.fingerprint(), run, taskTimes <= MOST_TASK_TIMES, json);
        }
      }
      json.writeEndArray();
      json.writeArrayFieldStart("applications");
      for (Map.Entry<Long, List<ApplicationRun>> runs : history.applications().all().entrySet()) {
        for (ApplicationRun run : runs.getValue()) {
          write(runs.getKey(), run, json);
        }
      }
      json.writeEndArray();
      json.writeEndObject();
    }
  }

  private static void write(long name, ApplicationRun run, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("name", HexFormat.of().toHexDigits(name));
    json.writeNumberField("time", run.time());
    json.writeArrayFieldStart("queries");
    for (ApplicationRun.Step step : run.steps()) {
      json.writeStartArray();
      json.writeString(HexFormat.of().toHexDigits(step.shape()));
      json.writeNumber((float) step.gap());
      json.writeNumber((float) step.seconds());
      json.writeEndArray();
    }
    json.writeEndArray();
    json.writeNumberField("tail", (float) run.tail());
    json.writeEndObject();
  }

  private static void write(long fingerprint, StageRun run, boolean inFull, JsonGenerator json)
      throws IOException {
    json.writeStartObject();
    json.writeStringField("shape", HexFormat.of().toHexDigits(fingerprint));
    json.writeNumberField("time", run.time());
    json.writeNumberField("bytes", (long) run.bytes());
    if (inFull && run.knowsEachTask()) {
      json.writeArrayFieldStart("taskSeconds");
      for (int task = 0; task < run.tasks(); task++) {
        json.writeNumber((float) run.workOf(task));
      }
      json.writeEndArray();
    } else {
      json.writeNumberField("tasks", run.tasks());
      json.writeNumberField("seconds", run.work());
    }
    json.writeEndObject();
  }

  /** Reads a whole file. Anything wrong with its content is a {@code JsonProcessingException}. */
  public static History read(InputStream in) throws IOException {
    try (JsonParser json = JSON.createParser(in)) {
      json.nextToken();
      expect(json, "version".equals(json.nextFieldName()), "it does not begin with a version");
      int version = json.nextIntValue(-1);
      expect(
          json,
          version == VERSION,
          "it has format version %s, and this Punctual reads %d"
              .formatted(json.getText(), VERSION));
      expect(json, "runs".equals(json.nextFieldName()), "it has no list of runs");
      var history = new History();
      each(json, JsonToken.START_OBJECT, () -> readRun(json, history));
      if ("applications".equals(json.nextFieldName())) {
        each(json, JsonToken.START_OBJECT, () -> readApplication(json, history));
        json.nextToken();
      }
      expect(
          json, json.hasToken(JsonToken.END_OBJECT) && json.nextToken() == null, OTHER_THAN_RUNS);
      return history;
    }
  }

  /** Reads the list that comes next, whose items all begin with the same token. */
  private static void each(JsonParser json, JsonToken start, Chore.Step item) throws IOException {
    expect(json, json.nextToken() == JsonToken.START_ARRAY, "a list is missing");
    while (json.nextToken() == start) {
      try {
        item.run();
      } catch (IllegalArgumentException e) {
        throw new JsonParseException(json, e.getMessage(), e);
      }
    }
    expect(json, json.hasToken(JsonToken.END_ARRAY), OTHER_THAN_RUNS);
  }

  private static void readApplication(JsonParser json, History history) throws IOException {
    String name = "";
    long time = -1;
    double tail = 0;
    List<ApplicationRun.Step> steps = new ArrayList<>();
    for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
      switch (field) {
        case "name" -> name = nextText(json);
        case "time" -> time = json.nextLongValue(-1);
        case "tail" -> tail = nextNumber(json);
        case "queries" -> each(json, JsonToken.START_ARRAY, () -> steps.add(step(json)));
        default -> throw new JsonParseException(json, "an application has an unknown field");
      }
    }
    expect(json, !name.isEmpty() && time >= 0, "an application lacks its name or time");
    history
        .applications()
        .record(HexFormat.fromHexDigitsToLong(name), new ApplicationRun(time, steps, tail));
  }

  private static ApplicationRun.Step step(JsonParser json) throws IOException {
    long shape = HexFormat.fromHexDigitsToLong(nextText(json));
    var step = new ApplicationRun.Step(shape, nextNumber(json), nextNumber(json));
    expect(json, json.nextToken() == JsonToken.END_ARRAY, "a query has more than three values");
    return step;
  }

  private static String nextText(JsonParser json) throws IOException {
    expect(json, json.nextToken() == JsonToken.VALUE_STRING, "a hash is not text");
    return json.getText();
  }

  private static double nextNumber(JsonParser json) throws IOException {
    json.nextToken();
    return json.getDoubleValue();
  }

  private static void readRun(JsonParser json, History history) throws IOException {
    String shape = "";
    long time = -1;
    double bytes = 0;
    int tasks = 0;
    double seconds = Double.NaN;
    double[] taskSeconds = {};
    for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
      json.nextToken();
      switch (field) {
        case "shape" -> shape = json.getText();
        case "time" -> time = json.getLongValue();
        case "bytes" -> bytes = (double) json.getLongValue();
        case "tasks" -> tasks = json.getIntValue();
        case "seconds" -> seconds = json.getDoubleValue();
        case "taskSeconds" -> taskSeconds = numbers(json);
        default -> throw new JsonParseException(json, "a run has an unknown field");
      }
    }
    expect(json, !shape.isEmpty() && time >= 0, "a run lacks its shape or time");
    history.record(
        HexFormat.fromHexDigitsToLong(shape),
        taskSeconds.length > 0
            ? StageRun.of(time, taskSeconds, bytes)
            : StageRun.ofTotals(time, tasks, seconds, bytes));
  }

  private static double[] numbers(JsonParser json) throws IOException {
    expect(json, json.hasToken(JsonToken.START_ARRAY), "taskSeconds is not a list");
    DoubleStream.Builder numbers = DoubleStream.builder();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      numbers.add(json.getDoubleValue());
    }
    return numbers.build().toArray();
  }

  private static void expect(JsonParser json, boolean holds, String otherwise)
      throws JsonParseException {
    if (!holds) {
      throw new JsonParseException(json, otherwise);
    }
  }
}
