package dev.skep.compiler.codegen;

import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Int128;
import dev.skep.exec.value.PlainTimes;
import java.util.List;
import java.util.Optional;

/**
 * Inlines casts of decimals and times for their usual values. The others, among them all that fail
 * or warn, go to the cast's method.
 */
record CheckedCasts(FunctionCall call) {
  private static final String DAY = PlainTimes.SECONDS_PER_DAY + "L";

  /** A double holds any smaller integer exactly, so one division rounds right. */
  private static final String EXACT_IN_DOUBLE = (1L << 53) + "L";

  Optional<Value> inline() {
    Value input = call.arguments().get(0);
    DataType source = input.type();
    DataType target = call.function().resultType();
    if (target instanceof DecimalType decimal
        && (source.isIntegral() || source instanceof DecimalType)) {
      return Optional.of(new DecimalArithmetic(call.code()).cast(call, decimal));
    } else if (source instanceof DecimalType decimal
        && decimal.scale() <= DecimalType.MAX_LONG_PRECISION) {
      return fromDecimal(input, Int128.powerOfTen(decimal.scale()), target);
    } else if (source.isCharacter() && target == PrimitiveType.DATE) {
      String days = parse("days", input);
      return Optional.of(call.unless(isPlain(days), () -> List.of(days)));
    } else if (source.isCharacter() && target == PrimitiveType.TIMESTAMP) {
      String seconds = parse("seconds", input);
      return Optional.of(call.unless(isPlain(seconds), () -> List.of(seconds, "0L")));
    } else if (source == PrimitiveType.TIMESTAMP && target == PrimitiveType.DATE) {
      String days = number(call.code().call(Math.class, "floorDiv", input.high(), DAY));
      return Optional.of(Value.of(target, input.isNull(), days));
    } else if (source == PrimitiveType.TIMESTAMP && target.isIntegral()) {
      return Optional.of(call.unless(holds(target, input.high()), () -> List.of(input.high())));
    } else if (source == PrimitiveType.DATE && target == PrimitiveType.TIMESTAMP) {
      return Optional.of(
          Value.of(target, input.isNull(), number(input.value() + " * " + DAY), "0L"));
    }
    return Optional.empty();
  }

  private Optional<Value> fromDecimal(Value input, long unit, DataType target) {
    String fits = new DecimalArithmetic(call.code()).fitLongs(input);
    String unscaled = input.low();
    if (target.isIntegral()) {
      String whole = number(unscaled + " / " + unit + "L");
      return Optional.of(call.unless(Logic.all(fits, holds(target, whole)), () -> List.of(whole)));
    } else if (target == PrimitiveType.DOUBLE) {
      String exact = "(%1$s < %2$s & %1$s > -%2$s)".formatted(unscaled, EXACT_IN_DOUBLE);
      return Optional.of(
          call.unless(
              Logic.all(fits, exact), () -> List.of("(double) " + unscaled + " / " + unit + ".0")));
    }
    return Optional.empty();
  }

  private static String holds(DataType integral, String number) {
    String primitive =
        List.of("byte", "short", "int", "long").get(Conversions.numericRank(integral));
    return integral == PrimitiveType.BIGINT
        ? Logic.TRUE
        : "(" + number + " == (" + primitive + ") " + number + ")";
  }

  private String parse(String method, Value text) {
    String parsed = call.code().call(PlainTimes.class, method, text.arguments());
    return number(text.isNull() + " ? 0L : " + parsed);
  }

  private String isPlain(String parsed) {
    return parsed + " != " + call.code().name(PlainTimes.class) + ".OTHER";
  }

  private String number(String source) {
    return call.code().declare(long.class, "value", source);
  }
}
