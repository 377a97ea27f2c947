package dev.skep.compiler.codegen;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Bytes;
import java.util.List;

/**
 * A SQL value in generated code, as Java expressions that are cheap to repeat and safe to embed.
 *
 * @param parts by layout: a long (a boolean for BOOLEAN); a double; the high and the low long; the
 *     bytes, start and length; an object. Under NULL they are arbitrary but safe to read.
 */
record Value(DataType type, String isNull, List<String> parts) {
  static Value of(DataType type, String isNull, String... parts) {
    return new Value(type, isNull, List.of(parts));
  }

  static Value bool(String isNull, String value) {
    return of(PrimitiveType.BOOLEAN, isNull, value);
  }

  static Value nullOf(DataType type) {
    return new Value(type, Logic.TRUE, partTypes(type).stream().map(Value::zero).toList());
  }

  /** Variables for a value that starts as NULL and is assigned later. */
  static Value declare(Code code, DataType type) {
    return declare(code, type, code.declare(boolean.class, "isNull", Logic.TRUE));
  }

  /** Variables for the parts of a value whose nullness is given. */
  static Value declare(Code code, DataType type, String isNull) {
    return new Value(
        type,
        isNull,
        partTypes(type).stream().map(part -> code.declare(part, "value", zero(part))).toList());
  }

  static String anyNull(List<Value> values) {
    return Logic.any(values.stream().map(Value::isNull).toList());
  }

  /** The only part. */
  String value() {
    return parts.get(0);
  }

  String notNull() {
    return Logic.not(isNull);
  }

  String isTrue() {
    return Logic.all(notNull(), value());
  }

  /** A value in the LONG layout as a long. */
  String word() {
    return type == PrimitiveType.BOOLEAN ? "(" + value() + " ? 1L : 0L)" : value();
  }

  /** The halves of a number in the LONG or WIDE layout. */
  String high() {
    return type.layout() == Layout.WIDE ? parts.get(0) : "(" + value() + " >> 63)";
  }

  String low() {
    return parts.get(parts.size() - 1);
  }

  /** The parts as a list of arguments. */
  String arguments() {
    return String.join(", ", parts);
  }

  Value as(DataType other) {
    return new Value(other, isNull, parts);
  }

  /** Sets the variables that {@link #declare(Code, DataType)} made. */
  void assign(Code code, Value source) {
    code.assign(isNull, source.isNull);
    assignParts(code, source.parts);
  }

  void assignParts(Code code, List<String> sources) {
    for (int i = 0; i < parts.size(); i++) {
      code.assign(parts.get(i), sources.get(i));
    }
  }

  static List<Class<?>> partTypes(DataType type) {
    return switch (type.layout()) {
      case LONG -> List.of(type == PrimitiveType.BOOLEAN ? boolean.class : long.class);
      case DOUBLE -> List.of(double.class);
      case WIDE -> List.of(long.class, long.class);
      case BYTES -> List.of(byte[].class, int.class, int.class);
      case OBJECT -> List.of(Object.class);
    };
  }

  private static String zero(Class<?> part) {
    if (part == boolean.class) {
      return Logic.FALSE;
    } else if (part == byte[].class) {
      return Bytes.class.getName() + ".NONE";
    } else if (part == Object.class) {
      return "((Object) null)";
    }
    return part == long.class ? "0L" : part == double.class ? "0.0" : "0";
  }
}
