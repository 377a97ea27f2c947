package dev.skep.semantic.plan;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.tree.TreeNode;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Groups by input columns, all different, which keep their ids. Grouping sets are an {@link Expand}
 * below. The optimizer rewrites DISTINCT calls away.
 *
 * @param seeds the boxed keys of the groups that exist even without input: one empty list for a
 *     global aggregate, and one for each empty grouping set
 */
public record Aggregate(
    List<Column> keys,
    List<AggregateCall> calls,
    List<List<@Nullable Object>> seeds,
    Operator input)
    implements UnaryNode {
  /** A plain GROUP BY, or without keys a global aggregate. */
  public Aggregate(List<Column> keys, List<AggregateCall> calls, Operator input) {
    this(keys, calls, keys.isEmpty() ? List.of(List.of()) : List.of(), input);
  }

  @Override
  public List<Column> output() {
    return Operator.concat(keys, calls.stream().map(AggregateCall::column).toList());
  }

  @Override
  public Aggregate withInput(Operator input) {
    return new Aggregate(keys, calls, seeds, input);
  }

  @Override
  public Operator mapExpressions(UnaryOperator<Expression> rewrite) {
    List<AggregateCall> rewritten = TreeNode.mapAll(calls, call -> call.mapExpressions(rewrite));
    return rewritten == calls ? this : new Aggregate(keys, rewritten, seeds, input);
  }

  @Override
  public String describe() {
    return "Aggregate by " + keys + " " + calls;
  }
}
