package dev.punctual.spark.hint;

import dev.punctual.spark.Punctual;
import dev.punctual.spark.backend.Portable;
import dev.punctual.spark.config.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.UnresolvedHint;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.unsafe.types.UTF8String;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.runtime.AbstractPartialFunction;

/**
 * Takes each hint out of a plan as soon as analysis meets it, so that the statement is planned as
 * if it had none, and leaves a {@link Marks mark} instead.
 */
public final class HintRule extends Rule<LogicalPlan> {
  private static final Logger LOG = LoggerFactory.getLogger(HintRule.class);

  private final SparkSession spark;

  private HintRule(SparkSession spark) {
    this.spark = spark;
  }

  public static void addTo(SparkSessionExtensions extensions) {
    extensions.injectResolutionRule(HintRule::new);
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    try {
      return plan.containsPattern(TreePattern.UNRESOLVED_HINT()) ? withoutHints(plan) : plan;
    } catch (RuntimeException | LinkageError e) {
      LOG.warn("Punctual does not know this Spark's plans, and ignores the DEADLINE hint.", e);
      return plan;
    }
  }

  private LogicalPlan withoutHints(LogicalPlan plan) {
    var remover = new Remover();
    LogicalPlan bare = plan.resolveOperatorsUp(remover);
    if (!remover.deadlines.isEmpty()) {
      // Spark drops the tags of a node that it rebuilds from above, and the root has nothing above.
      remover.deadlines.forEach(deadline -> Marks.put(bare, deadline));
      if (!Punctual.isLoaded(spark.sparkContext())) {
        LOG.warn("A DEADLINE hint does nothing without spark.plugins={}", Settings.PLUGIN_CLASS);
      }
    }
    return bare;
  }

  private static final class Remover extends AbstractPartialFunction<LogicalPlan, LogicalPlan> {
    final List<String> deadlines = new ArrayList<>();

    @Override
    public boolean isDefinedAt(LogicalPlan node) {
      return node instanceof UnresolvedHint hint && hint.name().equalsIgnoreCase("DEADLINE");
    }

    @Override
    public LogicalPlan apply(LogicalPlan node) {
      var hint = (UnresolvedHint) node;
      String deadline =
          Portable.list(hint, "parameters", Object.class).stream()
              .map(HintRule::text)
              .collect(Collectors.joining(", "));
      // Below DataFrame.hint lies another DataFrame's plan, which must stay unmarked.
      boolean fromSql = hint.origin().startIndex().isDefined();
      LogicalPlan marked = fromSql ? hint.child() : new Filter(Literal.TrueLiteral(), hint.child());
      marked.copyTagsFrom(hint); // Connect finds a DataFrame's columns by a tag.
      Marks.put(marked, deadline);
      deadlines.add(deadline);
      return marked;
    }
  }

  /** Without quotes, SQL reads {@code 30s} as a short integer and {@code 5m} as a name. */
  private static String text(Object parameter) {
    if (parameter instanceof Literal literal) {
      return literal.value() instanceof UTF8String text ? text.toString() : literal.sql();
    }
    return parameter instanceof UnresolvedAttribute name ? name.name() : String.valueOf(parameter);
  }
}
