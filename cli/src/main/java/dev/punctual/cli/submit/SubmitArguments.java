package dev.punctual.cli.submit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.punctual.input.BadInputException;
import dev.punctual.spark.config.Settings;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A {@code spark-submit} command line, read as far as is needed to add the plugin to it. An option
 * replaces what the defaults file says, so the user's own jars and plugins must be carried over.
 */
public final class SubmitArguments {
  private static final String JARS = "spark.jars";
  private static final String PLUGINS = "spark.plugins";
  private static final Set<String> SWITCHES =
      Set.of(
          "--help", "-h", "--verbose", "-v", "--version", "--supervise", "--load-spark-defaults");

  /** The options and settings that decide which file systems Spark can reach, and as whom. */
  private static final Pattern ACCESS =
      Pattern.compile(
          "--((extra-)?properties-file|load-spark-defaults|packages|exclude-packages|repositories|driver-class-path|principal|keytab|proxy-user)"
              + "|spark\\.(hadoop\\..*|kerberos\\..*|jars\\..*|driver\\.extraClassPath)");

  private final List<String> arguments;
  private final List<String> access = new ArrayList<>();
  private final Map<String, String> options = new HashMap<>();
  private final Map<String, String> conf = new HashMap<>();
  private final int application;

  public SubmitArguments(List<String> arguments, Path defaultsFile) {
    this.arguments = arguments;
    int next = 0;
    while (next < arguments.size() && arguments.get(next).startsWith("-")) {
      int first = next;
      String[] option = arguments.get(next++).split("=", 2);
      boolean valueFollows =
          option.length == 1 && !SWITCHES.contains(option[0]) && next < arguments.size();
      String name =
          read(option[0], valueFollows ? arguments.get(next++) : option[option.length - 1]);
      if (ACCESS.matcher(name).matches()) {
        access.addAll(arguments.subList(first, next));
      }
    }
    application = next;
    if (application == arguments.size()) {
      throw new BadInputException("Name the application's jar or script after the options");
    }
    if (options.containsKey("--jars")) {
      conf.put(JARS, options.get("--jars"));
    }
    for (String key : List.of("--extra-properties-file", "--properties-file")) {
      if (options.containsKey(key)) {
        addDefaults(Path.of(options.get(key)));
      }
    }
    boolean usesDefaults =
        !options.containsKey("--properties-file") || options.containsKey("--load-spark-defaults");
    if (usesDefaults && Files.exists(defaultsFile)) {
      addDefaults(defaultsFile);
    }
  }

  /** The settings that Spark will start with. */
  public Map<String, String> conf() {
    return conf;
  }

  /** The value of one of spark-submit's options, such as {@code --name}. */
  Optional<String> option(String name) {
    return Optional.ofNullable(options.get(name));
  }

  String application() {
    return arguments.get(application);
  }

  /** Whether the driver will run on another machine. */
  boolean isClusterMode() {
    return options
        .getOrDefault("--deploy-mode", conf.getOrDefault("spark.submit.deployMode", ""))
        .equals("cluster");
  }

  /** A command line that runs a class here, with the application's access to file systems. */
  List<String> forLocalTool(Class<?> main, Path jar, String argument) {
    List<String> all = new ArrayList<>(access);
    all.addAll(List.of("--master", "local", "--deploy-mode", "client", "--class", main.getName()));
    all.addAll(List.of(jar.toString(), argument));
    return all;
  }

  /** The same command line, with the plugin on. Of two equal options Spark takes the later. */
  public List<String> withPlugin(Path jar, Map<String, String> settings) {
    List<String> added = new ArrayList<>();
    added.addAll(List.of("--jars", including(JARS, jar.toUri().toString())));
    added.addAll(List.of("--conf", PLUGINS + "=" + including(PLUGINS, Settings.PLUGIN_CLASS)));
    settings.forEach((key, value) -> added.addAll(List.of("--conf", key + "=" + value)));
    List<String> all = new ArrayList<>(arguments);
    all.addAll(application, added);
    return all;
  }

  /** Returns the option, or the key that it sets. */
  private String read(String option, String value) {
    if (option.equals("--deadline") || option.equals("--fail-on-miss")) {
      throw new BadInputException("Put " + option + " before the options for spark-submit");
    }
    String[] setting = value.split("=", 2);
    if ((option.equals("--conf") || option.equals("-c")) && setting.length == 2) {
      conf.put(setting[0], setting[1]);
      return setting[0];
    }
    options.put(option, value);
    return option;
  }

  private void addDefaults(Path file) {
    var properties = new Properties();
    try (Reader reader = Files.newBufferedReader(file, UTF_8)) {
      properties.load(reader);
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException("Cannot read Spark's settings in " + file + ": " + e, e);
    }
    properties.forEach((key, value) -> conf.putIfAbsent((String) key, ((String) value).strip()));
  }

  private String including(String listKey, String item) {
    return Stream.concat(
            Arrays.stream(conf.getOrDefault(listKey, "").split(",", -1)), Stream.of(item))
        .map(String::strip)
        .filter(entry -> !entry.isEmpty())
        .distinct()
        .collect(Collectors.joining(","));
  }
}
