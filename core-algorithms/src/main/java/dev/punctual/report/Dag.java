package dev.punctual.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * An SVG drawing of a DAG, from left to right. The critical path runs along the top, and every
 * other node stands just before its first child.
 */
public final class Dag {
  /**
   * One box.
   *
   * @param note shown when it is pointed at
   * @param parents the numbers of nodes that were added before it, counted from 0
   * @param address where a click leads; empty for nowhere
   */
  public record Node(
      String title,
      String detail,
      String note,
      List<Integer> parents,
      boolean critical,
      String address) {
    public Node(String title, String detail, String note, List<Integer> parents, boolean critical) {
      this(title, detail, note, parents, critical, "");
    }
  }

  private record Cell(int column, int row) {
    int x() {
      return 2 + column * (WIDTH + GAP);
    }

    int y() {
      return 2 + row * PITCH;
    }
  }

  private static final int WIDTH = 136;
  private static final int HEIGHT = 42;
  private static final int GAP = 34;
  private static final int PITCH = 56;
  private static final int LETTERS = 21;

  private final List<Node> nodes = new ArrayList<>();

  public Dag add(Node node) {
    nodes.add(node);
    return this;
  }

  String toHtml() {
    Cell[] cells = layOut();
    var edges = new StringBuilder();
    var boxes = new StringBuilder();
    int width = 0;
    int height = 0;
    int lastCritical = -1;
    for (int i = 0; i < cells.length; i++) {
      Node node = nodes.get(i);
      for (int parent : node.parents) {
        edges.append(edge(cells[parent], cells[i], node.critical && parent == lastCritical));
      }
      lastCritical = node.critical ? i : lastCritical;
      String box = box(node, cells[i]);
      boxes.append(
          node.address.isEmpty() ? box : Text.fill("<a href='%s'>", node.address) + box + "</a>");
      width = Math.max(width, cells[i].x() + WIDTH + 2);
      height = Math.max(height, cells[i].y() + PITCH);
    }
    return Text.fill(
            "<div class='dag' tabindex='0'><svg width='%s' height='%s' aria-label='DAG'>",
            width, height)
        + edges
        + boxes
        + "</svg></div>\n";
  }

  private int[] columns() {
    int[] columns = new int[nodes.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = nodes.get(i).parents.stream().mapToInt(p -> columns[p] + 1).max().orElse(0);
    }
    int[] firstChild = new int[columns.length];
    for (int i = columns.length - 1; i >= 0; i--) {
      columns[i] = Math.max(columns[i], firstChild[i] - 1);
      for (int parent : nodes.get(i).parents) {
        firstChild[parent] =
            firstChild[parent] == 0 ? columns[i] : Math.min(firstChild[parent], columns[i]);
      }
    }
    return columns;
  }

  /** From the right, each node takes the first free row that is not above its child's. */
  private Cell[] layOut() {
    int[] columns = columns();
    int[] wanted = new int[columns.length];
    Cell[] cells = new Cell[columns.length];
    Set<Cell> taken = new HashSet<>();
    for (int column = IntStream.of(columns).max().orElse(0); column >= 0; column--) {
      int here = column;
      List<Integer> own =
          IntStream.range(0, columns.length)
              .filter(i -> columns[i] == here)
              .boxed()
              .sorted(Comparator.comparingInt(i -> wanted[i]))
              .toList();
      for (int i : own) {
        int row = nodes.get(i).critical ? 0 : Math.max(1, wanted[i]);
        while (!taken.add(new Cell(column, row))) {
          row++;
        }
        cells[i] = new Cell(column, row);
        for (int parent : nodes.get(i).parents) {
          wanted[parent] = row;
        }
      }
    }
    return cells;
  }

  /** An edge that skips columns runs between the rows, so that it seems to join nothing else. */
  private static String edge(Cell from, Cell to, boolean critical) {
    int x = from.x() + WIDTH;
    int y = from.y() + HEIGHT / 2;
    String path = "M" + x + " " + y;
    if (to.column - from.column > 1) {
      int between = critical ? y : from.y() + (HEIGHT + PITCH) / 2;
      path += bend(x, y, between) + "H" + (to.x() - GAP);
      y = between;
    }
    path += bend(to.x() - GAP, y, to.y() + HEIGHT / 2);
    return Text.fill("<path class='%s' d='%s'/>", critical ? "critical" : "", path);
  }

  private static String bend(int x, int from, int to) {
    return Text.fill("C%s %s %1$s %s %s %3$s", x + GAP / 2, from, to, x + GAP);
  }

  private static String box(Node node, Cell cell) {
    return Text.fill(
        "<g class='%s' transform='translate(%s %s)'><title>%s</title>"
            + "<rect width='%s' height='%s' rx='6'/>"
            + "<text x='10' y='17'>%s</text><text x='10' y='33'>%s</text></g>",
        node.critical ? "critical" : "",
        cell.x(),
        cell.y(),
        node.title + ": " + node.detail + "\n" + node.note,
        WIDTH,
        HEIGHT,
        Text.shortened(node.title, LETTERS - 4),
        Text.shortened(node.detail, LETTERS));
  }
}
