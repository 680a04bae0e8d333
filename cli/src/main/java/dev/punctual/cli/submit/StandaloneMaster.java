package dev.punctual.cli.submit;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Asks a standalone master what is free, through the {@code /json/} page of its web UI. */
final class StandaloneMaster {
  /** What a live worker has free. */
  record Worker(int cores, long mebibytes) {}

  @SuppressWarnings("ArrayRecordComponent")
  private record Answer(int status, byte[] body) {
    static Answer of(HttpResponse<InputStream> response) {
      try (InputStream body = response.body()) {
        return new Answer(response.statusCode(), body.readNBytes(MOST_BYTES + 1));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static final int PATIENCE_SECONDS = 10;
  private static final int OK = 200;
  private static final int MOST_BYTES = 32 << 20;

  private StandaloneMaster() {}

  /** Throws with a reason that is fit to show, if the master cannot take applications. */
  static List<Worker> workers(URI ui) throws IOException {
    URI page = URI.create(ui.toString().replaceFirst("/*$", "/json/"));
    List<Worker> workers = new ArrayList<>();
    String status = "";
    try (JsonParser json = new JsonFactory().createParser(fetch(page))) {
      json.nextToken();
      for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
        JsonToken value = json.nextToken();
        status = field.equals("status") ? json.getText() : status;
        if (field.equals("workers") && value == JsonToken.START_ARRAY) {
          while (json.nextToken() == JsonToken.START_OBJECT) {
            addIfAlive(workers, json);
          }
        }
        json.skipChildren();
      }
    } catch (JsonProcessingException | NumberFormatException e) {
      status = "";
    }
    if (!status.equals("ALIVE")) {
      throw new IOException(
          status.isEmpty()
              ? page + " is not a standalone master's page"
              : "its master is " + status);
    }
    return workers;
  }

  private static void addIfAlive(List<Worker> workers, JsonParser json) throws IOException {
    Map<String, String> fields = new HashMap<>();
    for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
      json.nextToken();
      fields.put(field, json.getText());
      json.skipChildren();
    }
    if ("ALIVE".equals(fields.get("state"))) {
      workers.add(
          new Worker(
              Integer.parseInt(fields.getOrDefault("coresfree", "")),
              Long.parseLong(fields.getOrDefault("memoryfree", ""))));
    }
  }

  private static byte[] fetch(URI page) throws IOException {
    Future<Answer> pending =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .build()
            .sendAsync(
                HttpRequest.newBuilder(page).build(), HttpResponse.BodyHandlers.ofInputStream())
            .thenApplyAsync(Answer::of);
    try {
      Answer answer = pending.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
      if (answer.status != OK) {
        throw new IOException(page + " answers with status " + answer.status);
      }
      if (answer.body.length > MOST_BYTES) {
        throw new IOException(page + " is over the limit of " + (MOST_BYTES >> 20) + " MiB");
      }
      return answer.body;
    } catch (ExecutionException e) {
      throw new IOException(page + " cannot be reached (" + e.getCause() + ")", e);
    } catch (TimeoutException e) {
      throw new IOException(page + " does not answer within " + PATIENCE_SECONDS + "s", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("the question to " + page + " was interrupted", e);
    } finally {
      pending.cancel(true);
    }
  }
}
