package dev.skep.semantic.typing;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.expression.Case;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Coalesce;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import java.util.ArrayList;
import java.util.List;

/** Conversions that the syntax asks for, and the expressions whose branches must agree in type. */
public final class Coercions {
  private Coercions() {}

  /** CAST, and what INSERT does to a value. */
  public static Expression cast(Expression value, DataType type) {
    if (!Conversions.canCast(value.type(), type)) {
      throw ErrorCode.TYPE_MISMATCH.raise("cannot cast " + value.type() + " to " + type);
    }
    return Cast.to(type, value);
  }

  /** Hive takes a number or a string for a condition, as though it were cast to a boolean. */
  public static Expression condition(Expression value) {
    if (!Conversions.canCast(value.type(), PrimitiveType.BOOLEAN)) {
      throw ErrorCode.TYPE_MISMATCH.raise(
          "expected a condition but found a value of type " + value.type());
    }
    return Cast.to(PrimitiveType.BOOLEAN, value);
  }

  /** CASE, from conditions and results in turn, and then perhaps the result of ELSE. */
  public static Expression choice(List<Expression> parts) {
    List<Expression> results = new ArrayList<>();
    for (int i = 1; i < parts.size(); i += 2) {
      results.add(parts.get(i));
    }
    results.add(
        parts.size() % 2 == 1 ? parts.get(parts.size() - 1) : Literal.nullOf(PrimitiveType.VOID));
    List<Expression> unified = unify(results);
    List<Case.Branch> branches = new ArrayList<>();
    for (int i = 0; i < unified.size() - 1; i++) {
      branches.add(new Case.Branch(condition(parts.get(2 * i)), unified.get(i)));
    }
    return new Case(branches, unified.get(unified.size() - 1));
  }

  public static Expression coalesce(List<Expression> operands) {
    return operands.size() == 1 ? operands.get(0) : new Coalesce(unify(operands));
  }

  /** The values, cast to the type that they have in common. */
  public static List<Expression> unify(List<Expression> values) {
    DataType type =
        values.stream().map(Expression::type).reduce(PrimitiveType.VOID, Coercions::common);
    return values.stream().map(value -> Cast.to(type, value)).toList();
  }

  private static DataType common(DataType a, DataType b) {
    return Conversions.common(a, b)
        .orElseThrow(
            () ->
                ErrorCode.TYPE_MISMATCH.raise(
                    "values of the types " + a + " and " + b + " have no common type"));
  }
}
