package dev.skep.compiler.codegen;

import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Layout;
import dev.skep.exec.value.Int128;
import dev.skep.exec.value.RoundedQuotient;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Computes decimal +, -, *, / and round without objects. Operands that fit in a long, as nearly all
 * do, cannot overflow 38 digits, and an exact result needs no check. For larger operands, and for a
 * result that becomes NULL, the operator's method is called.
 */
record DecimalArithmetic(Code code) {
  Optional<Value> inline(FunctionCall call) {
    if (!(call.function().resultType() instanceof DecimalType type)
        || call.arguments().isEmpty()
        || !(call.arguments().get(0).type() instanceof DecimalType)) {
      return Optional.empty();
    }
    return switch (call.function().traits().intrinsic()) {
      case ADD -> sum(call, type, true);
      case SUBTRACT -> sum(call, type, false);
      case MULTIPLY -> Optional.of(product(call, type));
      case DIVIDE -> Optional.of(quotient(call, type));
      case ROUND ->
          call.arguments().size() == 1
                  || (call.constants().get(1) instanceof Number places && places.longValue() >= 0)
              ? Optional.of(cast(call, type))
              : Optional.empty();
      case NONE, REMAINDER, NEGATE, ROW -> Optional.empty();
    };
  }

  /** Fits the call's first argument, an integer or a decimal, to a type. */
  Value cast(FunctionCall call, DecimalType type) {
    Value input = call.arguments().get(0);
    return rounded(call, type, Logic.TRUE, List.of(input.high(), input.low()), scale(input), "1L");
  }

  private Optional<Value> sum(FunctionCall call, DecimalType type, boolean plus) {
    if (call.arguments().size() != 2) {
      return Optional.empty();
    }
    Value a = call.arguments().get(0);
    Value b = call.arguments().get(1);
    if (Math.abs(scale(a) - scale(b)) > DecimalType.MAX_LONG_PRECISION) {
      return Optional.empty();
    }
    int scale = Math.max(scale(a), scale(b));
    DecimalType exact =
        scale == type.scale() ? type : new DecimalType(DecimalType.MAX_PRECISION, scale);
    Supplier<List<String>> sum =
        () ->
            add(exact, plus, rescale(exact, a.low(), scale(a)), rescale(exact, b.low(), scale(b)));
    return Optional.of(
        scale == type.scale()
            ? call.unless(fitLongs(a, b), sum)
            : rounded(call, type, fitLongs(a, b), sum.get(), scale, "1L"));
  }

  private Value product(FunctionCall call, DecimalType type) {
    Value a = call.arguments().get(0);
    Value b = call.arguments().get(1);
    int scale = scale(a) + scale(b);
    return scale == type.scale()
        ? call.unless(fitLongs(a, b), () -> multiply(type, a.low(), b.low()))
        : rounded(call, type, fitLongs(a, b), multiplyWide(a.low(), b.low()), scale, "1L");
  }

  private Value quotient(FunctionCall call, DecimalType type) {
    Value a = call.arguments().get(0);
    Value b = call.arguments().get(1);
    return rounded(
        call, type, fitLongs(b), List.of(a.high(), a.low()), scale(a) - scale(b), b.low());
  }

  /** The halves of an unscaled value that has the given scale, over a divisor. */
  private Value rounded(
      FunctionCall call,
      DecimalType type,
      String applies,
      List<String> halves,
      int scale,
      String divisor) {
    String quotient =
        code.hoist(
            RoundedQuotient.class, "quotient", "new " + code.name(RoundedQuotient.class) + "()");
    String computed =
        "%s.compute(%s, %s, %s, %s)"
            .formatted(
                quotient,
                String.join(", ", halves),
                type.scale() - scale,
                divisor,
                type.precision());
    return call.unless(
        Logic.andThen(Logic.all(Logic.not(Value.anyNull(call.arguments())), applies), computed),
        () ->
            type.layout() == Layout.LONG
                ? List.of(quotient + ".low")
                : List.of(quotient + ".high", quotient + ".low"));
  }

  /** The parts of an unscaled long, brought from its scale up to that of a type that holds it. */
  List<String> rescale(DecimalType type, String unscaled, int scale) {
    if (scale == type.scale()) {
      return type.layout() == Layout.LONG
          ? List.of(unscaled)
          : List.of("(" + unscaled + " >> 63)", unscaled);
    }
    return multiply(type, unscaled, Int128.powerOfTen(type.scale() - scale) + "L");
  }

  /** Whether the unscaled values fit in a long each. */
  String fitLongs(Value... operands) {
    return Logic.all(
        Arrays.stream(operands)
            .filter(operand -> operand.type().layout() == Layout.WIDE)
            .map(operand -> code.call(Int128.class, "fitsLong", operand.arguments()))
            .toArray(String[]::new));
  }

  private static int scale(Value exact) {
    return Conversions.asDecimal(exact.type()).scale();
  }

  private List<String> multiply(DecimalType type, String a, String b) {
    return type.layout() == Layout.LONG
        ? List.of(code.declare(long.class, "low", a + " * " + b))
        : multiplyWide(a, b);
  }

  private List<String> multiplyWide(String a, String b) {
    return List.of(
        code.declare(long.class, "high", code.call(Math.class, "multiplyHigh", a, b)),
        code.declare(long.class, "low", a + " * " + b));
  }

  private List<String> add(DecimalType type, boolean plus, List<String> a, List<String> b) {
    String sign = plus ? " + " : " - ";
    if (type.layout() == Layout.LONG) {
      return List.of(code.declare(long.class, "value", a.get(0) + sign + b.get(0)));
    }
    String carry = code.call(Int128.class, plus ? "carry" : "borrow", a.get(1), b.get(1));
    return List.of(
        code.declare(long.class, "high", a.get(0) + sign + b.get(0) + sign + carry),
        code.declare(long.class, "low", a.get(1) + sign + b.get(1)));
  }
}
