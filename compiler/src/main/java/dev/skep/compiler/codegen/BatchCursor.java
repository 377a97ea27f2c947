package dev.skep.compiler.codegen;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.DoubleVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.ObjectVector;
import dev.skep.exec.vector.WideVector;

/**
 * A batch that the loop stands in: the kernel's input, or the table of one of its joins.
 *
 * @param number as the {@link RowCollector} knows it
 * @param batch the variable that holds the batch
 * @param selection the further arguments that ask the batch for a column
 * @param row the variable that holds the current row's number
 */
record BatchCursor(int number, String batch, String selection, String row) {
  String vector(Code code, int column, DataType type) {
    return vector(code, type, batch + ".column(" + column + selection + ")");
  }

  /** A hoisted variable for a vector, of the class for its type. */
  static String vector(Code code, DataType type, String source) {
    Class<?> vector =
        switch (type.layout()) {
          case LONG -> LongVector.class;
          case DOUBLE -> DoubleVector.class;
          case WIDE -> WideVector.class;
          case BYTES -> BytesVector.class;
          case OBJECT -> ObjectVector.class;
        };
    return code.hoist(vector, "vector", "(" + code.name(vector) + ") " + source);
  }

  /** Reads a column of the current row into locals. */
  Value load(Code code, int column, DataType type) {
    String vector = vector(code, column, type);
    String nulls = code.hoist(boolean[].class, "nulls", vector + ".nulls");
    String isNull =
        code.declare(boolean.class, "isNull", nulls + " != null && " + nulls + "[" + row + "]");
    return switch (type.layout()) {
      case LONG -> {
        String word = element(code, long.class, vector + ".values");
        yield Value.of(type, isNull, type == PrimitiveType.BOOLEAN ? "(" + word + " != 0L)" : word);
      }
      case DOUBLE -> Value.of(type, isNull, element(code, double.class, vector + ".values"));
      case WIDE ->
          Value.of(
              type,
              isNull,
              element(code, long.class, vector + ".high"),
              element(code, long.class, vector + ".low"));
      case OBJECT -> Value.of(type, isNull, element(code, Object.class, vector + ".values"));
      case BYTES ->
          Value.of(
              type,
              isNull,
              code.hoist(byte[].class, "data", vector + ".data"),
              code.declare(int.class, "start", isNull + " ? 0 : " + vector + ".start(" + row + ")"),
              code.declare(
                  int.class, "length", isNull + " ? 0 : " + vector + ".length(" + row + ")"));
    };
  }

  private String element(Code code, Class<?> type, String array) {
    return code.declare(
        type, "value", code.hoist(type.arrayType(), "values", array) + "[" + row + "]");
  }
}
