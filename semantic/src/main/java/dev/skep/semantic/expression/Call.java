package dev.skep.semantic.expression;

import dev.skep.exec.function.ScalarFunction;
import dev.skep.exec.type.DataType;
import java.util.List;

/** A scalar function or arithmetic operator, over arguments of exactly its argument types. */
public record Call(ScalarFunction function, List<Expression> arguments) implements Expression {
  @Override
  public DataType type() {
    return function.resultType();
  }

  @Override
  public List<Expression> children() {
    return arguments;
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new Call(function, children);
  }

  @Override
  public String toString() {
    String name = function.name();
    return arguments.size() == 2 && !Character.isLetter(name.charAt(0))
        ? "(" + Expressions.join(arguments, " " + name + " ") + ")"
        : name + "(" + Expressions.join(arguments, ", ") + ")";
  }
}
