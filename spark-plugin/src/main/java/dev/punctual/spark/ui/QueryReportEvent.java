package dev.punctual.spark.ui;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Supplier;
import org.apache.spark.scheduler.SparkListenerEvent;

/**
 * A query's report in an event log, which names this class: it must never move. A History Server
 * that lacks it skips the line. One that has it gives up on the whole log if the line cannot be
 * read, so the report stays plain JSON here, whatever its version.
 */
@JsonIgnoreProperties(ignoreUnknown = true)
@JsonPropertyOrder({"version", "query"})
public final class QueryReportEvent implements SparkListenerEvent {
  private final int version;
  private final Supplier<JsonNode> query;

  /** The JSON is made only when it is written, on the event log's thread. */
  QueryReportEvent(int version, Supplier<JsonNode> query) {
    this.version = version;
    this.query = query;
  }

  @JsonCreator
  public static QueryReportEvent read(
      @JsonProperty("version") int version, @JsonProperty("query") JsonNode query) {
    return new QueryReportEvent(version, () -> query);
  }

  @JsonProperty("version")
  public int version() {
    return version;
  }

  @JsonProperty("query")
  public JsonNode query() {
    return query.get();
  }
}
