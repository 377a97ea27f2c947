package dev.skep.semantic.expression;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import java.util.List;

/** Three-valued NOT. */
public record Not(Expression input) implements Expression {
  @Override
  public DataType type() {
    return PrimitiveType.BOOLEAN;
  }

  @Override
  public List<Expression> children() {
    return List.of(input);
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new Not(children.get(0));
  }

  @Override
  public String toString() {
    return "NOT " + input;
  }
}
