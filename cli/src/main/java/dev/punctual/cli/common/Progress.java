package dev.punctual.cli.common;

import java.util.function.Function;
import me.tongfei.progressbar.ProgressBar;

/** A progress bar, shown only at a terminal. */
public final class Progress {
  private Progress() {}

  @SuppressWarnings("SystemConsoleNull") // At worst the bar shows in a redirected standard error.
  public static boolean isShown() {
    return System.console() != null;
  }

  /** Runs work that calls its argument after each of so many steps. */
  public static <T> T of(String title, long steps, Function<Runnable, T> work) {
    if (!isShown()) {
      return work.apply(() -> {});
    }
    try (ProgressBar progress = new ProgressBar(title, steps)) {
      return work.apply(progress::step);
    }
  }
}
