package dev.punctual.jobs.bench;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.punctual.format.WorkloadFile;
import dev.punctual.input.BadInputException;
import dev.punctual.jobs.bench.Experiment.Sitting;
import dev.punctual.jobs.bench.Experiment.Turn;
import dev.punctual.replay.Scenario;
import dev.punctual.report.Text;
import dev.punctual.spark.eventlog.LogScenario;
import dev.punctual.spark.eventlog.LogSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;

/**
 * The driver of {@code bin/punctual bench}. It plays the rounds that its folder does not have yet,
 * and then writes the results there.
 *
 * <p>Usage: {@code Bench FOLDER OWN-CLUSTER STOP-AFTER-SECONDS OPTIONS...}.
 */
public final class Bench implements AutoCloseable {
  private static final String CALIBRATION = "calibration.json";
  private static final ObjectMapper JSON = new ObjectMapper();

  private final RunFolder folder;
  private final boolean ownCluster;
  private final Instant stopAt;
  private final BenchOptions options;
  private final Suite suite;
  private @Nullable LocalCluster cluster;

  private Bench(List<String> arguments) {
    folder = new RunFolder(Path.of(arguments.get(0)));
    ownCluster = Boolean.parseBoolean(arguments.get(1));
    stopAt = Instant.now().plusSeconds(Long.parseLong(arguments.get(2)));
    options = BenchOptions.fromArguments(arguments.subList(3, arguments.size()));
    suite =
        switch (options.kind()) {
          case TPCH -> new TpchSuite(options.scale(), options.source());
          case SQL ->
              new SqlSuite(SqlFolder.read(Path.of(options.source())), options.allowWrites());
          case RECORDED -> new RecordedSuite(WorkloadFile.read(folder.file(RunFolder.RECORDING)));
        };
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    try (var bench = new Bench(List.of(args))) {
      bench.run();
    } catch (BadInputException e) {
      System.err.println(Text.printable("punctual: " + e.getMessage()));
      System.exit(2);
    }
  }

  private void run() throws IOException, InterruptedException {
    options.rivals().forEach(name -> new Rival(name).simulated()); // Finds a missing class early.
    boolean resumed = Files.exists(folder.file(CALIBRATION));
    while (Files.notExists(folder.file(CALIBRATION))) {
      calibrate();
    }
    Calibration calibration = read(CALIBRATION, Calibration.class);
    Scenario log =
        LogScenario.of(
            LogSource.find(folder.file(calibration.log()).toString()).get(0).read(),
            LogScenario.Arrivals.FIXED);
    var experiment =
        new Experiment(
            options, suite, calibration.alone(), Predictor.of(calibration, log, options));
    List<Sitting> sittings = experiment.sittings();
    List<Turn> turns = sittings.stream().flatMap(sitting -> sitting.turns().stream()).toList();
    List<Sitting> left = new ArrayList<>();
    for (Sitting sitting : sittings) {
      List<Turn> open =
          sitting.turns().stream()
              .filter(turn -> Files.notExists(folder.file(file(turn))))
              .toList();
      if (!open.isEmpty()) {
        left.add(new Sitting(sitting.host(), open));
      }
    }
    var progress = new Progress(experiment, turns.size(), left);
    for (Sitting sitting : left) {
      boolean first = resumed && sitting.equals(left.get(0));
      if (!first && Instant.now().isAfter(stopAt)) {
        progress.say("Stopped as asked. The same command goes on from here");
        return;
      }
      play(experiment, sitting, progress);
    }
    Map<Turn, Session.Result> results = new HashMap<>();
    for (Turn turn : turns) {
      results.put(turn, read(file(turn), Session.Result.class));
    }
    new BenchReport(experiment, calibration.sparkVersion(), results).write(folder);
  }

  /**
   * It runs on healthy executors, since the simulator slows the emulated ones by itself. It stops
   * short after making data: the generator's tables stay in the executors' heaps, and slow them.
   */
  private void calibrate() throws IOException, InterruptedException {
    System.err.println("Calibrating: starting and warming up Spark");
    Path log = Files.createTempDirectory(folder.path(), "calibration-");
    SparkConf conf =
        conf(Rival.TUNED)
            .set("spark.eventLog.enabled", "true")
            .set("spark.eventLog.dir", log.toUri().toString());
    Calibration calibration;
    try (var session = new Session(suite, Rival.TUNED, conf)) {
      if (session.prepare()) {
        return;
      }
      session.warmUp();
      calibration = Calibration.measure(session, suite, options, String.valueOf(log.getFileName()));
    }
    folder.write(CALIBRATION, JSON.writeValueAsString(calibration));
  }

  private void play(Experiment experiment, Sitting sitting, Progress progress)
      throws IOException, InterruptedException {
    progress.say("Starting and warming up Spark for " + sitting.turns().get(0).rival().name());
    SparkConf conf = conf(sitting.host());
    SlowExecutors.configure(conf, options);
    Instant began = Instant.now();
    try (var session = new Session(suite, sitting.host(), conf)) {
      session.warmUp();
      session.play(sitting.turns().get(0).rival(), experiment.rehearsal());
      progress.warmedUp(Duration.between(began, Instant.now()));
      for (Turn turn : sitting.turns()) {
        Session.Result result =
            session.play(turn.rival(), experiment.arrivals(turn.load(), turn.round()));
        folder.write(file(turn), JSON.writeValueAsString(result));
        progress.played(turn, result);
      }
    }
  }

  private SparkConf conf(Rival host) throws IOException, InterruptedException {
    SparkConf conf = Session.conf(host, folder);
    if (ownCluster) {
      cluster = cluster == null ? new LocalCluster(folder) : cluster;
      cluster.configure(conf);
    }
    return conf;
  }

  private String file(Turn turn) {
    int rival = options.rivals().indexOf(turn.rival().name()) + 1;
    return "round-%s-load-%s-rival-%s.json".formatted(turn.round(), turn.load(), rival);
  }

  private <T> T read(String name, Class<T> type) throws IOException {
    try {
      return JSON.readValue(folder.file(name).toFile(), type);
    } catch (JacksonException e) {
      throw new BadInputException(
          folder.file(name) + " is damaged; delete it to measure it again", e);
    }
  }

  @Override
  public void close() {
    if (cluster != null) {
      cluster.close();
    }
  }
}
