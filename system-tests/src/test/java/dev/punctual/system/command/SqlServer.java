package dev.punctual.system.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.punctual.spark.PunctualExtension;
import dev.punctual.spark.config.Settings;
import dev.punctual.system.support.TestSpark;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** PySpark's Thrift server with a Connect server inside, on loopback, and JDBC clients of both. */
final class SqlServer implements AutoCloseable {
  enum Protocol {
    THRIFT,
    CONNECT
  }

  private final Path log;
  private final Path jars;
  private final int thriftPort = freePort();
  private final int connectPort = freePort();
  private final Process process;
  private final Map<Protocol, Driver> drivers = new EnumMap<>(Protocol.class);

  SqlServer(Path folder, String... settings) throws IOException {
    log = folder.resolve("server.log");
    var finder = new ProcessBuilder("find_spark_home.py");
    finder.environment().remove("SPARK_HOME");
    jars = Path.of(finder.start().inputReader(UTF_8).readLine(), "jars");
    List<String> command =
        new ArrayList<>(
            List.of(
                "spark-submit",
                "--master=local[4]",
                "--driver-java-options=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                "--class=org.apache.spark.sql.hive.thriftserver.HiveThriftServer2",
                "--jars=" + TestSpark.HOME.resolve("spark-plugin/target/punctual.jar")));
    Stream.concat(
            Stream.of(
                "spark.plugins=org.apache.spark.sql.connect.SparkConnectPlugin,"
                    + Settings.PLUGIN_CLASS,
                "spark.sql.extensions=" + PunctualExtension.class.getName(),
                "spark.ui.enabled=false",
                "spark.sql.catalogImplementation=in-memory",
                "spark.connect.grpc.binding.address=127.0.0.1",
                "spark.connect.grpc.binding.port=" + connectPort),
            Stream.of(settings))
        .forEach(setting -> command.add("--conf=" + setting));
    command.addAll(
        List.of(
            "spark-internal",
            "--hiveconf",
            "hive.server2.thrift.bind.host=127.0.0.1",
            "--hiveconf",
            "hive.server2.thrift.port=" + thriftPort,
            "--hiveconf",
            "hive.server2.enable.doAs=false"));
    var builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder
        .environment()
        .keySet()
        .removeAll(List.of("SPARK_HOME", "SPARK_SCALA_VERSION", "CLASSPATH"));
    process = builder.start();
  }

  Connection connect(Protocol protocol, String user) throws Exception {
    awaitStart();
    if (!drivers.containsKey(protocol)) {
      drivers.put(
          protocol,
          protocol == Protocol.THRIFT
              ? driver("org.apache.hive.jdbc.HiveDriver", jars)
              : driver(
                  "org.apache.spark.sql.connect.client.jdbc.SparkConnectDriver",
                  jars.resolve("connect-repl"),
                  jars));
    }
    String url =
        protocol == Protocol.THRIFT
            ? thriftUrl(user)
            : "jdbc:sc://127.0.0.1:%d/;user_id=%s".formatted(connectPort, user);
    Driver driver = drivers.get(protocol);
    Thread.currentThread().setContextClassLoader(driver.getClass().getClassLoader());
    return driver.connect(url, new Properties());
  }

  /** The environment in which the Python package's tests use this server. */
  Map<String, String> forPython() {
    awaitStart();
    return Map.of("SPARK_REMOTE", "sc://127.0.0.1:" + connectPort, "DRIVER_LOG", log.toString());
  }

  String thriftUrl(String user) {
    awaitStart();
    return "jdbc:hive2://127.0.0.1:%d/;user=%s".formatted(thriftPort, user);
  }

  List<String> logged(String text) {
    try {
      return new String(Files.readAllBytes(log), UTF_8)
          .lines()
          .filter(line -> line.contains(text))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private void awaitStart() {
    TestSpark.await(
        "the server",
        () -> !process.isAlive() || !logged("Starting ThriftBinaryCLIService").isEmpty());
  }

  /** The clients belong to another Spark than the tests' own, so they see none of its classes. */
  private static Driver driver(String name, Path... folders) throws Exception {
    List<URL> urls = new ArrayList<>();
    for (Path folder : folders) {
      try (var files = Files.newDirectoryStream(folder, "*.jar")) {
        for (Path jar : files) {
          urls.add(jar.toUri().toURL());
        }
      }
    }
    var loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
    return loader.loadClass(name).asSubclass(Driver.class).getConstructor().newInstance();
  }

  private static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
