package dev.skep.semantic.expression;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import java.util.List;

/** Three-valued OR, which stops at the first true term. */
public record Or(List<Expression> terms) implements Expression {
  @Override
  public DataType type() {
    return PrimitiveType.BOOLEAN;
  }

  @Override
  public List<Expression> children() {
    return terms;
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new Or(children);
  }

  @Override
  public String toString() {
    return "(" + Expressions.join(terms, " OR ") + ")";
  }
}
