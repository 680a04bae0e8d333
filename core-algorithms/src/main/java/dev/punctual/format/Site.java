package dev.punctual.format;

import dev.punctual.input.NamePattern;
import java.util.Map;

/**
 * How to know the live executors of an {@link ExecutorKind}, and how stable they are.
 *
 * @param hosts a pattern for their host names
 * @param attribute a pattern for one of their attributes, as {@code NAME=value}; empty for any
 * @param interruptionsPerHour how often each is taken away, as spot instances are
 */
public record Site(String hosts, String attribute, double interruptionsPerHour) {
  public static final Site ANYWHERE = new Site("*", "", 0);

  public boolean matches(String host, Map<String, String> attributes) {
    var wanted = new NamePattern(attribute);
    return new NamePattern(hosts).matches(host)
        && (attribute.isEmpty()
            || attributes.entrySet().stream()
                .anyMatch(each -> wanted.matches(each.getKey() + "=" + each.getValue())));
  }

  public boolean matchesAll() {
    return hosts.equals(ANYWHERE.hosts) && attribute.isEmpty();
  }
}
