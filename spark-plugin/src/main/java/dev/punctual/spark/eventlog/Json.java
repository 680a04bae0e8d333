package dev.punctual.spark.eventlog;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.punctual.spark.eventlog.storage.Lines;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** A cursor over the JSON of one event. A field whose value is null counts as left out. */
final class Json implements Closeable {
  static final int DEEPEST = 100_000;
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(DEEPEST)
                  .maxStringLength(Lines.LONGEST)
                  .build())
          .build();

  /** In the year 33658. It keeps sums of times far from overflow. */
  private static final long LATEST_MILLIS = 1_000_000_000_000_000L;

  interface Reader<T> {
    T read(Json json) throws IOException;
  }

  private final JsonParser parser;
  private String field = "the line";

  /** Starts at the object on one of the {@link Lines}. */
  Json(String line) throws IOException {
    this(line.getBytes(ISO_8859_1));
  }

  private Json(byte[] utf8) throws IOException {
    parser = FACTORY.createParser(utf8);
    parser.nextToken();
    object();
  }

  /** Starts at the object in a text that is already decoded. */
  static Json ofText(String text) throws IOException {
    return new Json(text.getBytes(UTF_8));
  }

  /** Checks that an object starts here. Walk it with {@link #nextField}. */
  void object() throws IOException {
    expect(isObject(), "an object");
  }

  boolean isObject() {
    return parser.currentToken() == JsonToken.START_OBJECT;
  }

  /** Moves to the next field's value, or returns false at the object's end. */
  boolean nextField() throws IOException {
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      if (parser.nextToken() != JsonToken.VALUE_NULL) {
        field = name;
        return true;
      }
    }
    return false;
  }

  /** Moves to the value of a later field of this object, or returns false if there is none. */
  boolean seek(String name) throws IOException {
    for (; nextField(); skip()) {
      if (field.equals(name)) {
        return true;
      }
    }
    return false;
  }

  String field() {
    return field;
  }

  void skip() throws IOException {
    parser.skipChildren();
  }

  long number() throws IOException {
    expect(parser.currentToken().isNumeric(), "a number");
    return parser.getLongValue();
  }

  /** An id, an index or a count. */
  int integer() throws IOException {
    long value = number();
    expect(value == (int) value, "a smaller number");
    return (int) value;
  }

  /** 0 stands for a time that Spark did not know. */
  long time() throws IOException {
    long value = number();
    expect(value <= LATEST_MILLIS, "a time in milliseconds");
    return Math.max(0, value);
  }

  String text() throws IOException {
    expect(parser.currentToken().isScalarValue(), "a text");
    return parser.getText();
  }

  boolean flag() {
    return parser.currentToken() == JsonToken.VALUE_TRUE;
  }

  <T> List<T> list(Reader<T> item) throws IOException {
    expect(parser.currentToken() == JsonToken.START_ARRAY, "a list");
    List<T> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(item.read(this));
    }
    return items;
  }

  /** Reads one field of the object that starts here, and skips the others. */
  <T> T only(String name, Reader<T> reader, T fallback) throws IOException {
    T value = fallback;
    for (object(); nextField(); skip()) {
      if (field.equals(name)) {
        value = reader.read(this);
      }
    }
    return value;
  }

  /** Reads the wanted fields of the object that starts here, as far as they are plain values. */
  Map<String, String> texts(Predicate<String> wanted) throws IOException {
    Map<String, String> texts = new TreeMap<>();
    for (object(); nextField(); skip()) {
      if (wanted.test(field) && parser.currentToken().isScalarValue()) {
        texts.put(field, text());
      }
    }
    return texts;
  }

  /** Checks that the event has a field that it cannot do without. */
  void require(boolean present, String name) throws Mismatch {
    if (!present) {
      throw new Mismatch(parser, "it has no '" + name + "'");
    }
  }

  /** Checks that nothing follows the event, such as a second one that lost its line break. */
  void end() throws IOException {
    if (parser.nextToken() != null) {
      throw new Mismatch(parser, "more follows it on the same line");
    }
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }

  private void expect(boolean holds, String wanted) throws Mismatch {
    if (!holds) {
      throw new Mismatch(parser, "'" + field + "' should be " + wanted);
    }
  }

  /** A complaint in our own words. Jackson's may quote the line, and so a secret. */
  static final class Mismatch extends JsonParseException {
    Mismatch(JsonParser parser, String message) {
      super(parser, message);
    }
  }
}
