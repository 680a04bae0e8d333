package dev.punctual.benchmarks.speed;

import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Prints the table of docs/speed.md. Run it from the root of a checkout.
 *
 * <p>Usage: {@code Speed [SEED] [PART...]}. By default it draws a seed, and runs every part.
 */
public final class Speed {
  private static final double ENOUGH_SECONDS = 0.7;
  private static final int MOST_RUNS = 10_000;
  private static final String EQUAL = " --cluster conf/clusters/equal.json";

  private final List<Inputs> scales = new ArrayList<>();
  private final Map<String, Double> baselines = new HashMap<>();

  private Speed(long seed, Path folder) throws IOException {
    for (Scale scale : Scale.values()) {
      scales.add(new Inputs(scale, seed, folder.resolve(scale.name())));
    }
  }

  private static Map<String, List<Row>> parts() {
    Map<String, List<Row>> parts = new LinkedHashMap<>();
    parts.put(
        "graphs",
        commands(
            "plan @graph.json -a heft",
            "plan @graph.json --json",
            "plan @graph.dot -a heft --csv",
            "plan @graph.csv -a heft --summary",
            "plan @graph.dax -p 16 -a heft --summary",
            "plan @power.json -a heft --pass elastic --summary --html >page.html",
            "tradeoff @power.json --time-limit 50ms",
            "compare @graph.json -a heft,peft,cpop",
            "generate layered --tasks TASKS"));
    parts.put(
        "jobs",
        commands(
            "replay @workload.json" + EQUAL,
            "replay @trace.csv --query-deadline 3x" + EQUAL,
            "generate --from @workload.json --jobs JOBS" + EQUAL,
            "broker @queries.json --clusters conf/clusters/several.json",
            "train @queries.json --adapt mgs --jobs 10 --batch 1 --episodes EPISODES --out >new.model"
                + EQUAL));
    parts.put(
        "logs",
        commands(
            "replay @app.log --query-deadline 3x",
            "replay @app.log --baseline @app.log --html >page.html",
            "size @app.log --deadline 1h",
            "history @app.log --dir >history"));
    parts.put("api", ApiRow.all());
    return parts;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    List<String> names = new ArrayList<>(List.of(args));
    long seed =
        args.length > 0 && args[0].matches("\\d{1,18}")
            ? Long.parseLong(names.remove(0))
            : new Random().nextInt(1_000_000);
    Map<String, List<Row>> parts = parts();
    if (!parts.keySet().containsAll(names) || Files.notExists(Path.of("bin/punctual"))) {
      System.err.println("Usage, from the root of a checkout: Speed [SEED] " + parts.keySet());
      System.exit(2);
    }
    Path folder = Files.createTempDirectory("punctual-speed");
    try {
      var speed = new Speed(seed, folder);
      System.out.printf(
          "Seed %d, Java %s, %d cores. Milliseconds, with the baseline in brackets.%n%n",
          seed, Runtime.version().feature(), Runtime.getRuntime().availableProcessors());
      System.out.println("| What | Small | Usual | Ten times | Growth |\n|---|--:|--:|--:|--:|");
      for (String name : names.isEmpty() ? parts.keySet() : names) {
        for (Row row : parts.getOrDefault(name, List.of())) {
          System.out.println(speed.measure(row));
        }
      }
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
      }
    }
  }

  private static List<Row> commands(String... lines) {
    return Stream.of(lines).<Row>map(CommandRow::new).toList();
  }

  private String measure(Row row) throws IOException, InterruptedException {
    row.work(scales.get(0)).run(); // bin/punctual builds what is missing on first use.
    var line = new StringBuilder("| " + row.title());
    double before = 0;
    double seconds = 0;
    for (Inputs inputs : scales) {
      String key = inputs.scale + row.baselineKey();
      if (!baselines.containsKey(key)) {
        baselines.put(key, median(row.baseline(inputs)));
      }
      before = seconds;
      seconds = median(row.work(inputs));
      line.append(
          " | %s (%s)".formatted(millis(seconds), millis(baselines.getOrDefault(key, 0.0))));
    }
    return line + String.format(Locale.ROOT, " | %.1f |", seconds / before);
  }

  /** Repeats short work, and takes long work once. */
  private static double median(Row.Work work) throws IOException, InterruptedException {
    List<Double> runs = new ArrayList<>();
    for (double total = 0;
        total < ENOUGH_SECONDS && runs.size() < MOST_RUNS;
        total += runs.get(runs.size() - 1)) {
      long began = System.nanoTime();
      work.run();
      runs.add((System.nanoTime() - began) / 1e9);
    }
    runs.sort(null);
    return runs.get((runs.size() - 1) / 2);
  }

  private static String millis(double seconds) {
    return BigDecimal.valueOf(1000 * seconds).round(new MathContext(2)).toPlainString();
  }
}
