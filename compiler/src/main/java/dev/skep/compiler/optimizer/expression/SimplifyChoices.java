package dev.skep.compiler.optimizer.expression;

import dev.skep.compiler.optimizer.rule.ExpressionRule;
import dev.skep.semantic.expression.Case;
import dev.skep.semantic.expression.Coalesce;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import java.util.ArrayList;
import java.util.List;

/** Drops the branches of CASE and the operands of COALESCE that a constant rules out. */
public final class SimplifyChoices implements ExpressionRule {
  @Override
  public Expression rewrite(Expression expression) {
    if (expression instanceof Case choice) {
      return simplify(choice);
    }
    return expression instanceof Coalesce coalesce ? simplify(coalesce) : expression;
  }

  private static Expression simplify(Case choice) {
    List<Case.Branch> open = new ArrayList<>();
    Expression otherwise = choice.otherwise();
    for (Case.Branch branch : choice.branches()) {
      if (branch.condition().equals(Literal.TRUE)) {
        otherwise = branch.result();
        break;
      } else if (!(branch.condition() instanceof Literal)) {
        open.add(branch);
      }
    }
    if (open.isEmpty()) {
      return otherwise;
    }
    return open.size() == choice.branches().size() ? choice : new Case(open, otherwise);
  }

  private static Expression simplify(Coalesce coalesce) {
    List<Expression> open = new ArrayList<>();
    for (Expression operand : coalesce.operands()) {
      if (!(operand instanceof Literal literal)) {
        open.add(operand);
      } else if (literal.value() != null) {
        open.add(operand);
        break;
      }
    }
    if (open.size() <= 1) {
      return open.isEmpty() ? Literal.nullOf(coalesce.type()) : open.get(0);
    }
    return open.size() == coalesce.operands().size() ? coalesce : new Coalesce(open);
  }
}
