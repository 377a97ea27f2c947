package dev.skep.semantic.expression;

import dev.skep.exec.type.DataType;
import java.util.List;

/** A conversion, written or implied. */
public record Cast(Expression input, DataType type) implements Expression {
  /** The input itself if it has the type already. */
  public static Expression to(DataType type, Expression input) {
    if (input.type().equals(type)) {
      return input;
    }
    return input instanceof Literal literal && literal.value() == null
        ? Literal.nullOf(type)
        : new Cast(input, type);
  }

  @Override
  public List<Expression> children() {
    return List.of(input);
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new Cast(children.get(0), type);
  }

  @Override
  public String toString() {
    return "CAST(" + input + " AS " + type + ")";
  }
}
