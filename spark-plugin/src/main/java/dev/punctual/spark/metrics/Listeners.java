package dev.punctual.spark.metrics;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.codahale.metrics.Counter;
import dev.punctual.input.BadInputException;
import dev.punctual.spark.DeadlineListener;
import dev.punctual.spark.config.Setting;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls users' listeners, each through a bounded queue and a thread of its own. Thread-safe. */
public final class Listeners {
  private static final Logger LOG = LoggerFactory.getLogger(Listeners.class);

  static final int MOST_BEHIND = 10_000;
  private static final int IDLE_SECONDS = 10;

  private final List<Line> lines = new CopyOnWriteArrayList<>();
  private final Counter lostCalls;

  /** {@code lostCalls} counts those that threw or were dropped. */
  public Listeners(Counter lostCalls) {
    this.lostCalls = lostCalls;
  }

  /** Makes a listener of a class, or throws {@link BadInputException}. */
  public static DeadlineListener instantiate(String className) {
    try {
      return Class.forName(className, true, Thread.currentThread().getContextClassLoader())
          .asSubclass(DeadlineListener.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException | ClassCastException | LinkageError e) {
      throw new BadInputException(
          ("%s: cannot make a '%s' (%s). It must be on the class path, implement %s and have a"
                  + " public constructor with no arguments")
              .formatted(
                  Setting.LISTENERS,
                  className,
                  e.getCause() == null ? e : e.getCause(),
                  DeadlineListener.class.getName()),
          e);
    }
  }

  /** Adds a listener, unless it is there already. */
  public synchronized void add(DeadlineListener listener) {
    if (lines.stream().noneMatch(line -> line.listener.equals(listener))) {
      lines.add(new Line(listener));
    }
  }

  /** The listener still gets the calls that were on their way. */
  public synchronized void remove(DeadlineListener listener) {
    lines.removeIf(line -> line.listener.equals(listener));
  }

  /** Never waits. */
  public void tell(Consumer<DeadlineListener> call) {
    lines.forEach(line -> line.calls.execute(() -> line.deliver(call)));
  }

  /** Lets all listeners together catch up for a while, and then interrupts them. */
  public void stop(Duration patience) {
    long until = System.nanoTime() + patience.toNanos();
    List<Line> last = List.copyOf(lines);
    lines.clear();
    last.forEach(line -> line.calls.shutdown());
    try {
      for (Line line : last) {
        if (!line.calls.awaitTermination(until - System.nanoTime(), NANOSECONDS)) {
          LOG.warn("{} had not caught up when Spark stopped", line.name());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    last.forEach(line -> line.calls.shutdownNow());
  }

  private final class Line {
    final DeadlineListener listener;
    final ThreadPoolExecutor calls;
    private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private final AtomicBoolean warned = new AtomicBoolean();

    Line(DeadlineListener listener) {
      this.listener = listener;
      calls =
          new ThreadPoolExecutor(
              1,
              1,
              IDLE_SECONDS,
              SECONDS,
              new LinkedBlockingQueue<>(MOST_BEHIND),
              this::thread,
              (call, pool) -> lose("is too far behind, and loses calls", null));
      calls.allowCoreThreadTimeOut(true);
    }

    String name() {
      return "The listener " + listener.getClass().getName();
    }

    void deliver(Consumer<DeadlineListener> call) {
      try {
        call.accept(listener);
      } catch (Throwable e) {
        lose("has thrown, and will still be called", e);
      }
    }

    private void lose(String what, @Nullable Throwable cause) {
      lostCalls.inc();
      if (warned.compareAndSet(false, true)) {
        LOG.warn("{} {}. This is logged once.", name(), what, cause);
      }
    }

    /** It inherits nothing, or Spark would take it for its own listener thread, which starts it. */
    private Thread thread(Runnable work) {
      var thread = new Thread(null, work, "punctual-listener", 0, false);
      thread.setDaemon(true);
      thread.setContextClassLoader(loader);
      return thread;
    }
  }
}
