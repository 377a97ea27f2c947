package dev.skep.compiler.optimizer.aggregate;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.PlanRule;
import dev.skep.compiler.statistics.Estimator;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.AggregateCall;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.QueryPlan;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates one side of a join by its join keys first, if that leaves far fewer rows. The joins
 * then run on groups, and the many rows are grouped by a key and not by all that it stands for. A
 * join repeats or drops a partial result just as it would have its rows.
 *
 * <pre>
 * Aggregate(name; sum(x))          Aggregate(name; sum(s))
 *   Join(k = id)             =>      Join(k = id)
 *     facts                            Aggregate(k; s = sum(x))
 *     names                              facts
 *                                      names
 * </pre>
 */
public final class AggregateBeforeJoin implements PlanRule {
  private static final double FEWEST_ROWS = 100_000;
  private static final double LEAST_REDUCTION = 3;

  private final TableFiles files;

  public AggregateBeforeJoin(TableFiles files) {
    this.files = files;
  }

  @Override
  public QueryPlan apply(QueryPlan plan) {
    Estimator estimator = new Estimator(files, plan.shared());
    return Trees.map(
        plan,
        tree ->
            tree.transformDown(
                node ->
                    node instanceof Aggregate aggregate && isMovable(aggregate.input())
                        ? split(aggregate, estimator)
                        : node));
  }

  /** Follows the larger side of each join down, and aggregates where the fewest groups come out. */
  private static Operator split(Aggregate aggregate, Estimator estimator) {
    double rows = estimator.rows(aggregate.input());
    if (rows < FEWEST_ROWS || !Trees.deterministic(aggregate)) {
      return aggregate;
    }
    Operator best = aggregate;
    double fewestGroups = rows / LEAST_REDUCTION;
    Set<Column> neededAbove = new LinkedHashSet<>(aggregate.keys());
    boolean padded = false;
    Operator facts = aggregate.input();
    while (facts instanceof Join join && isMovable(join)) {
      facts =
          estimator.rows(join.left()) < estimator.rows(join.right()) ? join.right() : join.left();
      padded |= join.kind() == Join.Kind.LEFT && facts == join.right();
      neededAbove.addAll(join.condition().columns());
      Set<Column> own = Columns.output(facts);
      List<Column> keys = neededAbove.stream().filter(own::contains).toList();
      double groups = estimator.estimate(facts).groups(keys);
      if (!keys.isEmpty()
          && groups < Math.min(fewestGroups, estimator.rows(facts) / LEAST_REDUCTION)
          && (padded ? ignorePadding(aggregate.calls()) : !own.containsAll(aggregate.keys()))) {
        Operator candidate = split(aggregate, facts, keys);
        if (candidate != null) {
          best = candidate;
          fewestGroups = groups;
        }
      }
    }
    return best;
  }

  private static @Nullable Operator split(Aggregate aggregate, Operator facts, List<Column> keys) {
    Set<Column> own = Columns.output(facts);
    TwoStepAggregates steps =
        TwoStepAggregates.of(aggregate.calls(), term -> Collections.disjoint(own, term.columns()));
    if (steps == null) {
      return null;
    }
    Aggregate partial = new Aggregate(keys, steps.first(), facts);
    if (!own.containsAll(Columns.inExpressions(partial))) {
      return null;
    }
    Operator joins = aggregate.input().transformUp(node -> node == facts ? partial : node);
    return Project.extend(
        steps.results(), new Aggregate(aggregate.keys(), steps.second(), aggregate.seeds(), joins));
  }

  private static boolean isMovable(Operator node) {
    return node instanceof Join join
        && (join.kind() == Join.Kind.INNER || join.kind() == Join.Kind.LEFT)
        && join.condition().deterministic();
  }

  /** A padded row has no partial results, so it must add nothing to any call. */
  private static boolean ignorePadding(List<AggregateCall> calls) {
    return calls.stream()
        .allMatch(call -> call.arguments().stream().anyMatch(Column.class::isInstance));
  }
}
