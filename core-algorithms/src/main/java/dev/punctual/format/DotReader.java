package dev.punctual.format;

import dev.punctual.model.TaskGraph;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a Graphviz digraph. It has its own parser, since JGraphT's importer tells the line of no
 * node or edge and needs an ANTLR that clashes with Spark's.
 */
final class DotReader {
  /** The attributes that can give a weight. Where there are several, the first one here holds. */
  private static final List<String> OF_NODE = List.of("times", "time", "work", "weight", "size");

  private static final List<String> OF_EDGE = List.of("time", "bytes", "weight", "size");

  private static final String BETWEEN_TIMES = ",; \t\r\n";

  private record Weight(String attribute, String text, Place place) {}

  private record Link(String from, String to, Place place, @Nullable Weight weight) {}

  /** The weights that {@code node [...]} and {@code edge [...]} have set so far. */
  private record Defaults(@Nullable Weight node, @Nullable Weight edge, int depth) {}

  private static final class Node {
    Place place;
    @Nullable Weight weight;
    boolean hasOwnWeight;

    Node(Place place, @Nullable Weight weight) {
      this.place = place;
      this.weight = weight;
    }
  }

  private final DotLexer dot;
  private final Map<String, Node> nodes = new LinkedHashMap<>();
  private final List<Link> links = new ArrayList<>();

  private DotReader(DotLexer dot) {
    this.dot = dot;
  }

  static Draft read(Source source) throws IOException {
    return new DotReader(new DotLexer(source)).graph();
  }

  private Draft graph() throws IOException {
    boolean strict = dot.accept("strict");
    if (dot.sees("graph")) {
      throw dot.place().error("the graph is undirected; write 'digraph', and '->' for its edges");
    }
    dot.expect("digraph");
    block(new Defaults(null, null, 0));
    dot.accept(";");
    if (!dot.atEnd()) {
      throw dot.place().error("more follows the end of the graph; keep one graph in a file");
    }
    checkTimes();
    Draft draft = new Draft();
    nodes.forEach((id, node) -> addTask(draft, id, node));
    (strict ? merged(links) : links).forEach(link -> addEdge(draft, link));
    return draft;
  }

  /** Reads an optional name and statements in braces, and returns the nodes that they mention. */
  private Set<String> block(Defaults outer) throws IOException {
    if (outer.depth > Limits.NESTING) {
      throw dot.place().error("subgraphs nest deeper than the limit of %d", Limits.NESTING);
    }
    if (!dot.sees("{")) {
      dot.id();
    }
    Defaults defaults = new Defaults(outer.node, outer.edge, outer.depth + 1);
    Set<String> members = new LinkedHashSet<>();
    for (dot.expect("{"); !dot.accept("}"); ) {
      if (dot.atEnd()) {
        throw dot.unexpected("'}'");
      } else if (dot.accept("node")) {
        defaults = new Defaults(weight(OF_NODE, defaults.node), defaults.edge, defaults.depth);
      } else if (dot.accept("edge")) {
        defaults = new Defaults(defaults.node, weight(OF_EDGE, defaults.edge), defaults.depth);
      } else if (dot.accept("graph")) {
        weight(List.of(), null);
      } else if (!dot.accept(";")) {
        statement(defaults, members);
      }
    }
    return members;
  }

  private void statement(Defaults defaults, Set<String> members) throws IOException {
    Place place = dot.place();
    boolean subgraph = dot.sees("subgraph") || dot.sees("{");
    List<Set<String>> chain = new ArrayList<>();
    do {
      chain.add(operand(defaults));
    } while (dot.accept("->"));
    if (defaults.depth > 1) {
      chain.forEach(members::addAll);
    }
    if (chain.size() > 1) {
      link(chain, place, weight(OF_EDGE, defaults.edge));
      return;
    }
    Weight weight = weight(OF_NODE, null);
    if (weight != null && !subgraph) {
      chain.get(0).forEach(id -> weigh(id, weight));
    }
  }

  /** Reads a subgraph, a list of nodes or a setting of the graph, and returns its nodes. */
  private Set<String> operand(Defaults defaults) throws IOException {
    if (dot.accept("subgraph") || dot.sees("{")) {
      return block(defaults);
    }
    Set<String> ids = new LinkedHashSet<>();
    do {
      Place place = dot.place();
      String id = dot.id();
      if (dot.accept("=")) {
        dot.id();
        break;
      }
      while (dot.accept(":")) {
        dot.id();
      }
      Draft.checkItems(nodes.size() + 1L + links.size(), place);
      nodes.putIfAbsent(id, new Node(place, defaults.node));
      ids.add(id);
    } while (dot.accept(","));
    return ids;
  }

  /** Reads any attribute lists, and returns the weight in them or else {@code inherited}. */
  private @Nullable Weight weight(List<String> names, @Nullable Weight inherited)
      throws IOException {
    Weight best = null;
    while (dot.accept("[")) {
      while (!dot.accept("]")) {
        Place place = dot.place();
        String name = dot.id().toLowerCase(Locale.ROOT);
        dot.expect("=");
        String text = dot.id();
        int rank = names.indexOf(name);
        if (rank >= 0 && (best == null || rank <= names.indexOf(best.attribute))) {
          best = new Weight(name, text, place);
        }
        if (!dot.accept(",")) {
          dot.accept(";");
        }
      }
    }
    return best == null ? inherited : best;
  }

  private void weigh(String id, Weight weight) {
    Node node = nodes.computeIfAbsent(id, absent -> new Node(weight.place, null));
    if (node.hasOwnWeight) {
      throw weight.place.error(
          "task id %s is repeated, after line %d; give each task its own",
          Place.quote(id), node.place.line());
    }
    node.place = weight.place;
    node.weight = weight;
    node.hasOwnWeight = true;
  }

  private void link(List<Set<String>> chain, Place place, @Nullable Weight weight) {
    for (int i = 1; i < chain.size(); i++) {
      long added = (long) chain.get(i - 1).size() * chain.get(i).size();
      Draft.checkItems(added + nodes.size() + links.size(), place);
      for (String from : chain.get(i - 1)) {
        chain.get(i).forEach(to -> links.add(new Link(from, to, place, weight)));
      }
    }
  }

  /** A strict graph has one edge for a pair of nodes, and a later weight replaces an earlier. */
  private static Iterable<Link> merged(List<Link> links) {
    Map<List<String>, Link> byEnds = new LinkedHashMap<>();
    for (Link link : links) {
      byEnds.merge(List.of(link.from, link.to), link, (a, b) -> b.weight == null ? a : b);
    }
    return byEnds.values();
  }

  /**
   * One default can give every node a long row of times, so they are counted before any is kept.
   */
  private void checkTimes() {
    Map<String, Integer> lengths = new HashMap<>();
    long total = 0;
    for (Node node : nodes.values()) {
      Weight weight = node.weight;
      if (weight != null && weight.attribute.equals("times")) {
        int length = lengths.computeIfAbsent(weight.text, text -> times(weight).countTokens());
        total += length;
        if (length > Limits.PROCESSORS || total > Limits.TIMES) {
          throw weight.place.error(
              "there are more than the limit of %d processors, or of %d times in all",
              Limits.PROCESSORS, Limits.TIMES);
        }
      }
    }
  }

  private static StringTokenizer times(Weight weight) {
    return new StringTokenizer(weight.text, BETWEEN_TIMES);
  }

  private static void addTask(Draft draft, String id, Node node) {
    Weight weight = node.weight;
    if (weight == null) {
      throw node.place.error(
          "there is no task %s with a time; correct the id, or give it one as in [weight=5]",
          Place.quote(id));
    }
    String what = "the time of task " + Place.quote(id);
    if (weight.attribute.equals("times")) {
      StringTokenizer words = times(weight);
      double[] times = new double[words.countTokens()];
      for (int p = 0; p < times.length; p++) {
        String word = words.nextToken();
        times[p] = word.equals("-") ? TaskGraph.CANNOT_RUN : weight.place.amount(what, word);
      }
      draft.taskWithTimes(node.place, id, times);
    } else {
      draft.at(node.place).task(id, weight.place.amount(what, weight.text));
    }
  }

  private static void addEdge(Draft draft, Link link) {
    Weight weight = link.weight;
    double amount = weight == null ? 0 : weight.place.amount("the edge's weight", weight.text);
    if (weight != null && (weight.attribute.equals("bytes") || weight.attribute.equals("size"))) {
      draft.at(link.place).dataEdge(link.from, link.to, amount, 0);
    } else {
      draft.at(link.place).edge(link.from, link.to, amount);
    }
  }
}
