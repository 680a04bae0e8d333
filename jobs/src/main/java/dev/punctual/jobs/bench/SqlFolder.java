package dev.punctual.jobs.bench;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.punctual.input.BadInputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A user's SQL: a query with a deadline in each {@code .sql} file, batch work likewise under {@code
 * batch/}, and statements for the start of each application in {@code setup.sql}.
 */
public record SqlFolder(List<Statement> setup, List<Statement> urgent, List<Statement> batch) {
  /**
   * One statement, from its first word on.
   *
   * @param name its file, within the folder
   */
  public record Statement(String name, int line, String sql) {
    String place() {
      return name + ", line " + line;
    }
  }

  private static final long MOST_BYTES = 10 << 20;

  /** As in Spark's grammar: raw texts, texts, quoted names, comments, and all else. */
  private static final Pattern TOKEN =
      Pattern.compile(
          """
          [rR]'[^']*+' | [rR]"[^"]*+" | '(?:[^'\\\\]++|\\\\.)*+' | "(?:[^"\\\\]++|\\\\.)*+"
          | `[^`]*+` | (?<blank>--[^\\r\\n]*+|\\s++) | /\\* | \\w++ | .
          """,
          Pattern.COMMENTS | Pattern.DOTALL);

  private static final Pattern COMMENT_EDGE = Pattern.compile("/\\*|\\*/");

  public static SqlFolder read(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new BadInputException(folder + " is not a folder; give one that holds .sql files");
    }
    var all = new SqlFolder(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    try {
      for (Path entry : entries(folder)) {
        if (lowerName(entry).equals("setup.sql")) {
          all.setup.addAll(statements(folder, entry));
        } else if (isSql(entry)) {
          all.urgent.add(query(folder, entry));
        } else if (lowerName(entry).equals("batch") && Files.isDirectory(entry)) {
          for (Path file : entries(entry).stream().filter(SqlFolder::isSql).toList()) {
            all.batch.add(query(folder, file));
          }
        }
      }
    } catch (IOException e) {
      throw new BadInputException(folder + " cannot be read: " + e, e);
    }
    if (all.urgent.isEmpty()) {
      throw new BadInputException(
          folder + " has no query to give a deadline; put each in a .sql file of its own there");
    }
    return all;
  }

  private static List<Path> entries(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> !lowerName(file).startsWith(".")).sorted().toList();
    }
  }

  private static boolean isSql(Path file) {
    return lowerName(file).endsWith(".sql") && !Files.isDirectory(file);
  }

  private static String lowerName(Path file) {
    return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
  }

  private static Statement query(Path folder, Path file) throws IOException {
    List<Statement> statements = statements(folder, file);
    if (statements.size() != 1) {
      throw new BadInputException(
          "%s has %d statements; keep one in each file, and put views and settings in setup.sql"
              .formatted(file, statements.size()));
    }
    return statements.get(0);
  }

  private static List<Statement> statements(Path folder, Path file) throws IOException {
    String text = text(file) + "\n;";
    List<Statement> statements = new ArrayList<>();
    Matcher token = TOKEN.matcher(text);
    int start = -1;
    int line = 1;
    int counted = 0;
    for (int at = 0; at < text.length() && token.find(at); ) {
      at = token.group().equals("/*") ? commentEnd(file, text, token.end()) : token.end();
      if (token.group().length() == 1 && "'\"`".contains(token.group())) {
        throw new BadInputException(
            "%s has a text that never ends; close it with %s".formatted(file, token.group()));
      }
      if (token.group().equals(";") && start >= 0) {
        line += (int) text.substring(counted, start).chars().filter(c -> c == '\n').count();
        counted = start;
        String sql = text.substring(start, token.start()).strip();
        statements.add(new Statement(folder.relativize(file).toString(), line, sql));
        start = -1;
      } else if (start < 0 && token.group("blank") == null && !token.group().matches(";|/\\*")) {
        start = token.start();
      }
    }
    return statements;
  }

  /** Spark's comments nest. */
  private static int commentEnd(Path file, String text, int from) {
    Matcher edge = COMMENT_EDGE.matcher(text).region(from, text.length());
    for (int depth = 1; depth > 0; depth += edge.group().equals("/*") ? 1 : -1) {
      if (!edge.find()) {
        throw new BadInputException(file + " has a comment that never ends; close it with */");
      }
    }
    return edge.end();
  }

  private static String text(Path file) throws IOException {
    if (Files.size(file) > MOST_BYTES) {
      throw new BadInputException(file + " is over the limit of 10 MB for a file of SQL");
    }
    byte[] bytes = Files.readAllBytes(file);
    boolean wide = bytes.length > 1 && (bytes[0] & 0xFE) == 0xFE;
    try {
      String text = (wide ? UTF_16 : UTF_8).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n");
    } catch (CharacterCodingException e) {
      throw new BadInputException(file + " is not UTF-8 text; save it with that encoding", e);
    }
  }
}
