package dev.punctual.spark.eventlog;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.punctual.input.BadInputException;
import dev.punctual.spark.eventlog.storage.Lines;
import dev.punctual.spark.eventlog.storage.LogFile;
import java.io.IOException;

/** One of the {@link Lines}, with its place. */
record Line(LogFile file, long number, String text) {
  static final String USUAL_START = "{\"Event\":\"";

  /** Whether it is an event, or was cut from the start of one as Spark writes it. */
  boolean isEvent() {
    if (text.startsWith(USUAL_START) || (text.length() > 2 && USUAL_START.startsWith(text))) {
      return true;
    }
    try {
      return text.contains("\"Event\"") && !parsedKind().isEmpty();
    } catch (IOException e) {
      return false;
    }
  }

  /** The kind of event, without its package. Of the rest, only the last character is checked. */
  String kind() throws IOException {
    int end = text.startsWith(USUAL_START) ? text.indexOf('"', USUAL_START.length()) : -1;
    String kind =
        end > 0 && text.endsWith("}") ? text.substring(USUAL_START.length(), end) : parsedKind();
    return kind.substring(kind.lastIndexOf('.') + 1);
  }

  /** Checks all of it. */
  String parsedKind() throws IOException {
    try (var json = new Json(text)) {
      String kind = json.only("Event", Json::text, "");
      json.require(!kind.isEmpty(), "Event");
      json.end();
      return kind;
    }
  }

  BadInputException damage(IOException cause) {
    String reason =
        cause instanceof Json.Mismatch mismatch
            ? "the event is damaged: " + mismatch.getOriginalMessage()
            : cause instanceof StreamConstraintsException
                ? "the event nests deeper than the limit of %d, or has an overlong name or number"
                    .formatted(Json.DEEPEST)
                : "the event is damaged: its JSON is broken or stops short";
    return new BadInputException(
        "%s, line %d: %s. Copy the log again, or delete that line".formatted(file, number, reason));
  }
}
