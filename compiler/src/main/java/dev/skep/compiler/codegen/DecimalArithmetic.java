package dev.skep.compiler.codegen;

import dev.skep.exec.function.Intrinsic;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Layout;
import dev.skep.exec.value.Int128;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Inlines decimal +, - and * where the result is exact. Operands that fit in a long, as nearly all
 * do, cannot overflow 38 digits; for the others the operator's method is called.
 */
record DecimalArithmetic(Code code) {
  Optional<Value> inline(FunctionCall call) {
    List<Value> operands = call.arguments();
    if (operands.size() != 2
        || !(call.function().resultType() instanceof DecimalType type)
        || !(operands.get(0).type() instanceof DecimalType left)
        || !(operands.get(1).type() instanceof DecimalType right)) {
      return Optional.empty();
    }
    Value a = operands.get(0);
    Value b = operands.get(1);
    Intrinsic operator = call.function().traits().intrinsic();
    if (operator == Intrinsic.MULTIPLY && type.scale() == left.scale() + right.scale()) {
      return Optional.of(guarded(call, type, () -> multiply(type, a.low(), b.low())));
    }
    boolean exactSum =
        type.scale() == Math.max(left.scale(), right.scale())
            && Math.abs(left.scale() - right.scale()) <= DecimalType.MAX_LONG_PRECISION;
    if ((operator == Intrinsic.ADD || operator == Intrinsic.SUBTRACT) && exactSum) {
      return Optional.of(
          guarded(
              call,
              type,
              () ->
                  add(
                      type,
                      operator == Intrinsic.ADD,
                      rescale(type, a.low(), left.scale()),
                      rescale(type, b.low(), right.scale()))));
    }
    return Optional.empty();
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

  private Value guarded(FunctionCall call, DecimalType type, Supplier<List<String>> fastPath) {
    String isNull = Value.anyNull(call.arguments());
    String fit =
        Logic.all(
            call.arguments().stream()
                .filter(operand -> operand.type().layout() == Layout.WIDE)
                .map(operand -> code.call(Int128.class, "fitsLong", operand.arguments()))
                .toArray(String[]::new));
    if (fit.equals(Logic.TRUE)) {
      return new Value(type, isNull, fastPath.get());
    }
    Value result = Value.declare(code, type, code.declare(boolean.class, "isNull", isNull));
    code.when(
        fit,
        () -> result.assignParts(code, fastPath.get()),
        () -> code.when(result.notNull(), () -> call.invokeInto(result)));
    return result;
  }

  private List<String> multiply(DecimalType type, String a, String b) {
    String low = code.declare(long.class, "low", a + " * " + b);
    return type.layout() == Layout.LONG
        ? List.of(low)
        : List.of(
            code.declare(long.class, "high", code.call(Math.class, "multiplyHigh", a, b)), low);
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
