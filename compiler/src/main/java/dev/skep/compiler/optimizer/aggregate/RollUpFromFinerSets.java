package dev.skep.compiler.optimizer.aggregate;

import dev.skep.compiler.optimizer.analysis.Aggregates;
import dev.skep.compiler.optimizer.analysis.Renaming;
import dev.skep.compiler.optimizer.analysis.Sharing;
import dev.skep.compiler.optimizer.rule.PlanRule;
import dev.skep.compiler.statistics.Estimator;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.exec.function.Combiner;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.AggregateCall;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Expand;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Union;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Where the finest groups are many, computes each grouping set from the next finer one, so that
 * they are not grouped once for every set. Sums, minimums and maximums can be taken in any steps.
 *
 * <pre>
 * Aggregate(a, b, set; sum(s))          ab: Aggregate(a, b; s = sum(x))
 *   Expand(sets of a, b)          =>    a: Aggregate(a; t = sum(s)) over ab
 *     Aggregate(a, b; s = sum(x))       Union(ab, a, Aggregate(sum(t)) over a)
 * </pre>
 */
public final class RollUpFromFinerSets implements PlanRule {
  private static final double FEWEST_GROUPS = 100_000;

  /** Each set takes a stage, which pays neither for very few sets nor for a large cube. */
  private static final int FEWEST_SETS = 4;

  private static final int MOST_SETS = 16;

  private final TableFiles files;

  /** A shared plan's groups. Its {@code reader} is copied wherever it is used. */
  private record Level(List<Column> keys, List<Column> results, Operator reader) {}

  public RollUpFromFinerSets(TableFiles files) {
    this.files = files;
  }

  @Override
  public QueryPlan apply(QueryPlan plan) {
    Estimator estimator = new Estimator(files, plan.shared());
    return Sharing.rewrite(
        plan,
        (tree, sharing) ->
            tree.transformDown(
                node ->
                    node instanceof Aggregate sets
                            && sets.input() instanceof Expand expand
                            && expand.input() instanceof Aggregate finest
                            && arePlainSets(sets, expand, finest)
                            && sets.calls().stream().allMatch(call -> rollsUp(call, finest))
                            && estimator.rows(finest) >= FEWEST_GROUPS
                        ? cascade(sets, expand, finest, sharing)
                        : node));
  }

  private static Operator cascade(
      Aggregate sets, Expand expand, Aggregate finest, Sharing sharing) {
    List<Column> finestResults =
        sets.calls().stream().map(call -> (Column) call.arguments().get(0)).toList();
    List<Level> levels = new ArrayList<>();
    levels.add(new Level(finest.keys(), finestResults, sharing.share("groups", finest)));
    List<List<Expression>> finestFirst = new ArrayList<>(expand.projections());
    finestFirst.sort(Comparator.comparingInt(projection -> -keysOf(projection).size()));
    List<Operator> branches = new ArrayList<>();
    for (List<Expression> projection : finestFirst) {
      List<Column> keys = keysOf(projection);
      Level level =
          levels.stream()
              .filter(finer -> finer.keys().containsAll(keys))
              .min(Comparator.comparingInt(finer -> finer.keys().size()))
              .orElseThrow();
      if (level.keys().size() > keys.size()) {
        level = coarser(level, keys, sets.calls(), sharing);
        levels.add(level);
      }
      branches.add(branch(level, projection, sets.calls()));
    }
    return new Union(
        Operator.concat(expand.added(), sets.calls().stream().map(AggregateCall::column).toList()),
        branches,
        branches.stream().map(Operator::output).toList());
  }

  private static Level coarser(
      Level finer, List<Column> keys, List<AggregateCall> calls, Sharing sharing) {
    List<AggregateCall> again =
        IntStream.range(0, calls.size())
            .mapToObj(i -> Aggregates.call(calls.get(i).function().name(), finer.results().get(i)))
            .toList();
    return new Level(
        keys,
        again.stream().map(AggregateCall::column).toList(),
        sharing.share("groups", new Aggregate(keys, again, finer.reader())));
  }

  private static Operator branch(
      Level level, List<Expression> projection, List<AggregateCall> calls) {
    List<Assignment> values = new ArrayList<>();
    projection.forEach(value -> values.add(Assignment.fresh("key", value)));
    for (int i = 0; i < calls.size(); i++) {
      Column result = calls.get(i).column();
      values.add(Assignment.fresh(result.name(), Cast.to(result.type(), level.results().get(i))));
    }
    return new Renaming().copy(new Project(values, level.reader()));
  }

  /** Whether each set groups by some of the finest keys, and shares no group with another. */
  private static boolean arePlainSets(Aggregate sets, Expand expand, Aggregate finest) {
    List<List<Expression>> projections = expand.projections();
    return projections.size() >= FEWEST_SETS
        && projections.size() <= MOST_SETS
        && Set.copyOf(sets.keys()).equals(Set.copyOf(expand.added()))
        && expand.expressions().stream()
            .allMatch(value -> value instanceof Literal || finest.keys().contains(value))
        && IntStream.range(0, expand.added().size()).anyMatch(i -> tellsApart(projections, i))
        && projections.stream().filter(set -> keysOf(set).isEmpty()).count() == sets.seeds().size();
  }

  private static boolean tellsApart(List<List<Expression>> projections, int place) {
    return projections.stream()
            .map(projection -> projection.get(place))
            .filter(value -> value instanceof Literal && value.type().isIntegral())
            .distinct()
            .count()
        == projections.size();
  }

  /** A sum must be of counts or of sums that are too small to overflow on the way. */
  private static boolean rollsUp(AggregateCall call, Aggregate finest) {
    Combiner combiner = call.function().combiner();
    if (call.distinct()
        || !call.filter().equals(Literal.TRUE)
        || !(combiner == Combiner.SUM || combiner.ignoresRepeats())) {
      return false;
    }
    return finest.calls().stream()
        .anyMatch(
            first ->
                call.arguments().equals(List.of(first.column()))
                    && first.function().combiner().ignoresRepeats() == combiner.ignoresRepeats()
                    && TwoStepAggregates.of(List.of(first)) != null);
  }

  private static List<Column> keysOf(List<Expression> projection) {
    return projection.stream()
        .filter(Column.class::isInstance)
        .map(Column.class::cast)
        .distinct()
        .toList();
  }
}
