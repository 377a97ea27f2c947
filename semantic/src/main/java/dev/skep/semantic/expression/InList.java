package dev.skep.semantic.expression;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import java.util.ArrayList;
import java.util.List;

/** {@code value IN (candidates)}, three-valued, all of one type. */
public record InList(Expression value, List<Expression> candidates) implements Expression {
  @Override
  public DataType type() {
    return PrimitiveType.BOOLEAN;
  }

  @Override
  public List<Expression> children() {
    List<Expression> children = new ArrayList<>(candidates.size() + 1);
    children.add(value);
    children.addAll(candidates);
    return children;
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new InList(children.get(0), children.subList(1, children.size()));
  }

  @Override
  public String toString() {
    return "(" + value + " IN (" + Expressions.join(candidates, ", ") + "))";
  }
}
