package dev.skep.compiler.codegen;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Text;
import java.util.List;
import java.util.stream.Stream;

/** Code that converts between values in locals and their boxed forms. */
final class Boxes {
  private Boxes() {}

  /** The boxed form of a value that is not NULL. Text points into the value's buffer. */
  static String box(Code code, Value value) {
    return switch (value.type().layout()) {
      case LONG -> code.call(Boxing.class, "fromLong", type(code, value), value.word());
      case DOUBLE -> code.call(Boxing.class, "fromDouble", type(code, value), value.value());
      case WIDE -> code.call(Boxing.class, "fromWide", type(code, value), value.arguments());
      case BYTES -> "new " + code.name(Text.class) + "(" + value.arguments() + ")";
      case OBJECT -> value.value();
    };
  }

  /** The boxed form, or null. */
  static String boxOrNull(Code code, Value value) {
    return orNull(value, box(code, value));
  }

  /** The parts of the boxed value, not null, that a variable holds. */
  static List<String> unbox(Code code, DataType type, String boxed) {
    return switch (type.layout()) {
      case LONG ->
          List.of(
              type == PrimitiveType.BOOLEAN
                  ? "((Boolean) " + boxed + ").booleanValue()"
                  : code.call(Boxing.class, "low", boxed));
      case DOUBLE -> List.of("((Number) " + boxed + ").doubleValue()");
      case WIDE ->
          List.of(code.call(Boxing.class, "high", boxed), code.call(Boxing.class, "low", boxed));
      case BYTES ->
          Stream.of("bytes", "start", "length")
              .map(part -> "((" + code.name(Text.class) + ") " + boxed + ")." + part + "()")
              .toList();
      case OBJECT -> List.of(boxed);
    };
  }

  /** Sets declared variables from a boxed value that may be null. */
  static void unboxInto(Code code, Value target, String source) {
    String boxed = code.declare(Object.class, "boxed", source);
    code.assign(target.isNull(), boxed + " == null");
    code.when(target.notNull(), () -> target.assignParts(code, unbox(code, target.type(), boxed)));
  }

  /** An array of boxed values, reused from row to row. */
  static String array(Code code, Class<?> element, List<String> boxed) {
    String array =
        code.hoistFresh(
            element.arrayType(),
            "arguments",
            "new " + code.name(element) + "[" + boxed.size() + "]");
    for (int i = 0; i < boxed.size(); i++) {
      code.assign(array + "[" + i + "]", "(" + code.name(element) + ") " + boxed.get(i));
    }
    return array;
  }

  private static String orNull(Value value, String boxed) {
    return switch (value.isNull()) {
      case Logic.FALSE -> "((Object) " + boxed + ")";
      case Logic.TRUE -> "((Object) null)";
      default -> "(" + value.isNull() + " ? (Object) null : (Object) " + boxed + ")";
    };
  }

  private static String type(Code code, Value value) {
    return code.constant(DataType.class, value.type());
  }
}
