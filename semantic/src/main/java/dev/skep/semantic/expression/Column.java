package dev.skep.semantic.expression;

import dev.skep.exec.type.DataType;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A column of a plan, and a reference to it. One operator defines it; its id is its identity, and
 * its name is only for people.
 */
public record Column(long id, String name, DataType type) implements Expression {
  private static final AtomicLong NEXT_ID = new AtomicLong(1);

  public static Column fresh(String name, DataType type) {
    return new Column(NEXT_ID.getAndIncrement(), name, type);
  }

  /** A new column with this one's name and type. */
  public Column renewed() {
    return fresh(name, type);
  }

  public static List<DataType> types(List<? extends Expression> expressions) {
    return expressions.stream().map(Expression::type).toList();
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
  public boolean equals(@Nullable Object other) {
    return other instanceof Column column && id == column.id;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(id);
  }

  @Override
  public String toString() {
    return name + "#" + id;
  }
}
