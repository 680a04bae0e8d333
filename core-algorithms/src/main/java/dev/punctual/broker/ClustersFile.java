package dev.punctual.broker;

import dev.punctual.format.JsonInput;
import dev.punctual.format.Limits;
import dev.punctual.simulate.Fleet;
import dev.punctual.simulate.Machine;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads the JSON file that lists the clusters of a broker. */
public final class ClustersFile {
  private static final int MOST_CLUSTERS = 1000;
  private static final int MOST_EXECUTORS = 300_000;
  private static final String[] FIELDS = {
    "name",
    "site",
    "master",
    "ui",
    "startup",
    "conf",
    "executors",
    "cores",
    "speed",
    "pricePerCoreHour",
    "fidelity",
    "failuresPerHour",
    "security"
  };

  private ClustersFile() {}

  /** Returns at least one cluster, each with a name of its own. */
  public static List<Member> read(Path file) {
    return JsonInput.read(file, ClustersFile::members);
  }

  private static List<Member> members(JsonInput json) throws IOException {
    Map<String, Member> members = new LinkedHashMap<>();
    int executors = 0;
    for (json.object(); json.nextField(); ) {
      switch (json.field()) {
        case "version" -> json.version();
        case "clusters" -> {
          for (json.list(); json.nextItem(); ) {
            Member member = member(json);
            executors += member.fleet().map(fleet -> fleet.machines().size()).orElse(0);
            if (members.put(member.name(), member) != null) {
              throw json.error(
                  "the name '%s' is repeated; give each cluster its own", member.name());
            } else if (members.size() > MOST_CLUSTERS || executors > MOST_EXECUTORS) {
              throw json.error(
                  "there are more than the limit of %d clusters, or of %d executors in all",
                  MOST_CLUSTERS, MOST_EXECUTORS);
            }
          }
        }
        default -> json.unknown("clusters");
      }
    }
    if (members.isEmpty()) {
      throw json.error("there are no clusters; list at least one under 'clusters'");
    }
    return new ArrayList<>(members.values());
  }

  private static Member member(JsonInput json) throws IOException {
    String name = null;
    String site = null;
    String master = "";
    Optional<URI> ui = Optional.empty();
    Map<String, String> conf = Map.of();
    int executors = 0;
    int cores = 1;
    double startup = 0;
    double speed = 1;
    double price = Double.NaN;
    double fidelity = 1;
    double failures = 0;
    double security = 0;
    for (json.object(); json.nextField(); ) {
      switch (json.field()) {
        case "name" -> name = json.text().strip();
        case "site" -> site = json.text().strip();
        case "master" -> master = json.text().strip();
        case "ui" -> ui = Optional.of(address(json));
        case "startup" -> startup = json.amount();
        case "conf" -> conf = conf(json);
        case "executors" -> executors = json.wholeNumber(1, Limits.PROCESSORS);
        case "cores" -> cores = json.wholeNumber(1, Limits.PROCESSORS);
        case "speed" -> speed = json.positive();
        case "pricepercorehour" -> price = json.amount();
        case "fidelity" -> fidelity = json.amount();
        case "failuresperhour" -> failures = json.amount();
        case "security" -> security = json.amount();
        default -> json.unknown(FIELDS);
      }
    }
    name = json.required(name, "cluster", "name");
    if (executors == 0 && ui.isEmpty()) {
      throw json.error("cluster '%s' needs 'executors', or the 'ui' of a standalone master", name);
    } else if (fidelity > 1) {
      throw json.error("cluster '%s' has fidelity %s; give a share from 0 to 1", name, fidelity);
    } else if ((long) executors * cores > Limits.PROCESSORS) {
      throw json.error("cluster '%s' has more than the limit of %d cores", name, Limits.PROCESSORS);
    }
    return new Member(
        name,
        Normalizer.normalize(site == null ? name : site, Normalizer.Form.NFKC)
            .toLowerCase(Locale.ROOT),
        new Member.Access(master, ui, startup, conf),
        executors == 0 ? Optional.empty() : Optional.of(fleet(executors, cores, speed)),
        speed,
        price,
        new Member.Assurance(fidelity, failures, security));
  }

  private static Fleet fleet(int executors, int cores, double speed) {
    return new Fleet(
        IntStream.range(0, executors).mapToObj(i -> new Machine("e" + i, cores, speed)).toList(),
        0);
  }

  private static URI address(JsonInput json) throws IOException {
    String text = json.text().strip();
    try {
      URI address = new URI(text);
      if (address.getHost() != null && text.matches("(?i)https?://[^@?#]*")) {
        return address;
      }
    } catch (URISyntaxException e) {
      // The message below covers this too.
    }
    throw json.error("'ui' is not a plain web address; give one such as http://master:8080");
  }

  /** Texts and not fields, since Spark's keys are case-sensitive and this file's fields are not. */
  private static Map<String, String> conf(JsonInput json) throws IOException {
    Map<String, String> conf = new LinkedHashMap<>();
    for (json.list(); json.nextItem(); ) {
      String[] setting = json.text().split("=", 2);
      if (setting.length < 2 || !setting[0].strip().startsWith("spark.")) {
        throw json.error("this is not a setting; give one such as \"spark.cores.max=16\"");
      }
      conf.put(setting[0].strip(), setting[1].strip());
    }
    return conf;
  }
}
