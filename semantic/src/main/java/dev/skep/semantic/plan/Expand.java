package dev.skep.semantic.plan;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.tree.TreeNode;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Gives each input row once per projection, with all its own columns and the added ones.
 *
 * @param projections each holds a value for every added column
 */
public record Expand(List<Column> added, List<List<Expression>> projections, Operator input)
    implements UnaryNode {
  @Override
  public List<Column> output() {
    return Operator.concat(input.output(), added);
  }

  @Override
  public Expand withInput(Operator input) {
    return new Expand(added, projections, input);
  }

  @Override
  public Operator mapExpressions(UnaryOperator<Expression> rewrite) {
    List<List<Expression>> rewritten =
        TreeNode.mapAll(projections, projection -> TreeNode.mapAll(projection, rewrite));
    return rewritten == projections ? this : new Expand(added, rewritten, input);
  }

  @Override
  public String describe() {
    return "Expand " + added + " " + projections;
  }
}
