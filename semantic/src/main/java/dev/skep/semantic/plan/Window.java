package dev.skep.semantic.plan;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.tree.TreeNode;
import java.util.List;
import java.util.function.UnaryOperator;

/** Adds a column for each call over one partitioning and order. */
public record Window(
    List<Column> partitionBy, List<SortKey> orderBy, List<WindowCall> calls, Operator input)
    implements UnaryNode {
  @Override
  public List<Column> output() {
    return Operator.concat(input.output(), calls.stream().map(WindowCall::column).toList());
  }

  @Override
  public Window withInput(Operator input) {
    return new Window(partitionBy, orderBy, calls, input);
  }

  @Override
  public Operator mapExpressions(UnaryOperator<Expression> rewrite) {
    List<WindowCall> rewritten = TreeNode.mapAll(calls, call -> call.mapExpressions(rewrite));
    return rewritten == calls ? this : new Window(partitionBy, orderBy, rewritten, input);
  }

  @Override
  public String describe() {
    return "Window by " + partitionBy + " order " + orderBy + " " + calls;
  }
}
