package dev.skep.semantic.expression;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import java.util.List;

/** Whether a value is NULL. */
public record IsNull(Expression input) implements Expression {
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
    return new IsNull(children.get(0));
  }

  @Override
  public String toString() {
    return "(" + input + " IS NULL)";
  }
}
