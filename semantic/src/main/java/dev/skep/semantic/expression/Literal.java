package dev.skep.semantic.expression;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A constant in its boxed form, pointing into no reusable buffer. */
public record Literal(@Nullable Object value, DataType type) implements Expression {
  public static final Literal TRUE = new Literal(true, PrimitiveType.BOOLEAN);
  public static final Literal FALSE = new Literal(false, PrimitiveType.BOOLEAN);

  public static Literal nullOf(DataType type) {
    return new Literal(null, type);
  }

  public static Literal of(boolean value) {
    return value ? TRUE : FALSE;
  }

  public static Literal of(int value) {
    return new Literal(value, PrimitiveType.INT);
  }

  public static Literal of(long value) {
    return new Literal(value, PrimitiveType.BIGINT);
  }

  public static Literal of(String value) {
    return new Literal(Text.of(value), PrimitiveType.STRING);
  }

  /** The arguments that are constants other than NULL, by index, as a {@link CallSite} has them. */
  public static Map<Integer, Object> constantsAmong(List<? extends Expression> arguments) {
    Map<Integer, Object> constants = new HashMap<>();
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i) instanceof Literal literal && literal.value != null) {
        constants.put(i, literal.value);
      }
    }
    return constants;
  }

  @Override
  public List<Expression> children() {
    return List.of();
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return this;
  }

  @Override
  public String toString() {
    if (value == null) {
      return "NULL";
    }
    return type.isNumeric() || type.isNested() || value instanceof Boolean
        ? value.toString()
        : "'" + value + "'";
  }
}
