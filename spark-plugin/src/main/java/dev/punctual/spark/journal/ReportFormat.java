package dev.punctual.spark.journal;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;

/**
 * Reports and totals as JSON. Fields may be added within a version, so unknown ones are skipped.
 */
public final class ReportFormat {
  public static final int VERSION = 1;

  private static final ObjectMapper JSON =
      new ObjectMapper()
          .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  private ReportFormat() {}

  public static JsonNode write(Record value) {
    return JSON.valueToTree(value);
  }

  public static <T extends Record> T read(String json, Class<T> type)
      throws JsonProcessingException {
    return JSON.readValue(json, type);
  }
}
