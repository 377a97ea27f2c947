package dev.skep.semantic.plan;

import dev.skep.exec.function.WindowFrame;
import dev.skep.exec.function.WindowFunction;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.tree.TreeNode;
import java.util.List;
import java.util.function.UnaryOperator;

/** One window function and the column that holds its result. */
public record WindowCall(
    Column column,
    WindowFunction function,
    List<Expression> arguments,
    WindowFrame frame,
    boolean ignoreNulls) {
  WindowCall mapExpressions(UnaryOperator<Expression> rewrite) {
    List<Expression> rewritten = TreeNode.mapAll(arguments, rewrite);
    return rewritten == arguments
        ? this
        : new WindowCall(column, function, rewritten, frame, ignoreNulls);
  }

  @Override
  public String toString() {
    return column
        + " := "
        + function
        + "("
        + Expressions.join(arguments, ", ")
        + ") "
        + (ignoreNulls ? "IGNORE NULLS " : "")
        + frame;
  }
}
