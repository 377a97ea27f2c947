package dev.skep.compiler.codegen;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Int128;
import java.util.Optional;

/** Inlines the widening casts, which cannot fail and mostly need no code at all. */
record LosslessCasts(Code code) {
  /**
   * Up to here a double holds the digits and the power of ten exactly, so one division rounds
   * right.
   */
  private static final int EXACT_DOUBLE_DIGITS = 15;

  Optional<Value> inline(Value input, DataType target) {
    DataType source = input.type();
    boolean sameParts =
        (source.isIntegral() && target.isIntegral() && digits(source) <= digits(target))
            || (source == PrimitiveType.FLOAT && target == PrimitiveType.DOUBLE)
            || (source.isCharacter() && target == PrimitiveType.STRING);
    if (sameParts) {
      return Optional.of(input.as(target));
    } else if (source.isIntegral() && target == PrimitiveType.DOUBLE) {
      return Optional.of(Value.of(target, input.isNull(), "((double) " + input.value() + ")"));
    } else if (source.isIntegral() && target instanceof DecimalType decimal) {
      return widen(input, new DecimalType(digits(source), 0), decimal);
    } else if (source instanceof DecimalType from && target instanceof DecimalType decimal) {
      return widen(input, from, decimal);
    } else if (source instanceof DecimalType from
        && target == PrimitiveType.DOUBLE
        && from.precision() <= EXACT_DOUBLE_DIGITS) {
      String quotient =
          "(double) " + input.value() + " / " + Int128.powerOfTen(from.scale()) + ".0";
      return Optional.of(
          Value.of(target, input.isNull(), code.declare(double.class, "value", quotient)));
    }
    return Optional.empty();
  }

  private Optional<Value> widen(Value input, DecimalType from, DecimalType to) {
    int addedScale = to.scale() - from.scale();
    if (addedScale < 0
        || addedScale > DecimalType.MAX_LONG_PRECISION
        || to.precision() - addedScale < from.precision()) {
      return Optional.empty();
    }
    DecimalArithmetic arithmetic = new DecimalArithmetic(code);
    if (input.type().layout() == Layout.LONG) {
      return Optional.of(
          new Value(to, input.isNull(), arithmetic.rescale(to, input.value(), from.scale())));
    } else if (addedScale == 0) {
      return Optional.of(input.as(to));
    }
    String factor = Int128.powerOfTen(addedScale) + "L";
    String high =
        code.declare(
            long.class, "high", code.call(Int128.class, "productHigh", input.arguments(), factor));
    return Optional.of(
        Value.of(
            to,
            input.isNull(),
            high,
            code.declare(long.class, "low", input.low() + " * " + factor)));
  }

  private static int digits(DataType integral) {
    return switch ((PrimitiveType) integral) {
      case TINYINT -> 3;
      case SMALLINT -> 5;
      case INT -> 10;
      default -> 19;
    };
  }
}
