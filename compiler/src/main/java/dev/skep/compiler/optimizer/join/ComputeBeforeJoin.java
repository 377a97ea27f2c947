package dev.skep.compiler.optimizer.join;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Conditions;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.PlanRule;
import dev.skep.compiler.statistics.Estimator;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.exec.type.Layout;
import dev.skep.semantic.expression.Call;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.JoinKeys;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.QueryPlan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Computes what a join's condition asks of one side once for each row, not for each pair. A
 * projection right above the join uses the same values.
 *
 * <pre>
 * Join(l.k = r.k AND l.x &lt; f(r.y))      Join(l.k = r.k AND l.x &lt; v)
 *   l                               =>     l
 *   r                                      Project(r.k, v = f(r.y))
 *                                            r
 * </pre>
 *
 * Of what can fail or warn, only a cast moves, and only if every pair with equal keys would meet
 * it.
 */
public final class ComputeBeforeJoin implements PlanRule {
  /** With fewer pairs for each of its rows, a side would mostly compute in vain. */
  private static final double FEWEST_PAIRS_PER_ROW = 0.5;

  private final TableFiles files;

  public ComputeBeforeJoin(TableFiles files) {
    this.files = files;
  }

  @Override
  public QueryPlan apply(QueryPlan plan) {
    Estimator estimator = new Estimator(files, plan.shared());
    return Trees.map(plan, tree -> tree.transformDown(node -> rewrite(node, estimator)));
  }

  private static Operator rewrite(Operator node, Estimator estimator) {
    Map<Expression, Column> moved = new LinkedHashMap<>();
    if (node instanceof Project project
        && project.input() instanceof Join join
        && join.kind() == Join.Kind.INNER) {
      Operator rewritten = move(join, estimator, moved);
      return moved.isEmpty()
          ? node
          : project.withInput(rewritten).mapExpressions(value -> replace(value, moved));
    }
    return node instanceof Join join ? move(join, estimator, moved) : node;
  }

  private static Operator move(Join join, Estimator estimator, Map<Expression, Column> moved) {
    JoinKeys keys = JoinKeys.of(join);
    if (keys.residual().isEmpty() || !join.condition().deterministic()) {
      return join;
    }
    Expression equal = Expressions.and(keys.equalities());
    double pairs = estimator.rows(new Join(Join.Kind.INNER, join.left(), join.right(), equal));
    List<Operator> sides = new ArrayList<>();
    for (Operator side : join.children()) {
      Set<Expression> parts = new LinkedHashSet<>();
      if (pairs >= FEWEST_PAIRS_PER_ROW * estimator.rows(side)) {
        collect(Expressions.and(keys.residual()), Columns.output(side), true, parts);
      }
      List<Assignment> added = parts.stream().map(part -> Assignment.fresh("value", part)).toList();
      added.forEach(each -> moved.put(each.value(), each.column()));
      sides.add(Project.extend(added, side));
    }
    if (moved.isEmpty()) {
      return join;
    }
    Expression condition = Expressions.and(equal, replace(Expressions.and(keys.residual()), moved));
    return join.mapExpressions(old -> condition).withChildren(sides);
  }

  /** Finds the largest costly parts over one side's columns. */
  private static void collect(
      Expression value, Set<Column> side, boolean reached, Set<Expression> parts) {
    boolean safe =
        Conditions.harmless(value)
            || (reached && value instanceof Cast cast && Conditions.harmless(cast.input()));
    if (safe
        && isCostly(value)
        && !value.columns().isEmpty()
        && side.containsAll(value.columns())) {
      parts.add(value);
      return;
    }
    boolean strict = value instanceof Call || value instanceof Cast || value instanceof Comparison;
    List<Expression> children = value.children();
    for (int i = 0; i < children.size(); i++) {
      collect(children.get(i), side, reached && (strict || i == 0), parts);
    }
  }

  /** Arithmetic and comparisons of numbers cost less than a column to carry. */
  private static boolean isCostly(Expression value) {
    return value.anyMatch(
        part ->
            (part instanceof Call || part instanceof Cast)
                && part.children().stream()
                    .anyMatch(input -> input.type().layout() == Layout.BYTES));
  }

  private static Expression replace(Expression value, Map<Expression, Column> moved) {
    return value.transformDown(part -> moved.containsKey(part) ? moved.get(part) : part);
  }
}
