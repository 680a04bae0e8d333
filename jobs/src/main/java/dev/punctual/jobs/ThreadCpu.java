package dev.punctual.jobs;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** A stopwatch for the CPU time of the threads whose names contain a pattern. */
public final class ThreadCpu {
  private final Pattern names;
  private final Map<Long, Long> nanosAtStart;

  public ThreadCpu(String names) {
    this.names = Pattern.compile(names);
    nanosAtStart = nanosByThread();
  }

  /** Since its creation. A thread that has ended no longer counts. */
  public double seconds() {
    return nanosByThread().entrySet().stream()
            .mapToLong(thread -> thread.getValue() - nanosAtStart.getOrDefault(thread.getKey(), 0L))
            .sum()
        / 1e9;
  }

  private Map<Long, Long> nanosByThread() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    Map<Long, Long> nanos = new HashMap<>();
    for (ThreadInfo thread : threads.getThreadInfo(threads.getAllThreadIds())) {
      if (thread != null && names.matcher(thread.getThreadName()).find()) {
        nanos.put(
            thread.getThreadId(), Math.max(0, threads.getThreadCpuTime(thread.getThreadId())));
      }
    }
    return nanos;
  }
}
