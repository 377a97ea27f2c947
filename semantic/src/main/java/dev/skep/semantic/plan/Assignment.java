package dev.skep.semantic.plan;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;

/** A column and its value. A column is passed on by being assigned to itself. */
public record Assignment(Column column, Expression value) {
  public static Assignment identity(Column column) {
    return new Assignment(column, column);
  }

  public static Assignment fresh(String name, Expression value) {
    return new Assignment(Column.fresh(name, value.type()), value);
  }

  public boolean isIdentity() {
    return column.equals(value);
  }

  @Override
  public String toString() {
    return isIdentity() ? column.toString() : column + " := " + value;
  }
}
