package dev.punctual.spark.hint;

import dev.punctual.spark.backend.Portable;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.CommandResult;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import scala.Option;

/**
 * The hinted deadlines of a plan, unparsed. They are tags on its nodes, which Spark neither prints
 * nor compares, so plans, caching and fingerprints stay as they are.
 */
public final class Marks {
  private static final TreeNodeTag<Set<String>> TAG = new TreeNodeTag<>("punctual.deadlines");

  /** Spares an application that gives no hint the search through its plans. */
  private static volatile boolean any;

  private Marks() {}

  static void put(LogicalPlan node, String deadline) {
    Set<String> deadlines = new LinkedHashSet<>(on(node));
    deadlines.add(deadline);
    node.setTagValue(TAG, deadlines);
    any = true;
  }

  public static boolean exist() {
    return any;
  }

  /** Leaves out views and the results of commands, whose hints belong to earlier statements. */
  public static List<String> in(LogicalPlan analysed) {
    Set<String> deadlines = new LinkedHashSet<>();
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> open = new ArrayDeque<>(List.of(analysed));
    while (!open.isEmpty()) {
      if (open.pop() instanceof LogicalPlan node
          && !(node instanceof View || node instanceof CommandResult)
          && seen.add(node)) {
        deadlines.addAll(on(node));
        open.addAll(Portable.list(node, "children", Object.class));
        open.addAll(Portable.list(node, "innerChildren", Object.class));
      }
    }
    return List.copyOf(deadlines);
  }

  private static Set<String> on(TreeNode<?> node) {
    Option<Set<String>> deadlines = node.getTagValue(TAG);
    return deadlines.isDefined() ? deadlines.get() : Set.of();
  }
}
