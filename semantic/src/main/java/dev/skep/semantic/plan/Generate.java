package dev.skep.semantic.plan;

import dev.skep.exec.function.TableFunction;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.tree.TreeNode;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * LATERAL VIEW: each input row, joined to the rows that a table function makes of it.
 *
 * @param generated one for each of the function's columns
 * @param outer an input row that makes no rows is kept, with NULLs
 */
public record Generate(
    TableFunction function,
    List<Expression> arguments,
    List<Column> generated,
    boolean outer,
    Operator input)
    implements UnaryNode {
  @Override
  public List<Column> output() {
    return Operator.concat(input.output(), generated);
  }

  @Override
  public Generate withInput(Operator input) {
    return new Generate(function, arguments, generated, outer, input);
  }

  @Override
  public Operator mapExpressions(UnaryOperator<Expression> rewrite) {
    List<Expression> rewritten = TreeNode.mapAll(arguments, rewrite);
    return rewritten == arguments
        ? this
        : new Generate(function, rewritten, generated, outer, input);
  }

  @Override
  public String describe() {
    return "Generate "
        + (outer ? "OUTER " : "")
        + generated
        + " := "
        + function.name()
        + "("
        + Expressions.join(arguments, ", ")
        + ")";
  }
}
