package dev.skep.exec.function.general;

import static dev.skep.exec.type.PrimitiveType.VOID;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.Cost;
import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.Sql;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Values;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Functions that test values or choose among them. */
public final class Choices {
  private Choices() {}

  @Scalar(
      name = "istrue",
      doc = "Whether a is true; never NULL.",
      example = "NULL IS TRUE = false",
      canFail = false,
      cost = Cost.LOW)
  @Typed("ofCondition")
  public static boolean isTrue(@Nullable Object a) {
    return a instanceof Boolean holds && holds;
  }

  @Scalar(
      name = "isnottrue",
      doc = "Whether a is false or NULL.",
      example = "NULL IS NOT TRUE = true",
      canFail = false,
      cost = Cost.LOW)
  @Typed("ofCondition")
  public static boolean isNotTrue(@Nullable Object a) {
    return !isTrue(a);
  }

  @Scalar(
      name = "isfalse",
      doc = "Whether a is false; never NULL.",
      example = "false IS FALSE = true",
      canFail = false,
      cost = Cost.LOW)
  @Typed("ofCondition")
  public static boolean isFalse(@Nullable Object a) {
    return a instanceof Boolean holds && !holds;
  }

  @Scalar(
      name = "isnotfalse",
      doc = "Whether a is true or NULL.",
      example = "NULL IS NOT FALSE = true",
      canFail = false,
      cost = Cost.LOW)
  @Typed("ofCondition")
  public static boolean isNotFalse(@Nullable Object a) {
    return !isFalse(a);
  }

  @Scalar(
      name = "greatest",
      doc = "The greatest argument; NULL if one is NULL.",
      example = "greatest(1, 3, 2) = 3",
      canFail = false)
  @Typed("comparedType")
  public static @Nullable Object greatest(@Nullable Object... values) {
    return extreme(values, 1);
  }

  @Scalar(
      name = "least",
      doc = "The least argument; NULL if one is NULL.",
      example = "least('b', 'a') = a",
      canFail = false)
  @Typed("comparedType")
  public static @Nullable Object least(@Nullable Object... values) {
    return extreme(values, -1);
  }

  @Scalar(
      name = "field",
      doc = "The position of the first further argument that has a's type and value; else 0.",
      example = "field('b', 'a', 'b') = 2",
      canFail = false)
  public static int field(CallSite site, @Nullable Object sought, @Nullable Object... candidates) {
    List<DataType> types = site.function().argumentTypes();
    for (int i = 0; sought != null && i < candidates.length; i++) {
      if (sameKind(types.get(0), types.get(i + 1)) && Values.compare(sought, candidates[i]) == 0) {
        return i + 1;
      }
    }
    return 0;
  }

  @Scalar(
      name = "assert_true",
      doc = "Fails the statement unless a is true; gives NULL.",
      example = "assert_true(1 < 2) = NULL",
      deterministic = false)
  @Sql(VOID)
  public static @Nullable Object assertTrue(@Nullable Boolean condition) {
    if (!isTrue(condition)) {
      throw ErrorCode.INVALID_VALUE.raise("ASSERT_TRUE(): assertion failed.");
    }
    return null;
  }

  /** Lengths, precisions and scales do not count. */
  private static boolean sameKind(DataType a, DataType b) {
    return a.equals(b)
        || (a.getClass() == b.getClass() && !(a instanceof PrimitiveType) && !a.isNested());
  }

  private static @Nullable Object extreme(@Nullable Object[] values, int side) {
    Object best = values[0];
    for (Object value : values) {
      if (value == null) {
        return null;
      }
      best = Integer.signum(Values.compare(value, best)) == side ? value : best;
    }
    return best;
  }

  static Signature comparedType(Signature call) {
    Optional<DataType> asText =
        call.types().stream().anyMatch(DataType::isNested)
            ? Optional.empty()
            : Optional.of(PrimitiveType.STRING);
    DataType common = VOID;
    for (DataType type : call.expect(2, Integer.MAX_VALUE).types()) {
      common =
          Conversions.forComparison(common, type)
              .or(() -> asText)
              .orElseThrow(() -> call.refuse("they cannot be compared"));
    }
    return call.takesAll(common).returns(common);
  }

  static Signature ofCondition(Signature call) {
    return call.takes(0, PrimitiveType.BOOLEAN);
  }
}
