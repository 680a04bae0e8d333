package dev.punctual.system.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** Requests to the tests' own servers. */
public final class Web {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .followRedirects(HttpClient.Redirect.NORMAL)
          .build();

  private Web() {}

  /** Headers are names and values in turn. */
  public static HttpResponse<String> get(String address, String... headers) {
    var request = HttpRequest.newBuilder(URI.create(address));
    try {
      return CLIENT.send(
          (headers.length > 0 ? request.headers(headers) : request).build(),
          HttpResponse.BodyHandlers.ofString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
