package dev.skep.semantic.plan;

import dev.skep.exec.function.AggregateFunction;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.tree.TreeNode;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One aggregate and the column that holds its result. {@code count(*)} has no arguments.
 *
 * @param filter only rows for which this is true are added
 */
public record AggregateCall(
    Column column,
    AggregateFunction function,
    List<Expression> arguments,
    boolean distinct,
    Expression filter) {
  public static AggregateCall of(AggregateFunction function, List<Expression> arguments) {
    return new AggregateCall(
        Column.fresh(function.name(), function.resultType()),
        function,
        arguments,
        false,
        Literal.TRUE);
  }

  AggregateCall mapExpressions(UnaryOperator<Expression> rewrite) {
    List<Expression> newArguments = TreeNode.mapAll(arguments, rewrite);
    Expression newFilter = rewrite.apply(filter);
    return newArguments == arguments && newFilter == filter
        ? this
        : new AggregateCall(column, function, newArguments, distinct, newFilter);
  }

  @Override
  public String toString() {
    return column
        + " := "
        + function.name()
        + (distinct ? "(DISTINCT " : "(")
        + Expressions.join(arguments, ", ")
        + ")"
        + (filter.equals(Literal.TRUE) ? "" : " FILTER " + filter);
  }
}
