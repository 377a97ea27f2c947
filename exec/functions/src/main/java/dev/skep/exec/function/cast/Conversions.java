package dev.skep.exec.function.cast;

import static dev.skep.exec.type.PrimitiveType.BIGINT;
import static dev.skep.exec.type.PrimitiveType.BOOLEAN;
import static dev.skep.exec.type.PrimitiveType.DATE;
import static dev.skep.exec.type.PrimitiveType.DOUBLE;
import static dev.skep.exec.type.PrimitiveType.FLOAT;
import static dev.skep.exec.type.PrimitiveType.INT;
import static dev.skep.exec.type.PrimitiveType.SMALLINT;
import static dev.skep.exec.type.PrimitiveType.STRING;
import static dev.skep.exec.type.PrimitiveType.TIMESTAMP;
import static dev.skep.exec.type.PrimitiveType.TIMESTAMP_LOCAL_ZONE;
import static dev.skep.exec.type.PrimitiveType.TINYINT;
import static dev.skep.exec.type.PrimitiveType.VOID;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.Argument;
import dev.skep.exec.function.ScalarFunction;
import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.VarcharType;
import dev.skep.exec.value.Decimals;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Which types convert to which, and the type in which two of them meet. */
public final class Conversions {
  private static final List<DataType> INSTANTS = List.of(DATE, TIMESTAMP, TIMESTAMP_LOCAL_ZONE);
  private static final int DECIMAL_RANK = 4;

  private Conversions() {}

  /** The function that casts; throws an error without a position if there is none. */
  public static ScalarFunction cast(DataType from, DataType to) {
    ScalarFunction cast = Casts.find(from, to);
    if (cast == null) {
      throw ErrorCode.TYPE_MISMATCH.raise("cannot cast " + from + " to " + to);
    }
    return cast;
  }

  public static boolean canCast(DataType from, DataType to) {
    return Casts.find(from, to) != null;
  }

  /** Whether Hive converts a function's argument or a changed column without being asked. */
  public static boolean isImplicit(DataType from, DataType to) {
    if (from.equals(to) || from == VOID) {
      return true;
    } else if (to.isCharacter()) {
      return from.isCharacter() || from.isNumeric() || isInstant(from);
    } else if (from.isCharacter()) {
      return to == DOUBLE;
    } else if (from.isNested()) {
      return forUnion(from, to).equals(Optional.of(to));
    }
    return from.isNumeric() && to.isNumeric() && numericRank(from) <= numericRank(to);
  }

  /** The type in which =, &lt; and IN compare. */
  public static Optional<DataType> forComparison(DataType a, DataType b) {
    return meet(
        a,
        b,
        (x, y) -> {
          if (x.isCharacter() || y.isCharacter()) {
            DataType other = x.isCharacter() ? y : x;
            return Optional.of(other.isNumeric() || other == BOOLEAN ? DOUBLE : other);
          }
          return comparesAsNumber(x) && comparesAsNumber(y)
              ? Optional.of(DOUBLE)
              : Optional.empty();
        });
  }

  /** The type of a UNION's column. */
  public static Optional<DataType> forUnion(DataType a, DataType b) {
    return meet(
        a,
        b,
        (x, y) ->
            isImplicit(x, y)
                ? Optional.of(y.isCharacter() ? STRING : y)
                : isImplicit(y, x) ? Optional.of(STRING) : Optional.empty());
  }

  /** The type of CASE, COALESCE and an array's elements. */
  public static Optional<DataType> common(DataType a, DataType b) {
    return meet(
        a,
        b,
        (x, y) ->
            (x.isCharacter() && isImplicit(y, x)) || (y.isCharacter() && isImplicit(x, y))
                ? Optional.of(STRING)
                : Optional.empty());
  }

  /** The decimal type of an operand beside a decimal: a constant integer counts its digits. */
  public static DecimalType asDecimal(Argument operand) {
    return operand.type().isIntegral() && operand.value() instanceof Number number
        ? new DecimalType(BigDecimal.valueOf(number.longValue()).precision(), 0)
        : asDecimal(operand.type());
  }

  /** The decimal type that holds a type's values. */
  public static DecimalType asDecimal(DataType type) {
    if (type instanceof DecimalType decimal) {
      return decimal;
    }
    return type.isIntegral() || type == VOID
        ? new DecimalType(type == VOID ? 1 : List.of(3, 5, 10, 19).get(numericRank(type)), 0)
        : new DecimalType(DecimalType.MAX_PRECISION, 18);
  }

  /** A numeric type's place in tinyint, smallint, int, bigint, decimal, float, double. */
  public static int numericRank(DataType type) {
    if (type instanceof DecimalType) {
      return DECIMAL_RANK;
    }
    return switch ((PrimitiveType) type) {
      case TINYINT -> 0;
      case SMALLINT -> 1;
      case INT -> 2;
      case BIGINT -> 3;
      case FLOAT -> 5;
      default -> 6;
    };
  }

  /** True for date and the two timestamps. */
  public static boolean isInstant(DataType type) {
    return INSTANTS.contains(type);
  }

  private static boolean comparesAsNumber(DataType type) {
    return type.isNumeric() || type == BOOLEAN || type == TIMESTAMP;
  }

  /** Decides for two primitive types of different families. */
  private interface AcrossFamilies {
    Optional<DataType> meet(DataType a, DataType b);
  }

  private static Optional<DataType> meet(DataType a, DataType b, AcrossFamilies across) {
    if (a.equals(b) || b == VOID) {
      return Optional.of(a);
    } else if (a == VOID) {
      return Optional.of(b);
    } else if (a.isNested() || b.isNested()) {
      return meetNested(a, b, across);
    } else if (a.isNumeric() && b.isNumeric()) {
      return Optional.of(widerNumber(a, b));
    } else if (a instanceof CharType x && b instanceof CharType y) {
      return Optional.of(x.length() > y.length() ? x : y);
    } else if (a instanceof VarcharType x && b instanceof VarcharType y) {
      return Optional.of(x.length() > y.length() ? x : y);
    } else if (a.isCharacter() && b.isCharacter()) {
      return Optional.of(STRING);
    } else if (isInstant(a) && isInstant(b)) {
      return Optional.of(INSTANTS.indexOf(a) > INSTANTS.indexOf(b) ? a : b);
    }
    return across.meet(a, b);
  }

  private static DataType widerNumber(DataType a, DataType b) {
    DataType wider = numericRank(a) > numericRank(b) ? a : b;
    if (!(wider instanceof DecimalType)) {
      return wider;
    }
    DecimalType x = asDecimal(a);
    DecimalType y = asDecimal(b);
    return Decimals.typeOf(
        Math.max(Decimals.integerDigits(x), Decimals.integerDigits(y)),
        Math.max(x.scale(), y.scale()));
  }

  private static Optional<DataType> meetNested(DataType a, DataType b, AcrossFamilies across) {
    if (!NestedTypes.sameShape(a, b)) {
      return Optional.empty();
    }
    List<DataType> others = NestedTypes.parts(b);
    List<DataType> met = new ArrayList<>();
    for (DataType part : NestedTypes.parts(a)) {
      Optional<DataType> type = meet(part, others.get(met.size()), across);
      if (type.isEmpty()) {
        return type;
      }
      met.add(type.get());
    }
    return Optional.of(NestedTypes.withParts(a, met));
  }
}
