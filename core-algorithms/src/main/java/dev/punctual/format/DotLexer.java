package dev.punctual.format;

import dev.punctual.input.BadInputException;
import java.io.IOException;
import java.io.Reader;

/** Splits DOT into ids and symbols, with one token of lookahead. */
final class DotLexer {
  private enum Kind {
    WORD,
    QUOTED,
    SYMBOL,
    END
  }

  private final Source source;
  private final Reader in;
  private final char[] buffer = new char[8192];
  private final StringBuilder letters = new StringBuilder();
  private int position;
  private int filled;
  private int current = ' ';
  private int following = ' ';
  private int line = 1;
  private int tokenLine = 1;
  private Kind kind = Kind.END;
  private String token = "";

  DotLexer(Source source) throws IOException {
    this.source = source;
    in = source.text();
    advance();
  }

  Place place() {
    return source.at(tokenLine, 0);
  }

  boolean atEnd() {
    return kind == Kind.END;
  }

  /** Tells whether this symbol or keyword comes next. */
  boolean sees(String wanted) {
    return kind != Kind.QUOTED && token.equalsIgnoreCase(wanted);
  }

  boolean accept(String wanted) throws IOException {
    boolean found = sees(wanted);
    if (found) {
      advance();
    }
    return found;
  }

  void expect(String wanted) throws IOException {
    if (!accept(wanted)) {
      throw unexpected("'" + wanted + "'");
    }
  }

  String id() throws IOException {
    if (kind == Kind.SYMBOL || atEnd()) {
      throw unexpected("a name or a number");
    }
    StringBuilder id = new StringBuilder(token);
    advance();
    while (accept("+")) {
      if (kind != Kind.QUOTED) {
        throw unexpected("a text in quotes");
      }
      checkLength(id.append(token).length());
      advance();
    }
    return id.toString();
  }

  BadInputException unexpected(String wanted) {
    String found = atEnd() ? "the end of the file" : Place.quote(token);
    return place().error("found %s where %s is needed", found, wanted);
  }

  private void advance() throws IOException {
    skipBlanksAndComments();
    tokenLine = line;
    letters.setLength(0);
    kind = Kind.QUOTED;
    if (current < 0) {
      kind = Kind.END;
    } else if (current == '"') {
      quoted();
    } else if (current == '<') {
      html();
    } else if (isLetter(current) || (current == '-' && isLetter(following))) {
      kind = Kind.WORD;
      do {
        keep();
      } while (isLetter(current) || isExponentSign());
    } else {
      kind = Kind.SYMBOL;
      if (current == '-' && (following == '>' || following == '-')) {
        keep();
      }
      keep();
    }
    token = letters.toString();
  }

  private static boolean isLetter(int c) {
    return c >= 128 || c == '_' || c == '.' || Character.isLetterOrDigit(c);
  }

  /** DOT has no exponents, but programs that print weights write them all the same. */
  private boolean isExponentSign() {
    return (current == '-' || current == '+')
        && Character.isDigit(following)
        && Place.isNumber(letters + "+0");
  }

  private void quoted() throws IOException {
    for (step(); current != '"'; ) {
      if (current == '\\' && (following == '\n' || following == '\r')) {
        step();
        step(current == '\r' && following == '\n' ? 2 : 1);
        continue;
      }
      if (current == '\\' && following == '"') {
        step();
      } else if (current == '\\' && following == '\\') {
        keep();
      }
      keep();
    }
    step();
  }

  private void html() throws IOException {
    step();
    for (int depth = 1; current != '>' || depth > 1; keep()) {
      if (current == '<' || current == '>') {
        depth += current == '<' ? 1 : -1;
      }
    }
    step();
  }

  private void skipBlanksAndComments() throws IOException {
    while (true) {
      if (current == '#' || (current == '/' && following == '/')) {
        while (current >= 0 && current != '\n' && current != '\r') {
          step();
        }
      } else if (current == '/' && following == '*') {
        step(2);
        while (current >= 0 && (current != '*' || following != '/')) {
          step();
        }
        step(2);
      } else if (Character.isWhitespace(current) || Character.isSpaceChar(current)) {
        step();
      } else {
        return;
      }
    }
  }

  private void keep() throws IOException {
    if (current < 0) {
      throw place().error("the text that starts here never ends; add its closing quote");
    }
    checkLength(letters.append((char) current).length());
    step();
  }

  private void checkLength(int length) {
    if (length > Limits.TEXT) {
      throw place().error("a value is longer than the limit of %d characters", Limits.TEXT);
    }
  }

  private void step(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      step();
    }
  }

  private void step() throws IOException {
    if (current == '\n' || (current == '\r' && following != '\n')) {
      line++;
    }
    if (position == filled) {
      position = 0;
      filled = Math.max(0, in.read(buffer));
    }
    current = following;
    following = position < filled ? buffer[position++] : -1;
  }
}
