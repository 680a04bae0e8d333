package dev.punctual.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.punctual.input.BadInputException;
import dev.punctual.input.Spelling;
import dev.punctual.model.TaskGraph;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over a JSON file that people write, whose every complaint names its line and column. It
 * streams, and allows comments, trailing commas and field names in any letter case.
 *
 * <pre>{@code
 * for (json.object(); json.nextField(); ) {
 *   switch (json.field()) {
 *     case "speed" -> speed = json.amount();
 *     default -> json.unknown("speed");
 *   }
 * }
 * }</pre>
 */
public final class JsonInput {
  /** The version of Punctual's own JSON formats. */
  public static final int VERSION = 1;

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS) // To refuse them in our own words.
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Limits.NESTING)
                  .maxStringLength(Limits.TEXT)
                  .build())
          .build();

  /** Reads the value that the cursor is on. */
  public interface Reader<T> {
    T read(JsonInput json) throws IOException;
  }

  private final Source source;
  private final JsonParser parser;
  private String field = "the file";
  private double[] row = new double[16];

  private JsonInput(Source source, JsonParser parser) {
    this.source = source;
    this.parser = parser;
  }

  /** Reads the one value in a plain or gzipped file. */
  public static <T> T read(Path file, Reader<T> reader) {
    return Source.read(file, source -> read(source, reader));
  }

  static <T> T read(Source source, Reader<T> reader) throws IOException {
    try (JsonParser parser = FACTORY.createParser(source.bytes())) {
      JsonInput json = new JsonInput(source, parser);
      try {
        if (parser.nextToken() == null) {
          throw source.error("the file is empty");
        }
        T value = reader.read(json);
        if (parser.nextToken() != null) {
          throw json.error("more follows the end of the JSON; keep one value in a file");
        }
        return value;
      } catch (JsonProcessingException e) {
        throw json.place(parser.currentLocation()).error("this is not valid JSON: %s", explain(e));
      }
    }
  }

  /** Leaves out the parts of Jackson's message that speak to programmers. */
  private static String explain(JsonProcessingException e) {
    String message = e.getOriginalMessage();
    return e instanceof JsonEOFException || message.startsWith("Unexpected end-of-input")
        ? "the file ends too soon; look for a missing bracket or quote"
        : message.replaceAll(", from `[^`]*`| \\(for \\w+ starting at .*|: enable `.*", "");
  }

  /** Checks that an object starts here. Walk it with {@link #nextField}. */
  public void object() throws IOException {
    expect(parser.currentToken() == JsonToken.START_OBJECT, "an object in { }");
  }

  /** Moves to the next field's value, or returns false at the object's end. Null means left out. */
  public boolean nextField() throws IOException {
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      if (parser.nextToken() != JsonToken.VALUE_NULL) {
        field = name;
        return true;
      }
    }
    return false;
  }

  /** Returns the current field's name in lower case. */
  public String field() {
    return field.toLowerCase(Locale.ROOT);
  }

  /** Checks that a list starts here. Walk it with {@link #nextItem}. */
  public void list() throws IOException {
    expect(isList(), "a list in [ ]");
  }

  public <T> List<T> list(Reader<T> item) throws IOException {
    List<T> items = new ArrayList<>();
    for (list(); nextItem(); ) {
      if (items.size() == Limits.ITEMS) {
        throw error("the list has more than the limit of %d items", Limits.ITEMS);
      }
      items.add(item.read(this));
    }
    return items;
  }

  /** Moves to the next item, or returns false at the list's end. */
  public boolean nextItem() throws IOException {
    return parser.nextToken() != JsonToken.END_ARRAY;
  }

  /** Returns a text or a number as it is written. */
  public String text() throws IOException {
    JsonToken token = parser.currentToken();
    expect(token == JsonToken.VALUE_STRING || token.isNumeric(), "a text in quotes");
    return parser.getText();
  }

  public boolean flag() throws IOException {
    expect(parser.currentToken().isBoolean(), "true or false");
    return parser.getBooleanValue();
  }

  /** Returns a finite number of 0 or more, which may stand in quotes. */
  public double amount() throws IOException {
    if (parser.currentToken() == JsonToken.VALUE_STRING) {
      return place().amount(Place.quote(field), parser.getText());
    }
    expect(parser.currentToken().isNumeric(), "a number");
    double value = parser.getDoubleValue();
    return Place.isAmount(value) ? value + 0.0 : place().amount(Place.quote(field), value);
  }

  /** Returns a number that any amount can be divided by. */
  public double positive() throws IOException {
    double value = amount();
    expect(value > 0, "a number above 0");
    expect(value >= 1 / Limits.AMOUNT, "a number of at least 1e-18");
    return value;
  }

  public int wholeNumber(int least, int most) throws IOException {
    double value = amount();
    if (value < least || value > most || value != Math.rint(value)) {
      throw mismatch("a whole number from " + least + " to " + most);
    }
    return (int) value;
  }

  /** Returns one amount for each processor, where null means {@link TaskGraph#CANNOT_RUN}. */
  double[] row() throws IOException {
    int size = 0;
    for (list(); nextItem(); size++) {
      checkProcessors(size + 1L);
      if (size == row.length) {
        row = Arrays.copyOf(row, 2 * size);
      }
      row[size] = parser.currentToken() == JsonToken.VALUE_NULL ? TaskGraph.CANNOT_RUN : amount();
    }
    return Arrays.copyOf(row, size);
  }

  void checkProcessors(long count) {
    if (count > Limits.PROCESSORS) {
      throw error("there are more than the limit of %d processors", Limits.PROCESSORS);
    }
  }

  /** Reads a {@code version} field, and refuses one that is newer than this code. */
  public void version() throws IOException {
    if (amount() != VERSION) {
      throw error("this is version %s of the format; this Punctual reads %d", text(), VERSION);
    }
  }

  public void skip() throws IOException {
    parser.skipChildren();
  }

  /**
   * Skips a field that is a note: a text, a flag, an object, or anything whose name starts with an
   * underscore. An unknown number or list is likelier a misspelt field, and is refused.
   */
  public void unknown(String... known) throws IOException {
    BadInputException complaint = skipOrComplain(known);
    if (complaint != null) {
      throw complaint;
    }
  }

  @Nullable BadInputException skipOrComplain(String... known) throws IOException {
    BadInputException complaint = null;
    boolean data = isList() || parser.currentToken().isNumeric() || isQuotedNumber();
    if (data && !field.startsWith("_")) {
      complaint =
          error(
              "there is no field %s. Did you mean '%s'? The fields are: %s; start a note with _",
              Place.quote(field),
              Spelling.nearest(field, List.of(known)),
              String.join(", ", known));
    }
    skip();
    return complaint;
  }

  /** Returns a complaint about the current value, to be thrown. */
  public BadInputException error(String message, Object... values) {
    return place().error(message, values);
  }

  /** Returns the value of a field that the object just read must have had. */
  public <T> T required(@Nullable T value, String owner, String name) {
    if (value == null) {
      throw error("the %s that ends here has no '%s'; add it", owner, name);
    }
    return value;
  }

  /** Runs a constructor that checks its arguments, and adds this place to its complaint. */
  public <T> T checked(Supplier<T> constructor) {
    return place().checked(constructor);
  }

  boolean isList() {
    return parser.currentToken() == JsonToken.START_ARRAY;
  }

  boolean isObject() {
    return parser.currentToken() == JsonToken.START_OBJECT;
  }

  Place place() {
    return place(parser.currentTokenLocation());
  }

  private Place place(JsonLocation location) {
    return source.at(location.getLineNr(), location.getColumnNr());
  }

  private boolean isQuotedNumber() throws IOException {
    return parser.currentToken() == JsonToken.VALUE_STRING
        && !field().equals("name")
        && !field().equals("label")
        && Place.isNumber(parser.getText());
  }

  private void expect(boolean holds, String wanted) throws IOException {
    if (!holds) {
      throw mismatch(wanted);
    }
  }

  private BadInputException mismatch(String wanted) throws IOException {
    return error("found %s where %s is needed", Place.quote(parser.getText()), wanted);
  }
}
