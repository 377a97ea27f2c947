package dev.skep.semantic.plan;

import dev.skep.exec.type.DataType;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Subquery;
import java.util.List;

/**
 * A subquery in an expression. Its plan may use columns of the queries around it.
 *
 * @param value for SCALAR the plan's column to return; for EXISTS, TRUE; for ANY the test, over the
 *     plan's columns and outer ones. {@code a IN (...)} is ANY with {@code a = column}, and ALL is
 *     NOT of ANY with the test negated.
 */
public record PlanSubquery(Kind kind, Operator plan, Expression value) implements Subquery {
  /** What is made of the plan's rows. */
  public enum Kind {
    /** The value in the only row, or NULL without one. A second row is an error. */
    SCALAR,
    EXISTS,
    /** The three-valued OR of the test over all rows. */
    ANY
  }

  @Override
  public DataType type() {
    return value.type();
  }

  @Override
  public List<Expression> children() {
    return List.of(value);
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new PlanSubquery(kind, plan, children.get(0));
  }

  @Override
  public String toString() {
    return kind + "(" + value + ")";
  }
}
