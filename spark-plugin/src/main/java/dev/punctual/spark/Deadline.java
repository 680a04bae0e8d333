package dev.punctual.spark;

import dev.punctual.spark.backend.Installation;
import dev.punctual.spark.config.DeadlineSpec;
import dev.punctual.spark.config.ScopeTag;
import dev.punctual.spark.live.OutcomeLog;
import java.util.List;
import java.util.Optional;
import org.apache.spark.SparkContext;

/**
 * A deadline for the queries that a block of code runs, on its own thread and on threads that it
 * starts. It ends with the block, even after an exception; only a stream started inside keeps it.
 * Blocks may be nested, and the earliest deadline holds. Thread-safe and reusable.
 */
public final class Deadline {
  /** Code that gives a value. */
  @FunctionalInterface
  public interface Block<T, X extends Exception> {
    T call() throws X;
  }

  /** Code that gives none. */
  @FunctionalInterface
  public interface VoidBlock<X extends Exception> {
    void run() throws X;
  }

  /** The deadline in force on one thread, until that thread closes it. */
  public interface Scope extends AutoCloseable {
    @Override
    void close();
  }

  private final SparkContext context;
  private final Optional<Installation> installation;
  private final DeadlineSpec spec;
  private final OutcomeLog log = new OutcomeLog();

  Deadline(SparkContext context, Optional<Installation> installation, DeadlineSpec spec) {
    this.context = context;
    this.installation = installation;
    this.spec = spec;
  }

  /** Runs a block under this deadline and returns its value. A miss does not stop it. */
  public <T, X extends Exception> T call(Block<T, X> block) throws X {
    Scope scope = open();
    try (scope) {
      return block.call();
    }
  }

  /** Puts this deadline in force, for try-with-resources and for languages that give no block. */
  public Scope open() {
    if (installation.isEmpty()) {
      return () -> {};
    }
    ScopeTag tag = installation.get().openScope(spec, log);
    context.addJobTag(tag.toString());
    return () -> {
      context.removeJobTag(tag.toString());
      installation.get().closeScope(tag);
    };
  }

  /** Runs a block under this deadline. */
  public <X extends Exception> void run(VoidBlock<X> block) throws X {
    call(
        () -> {
          block.run();
          return true;
        });
  }

  /**
   * Returns how the queries under this deadline ended, in that order: the same as is logged, for
   * the last thousand. It waits briefly for Spark's events to catch up. It is empty if the plugin
   * stepped aside at start-up.
   */
  public List<Outcome> outcomes() {
    try {
      if (installation.isPresent()) {
        installation.get().awaitOutcomes(log);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return log.outcomes();
  }

  @Override
  public String toString() {
    return spec.toString();
  }
}
