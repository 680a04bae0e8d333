package dev.punctual.jobs.safety;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.Property;

/** Collects what Punctual logs while it is open. */
final class Warnings extends AbstractAppender implements AutoCloseable {
  private final Logger root = (Logger) LogManager.getRootLogger();
  private final List<String> lines = new CopyOnWriteArrayList<>();

  Warnings() {
    super("safety", null, null, true, Property.EMPTY_ARRAY);
    start();
    root.addAppender(this);
  }

  long containing(String text) {
    return lines.stream().filter(line -> line.contains(text)).count();
  }

  @Override
  public void append(LogEvent event) {
    if (event.getLoggerName().startsWith("dev.punctual.")) {
      lines.add(event.getMessage().getFormattedMessage());
    }
  }

  @Override
  public void close() {
    root.removeAppender(this);
  }
}
