package dev.skep.semantic.expression;

import dev.skep.exec.type.DataType;
import java.util.List;

/** The first operand that is not NULL. Nothing after it is evaluated. */
public record Coalesce(List<Expression> operands) implements Expression {
  @Override
  public DataType type() {
    return operands.get(0).type();
  }

  @Override
  public List<Expression> children() {
    return operands;
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new Coalesce(children);
  }

  @Override
  public String toString() {
    return "coalesce(" + Expressions.join(operands, ", ") + ")";
  }
}
