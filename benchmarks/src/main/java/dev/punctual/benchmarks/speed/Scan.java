package dev.punctual.benchmarks.speed;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StreamTokenizer;
import java.nio.file.Files;
import java.nio.file.Path;

/** The baseline: it splits files into tokens, and does nothing with them. */
public final class Scan {
  private Scan() {}

  public static void main(String[] files) throws IOException {
    long tokens = 0;
    for (String file : files) {
      tokens += tokens(Path.of(file));
    }
    System.out.println(tokens);
  }

  /** By Jackson if the file is JSON, and otherwise by the JDK. */
  static long tokens(Path file) throws IOException {
    long count = 0;
    if (file.toString().endsWith(".json") || file.toString().endsWith(".log")) {
      try (JsonParser json = new JsonFactory().createParser(file.toFile())) {
        while (json.nextToken() != null) {
          count++;
        }
      }
    } else {
      try (BufferedReader text = Files.newBufferedReader(file)) {
        var words = new StreamTokenizer(text);
        words.ordinaryChar('/');
        while (words.nextToken() != StreamTokenizer.TT_EOF) {
          count++;
        }
      }
    }
    return count;
  }
}
