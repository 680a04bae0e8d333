package dev.punctual.jobs.bench;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileUtil;
import org.apache.spark.SparkConf;

/** A standalone master and worker as processes of their own, which listen on loopback only. */
public final class LocalCluster implements AutoCloseable {
  /**
   * A benchmark of minutes cannot wait for the optimising compiler to settle in each process. The
   * quick one starts early, so that it is done before the first round.
   */
  public static final String JVM_OPTIONS =
      "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC"
          + " -XX:CompileThresholdScaling=0.1 -XX:MetaspaceSize=256m -XX:-UsePerfData";

  private static final String HOST = "127.0.0.1";
  private static final String CORES = "spark.cores.max";
  private static final String DEFAULT_CORES = "2";

  private final RunFolder folder;
  private final Path scratch;
  private final int port;
  private final List<Process> daemons = new ArrayList<>();

  LocalCluster(RunFolder folder) throws IOException, InterruptedException {
    this.folder = folder;
    scratch = folder.file("cluster");
    FileUtil.fullyDelete(scratch.toFile());
    Files.createDirectories(scratch);
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Process master = start("master.Master", "--port", Integer.toString(port));
    while (!isListening()) {
      if (!master.isAlive()) {
        throw new IOException("Spark's master did not start; see " + folder.file("cluster.log"));
      }
      Thread.sleep(100);
    }
    // The application's own settings decide how much of this it takes.
    start(
        "worker.Worker",
        "--cores",
        "1024",
        "--memory",
        "1t",
        "--work-dir",
        scratch + "/work",
        url());
  }

  /**
   * Runs the class {@code args[1]}, and ends with the process {@code args[0]}, even a killed one.
   */
  public static void main(String[] args) throws ReflectiveOperationException {
    var unused =
        ProcessHandle.of(Long.parseLong(args[0]))
            .orElseThrow()
            .onExit()
            .thenRun(() -> System.exit(0));
    String[] rest = List.of(args).subList(2, args.length).toArray(String[]::new);
    Class.forName(args[1]).getMethod("main", String[].class).invoke(null, (Object) rest);
  }

  /** Points an application here, with settings that suit small data unless the user gave others. */
  void configure(SparkConf conf) {
    conf.setMaster(url())
        .setIfMissing(CORES, DEFAULT_CORES)
        .setIfMissing("spark.executor.cores", "1")
        .setIfMissing(
            "spark.executor.defaultJavaOptions",
            JVM_OPTIONS + " -XX:InitialRAMPercentage=100 -Djava.io.tmpdir=. " + logging())
        .setIfMissing("spark.driver.host", HOST)
        .setIfMissing("spark.ui.enabled", "false")
        .setIfMissing("spark.local.dir", scratch.toString())
        .setIfMissing("spark.sql.warehouse.dir", folder.file("warehouse").toString())
        // A scan then has more tasks than there are slots, as it has on data of a real size.
        .setIfMissing("spark.hadoop.parquet.block.size", Integer.toString(2 << 20))
        .setIfMissing("spark.sql.files.maxPartitionBytes", "8m")
        .setIfMissing("spark.sql.shuffle.partitions", "8")
        .setIfMissing("spark.buffer.pageSize", "2m")
        .setIfMissing("spark.sql.codegen.cache.maxEntries", "1000");
  }

  @Override
  public void close() {
    daemons.forEach(Process::destroy);
    daemons.forEach(daemon -> daemon.onExit().join());
    FileUtil.fullyDelete(scratch.toFile());
  }

  private Process start(String daemon, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> option.startsWith("--add-"))
        .forEach(command::add);
    command.addAll(List.of(JVM_OPTIONS.split(" ")));
    command.addAll(
        List.of(
            "-Xmx256m",
            logging(),
            "-Djava.io.tmpdir=" + scratch,
            "-Dspark.master.rest.enabled=false",
            "-Dspark.ui.killEnabled=false",
            "-cp",
            System.getProperty("java.class.path") + File.pathSeparator + ownJar(),
            LocalCluster.class.getName(),
            Long.toString(ProcessHandle.current().pid()),
            "org.apache.spark.deploy." + daemon));
    command.addAll(List.of("--host", HOST, "--webui-port", "0"));
    command.addAll(List.of(arguments));
    var builder =
        new ProcessBuilder(command)
            .directory(scratch.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.file("cluster.log").toFile()));
    builder.environment().put("SPARK_LOCAL_IP", HOST);
    builder.environment().put("SPARK_LOCAL_DIRS", scratch.toString());
    Process process = builder.start();
    daemons.add(process);
    return process;
  }

  private static Path ownJar() {
    return Path.of(
        URI.create(
            LocalCluster.class.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  private static String logging() {
    return "-Dlog4j2.configurationFile=" + System.getProperty("log4j2.configurationFile", "");
  }

  private String url() {
    return "spark://" + HOST + ":" + port;
  }

  private boolean isListening() {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException e) {
      return false;
    }
  }
}
