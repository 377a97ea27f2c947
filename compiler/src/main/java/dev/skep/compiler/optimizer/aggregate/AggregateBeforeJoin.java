package dev.skep.compiler.optimizer.aggregate;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.PlanRule;
import dev.skep.compiler.statistics.Estimator;
import dev.skep.compiler.statistics.KeyMatch;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.AggregateCall;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.JoinKeys;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.QueryPlan;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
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
                node -> node instanceof Aggregate aggregate ? split(aggregate, estimator) : node));
  }

  /** Follows the larger side of each join down, and aggregates where the fewest groups come out. */
  private static Operator split(Aggregate aggregate, Estimator estimator) {
    Project above = projectionBelow(aggregate);
    if (!isMovable(above.input())) {
      return aggregate;
    }
    double rows = estimator.rows(above.input());
    if (rows < FEWEST_ROWS || !Trees.deterministic(aggregate) || !Trees.deterministic(above)) {
      return aggregate;
    }
    Operator best = aggregate;
    double fewestGroups = rows / LEAST_REDUCTION;
    Set<Column> neededAbove = sources(aggregate.keys(), above);
    boolean padded = false;
    Operator facts = above.input();
    while (facts instanceof Join join && isMovable(join)) {
      facts =
          estimator.rows(join.left()) < estimator.rows(join.right()) ? join.right() : join.left();
      padded |= join.kind() == Join.Kind.LEFT && facts == join.right();
      neededAbove.addAll(join.condition().columns());
      Set<Column> own = Columns.output(facts);
      List<Column> keys = neededAbove.stream().filter(own::contains).toList();
      double groups = groups(facts, keys, join, estimator);
      if (!keys.isEmpty()
          && groups < Math.min(fewestGroups, estimator.rows(facts) / LEAST_REDUCTION)
          && (padded
              ? ignorePadding(aggregate.calls())
              : !own.containsAll(sources(aggregate.keys(), above)))) {
        Operator candidate = split(aggregate, above, facts, keys);
        if (candidate != null) {
          best = candidate;
          fewestGroups = groups;
        }
      }
    }
    return best;
  }

  private static @Nullable Operator split(
      Aggregate aggregate, Project above, Operator facts, List<Column> keys) {
    Set<Column> own = Columns.output(facts);
    Predicate<Expression> foreign =
        value -> Collections.disjoint(own, sources(value.columns(), above));
    // The least or greatest of the other sides' values is the same however often each is seen.
    Map<Boolean, List<AggregateCall>> staying =
        aggregate.calls().stream()
            .collect(
                Collectors.partitioningBy(
                    call ->
                        call.function().combiner().ignoresRepeats()
                            && foreign.test(call.filter())
                            && call.arguments().stream().allMatch(foreign)));
    TwoStepAggregates steps =
        TwoStepAggregates.of(Objects.requireNonNull(staying.get(false)), foreign);
    if (steps == null) {
      return null;
    }
    Aggregate partial = new Aggregate(keys, steps.first(), facts);
    if (!own.containsAll(Columns.inExpressions(partial))) {
      return null;
    }
    Operator joins = above.input().transformUp(node -> node == facts ? partial : node);
    Set<Column> left = Columns.output(joins);
    List<Assignment> computed =
        above.assignments().stream()
            .filter(each -> !each.isIdentity() && left.containsAll(each.value().columns()))
            .toList();
    List<AggregateCall> calls =
        Operator.concat(steps.second(), Objects.requireNonNull(staying.get(true)));
    return Project.extend(
        steps.results(),
        new Aggregate(aggregate.keys(), calls, aggregate.seeds(), Project.extend(computed, joins)));
  }

  /** A lone join key has no more values than the join takes it to have. */
  private static double groups(Operator facts, List<Column> keys, Join join, Estimator estimator) {
    double groups = estimator.estimate(facts).groups(keys);
    if (facts instanceof Aggregate) {
      // Its own estimate knows nothing of the join, so it would be grouped again and again.
      return groups;
    }
    for (Comparison equality : JoinKeys.of(join).equalities()) {
      if (keys.equals(List.of(facts == join.left() ? equality.left() : equality.right()))) {
        KeyMatch match =
            new KeyMatch(
                estimator.estimate(join.left()).of(equality.left()),
                estimator.estimate(join.right()).of(equality.right()));
        groups = Math.min(groups, match.odds());
      }
    }
    return groups;
  }

  /** One that passes everything on, if there is none. */
  private static Project projectionBelow(Aggregate aggregate) {
    return aggregate.input() instanceof Project project
        ? project
        : Project.of(aggregate.input().output(), aggregate.input());
  }

  /** The columns that some of a projection's are made of. */
  private static Set<Column> sources(Collection<Column> columns, Project project) {
    Map<Column, Expression> computed = Columns.computed(project);
    Set<Column> sources = new LinkedHashSet<>();
    columns.forEach(column -> sources.addAll(computed.getOrDefault(column, column).columns()));
    return sources;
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
