package dev.skep.exec.type;

import java.io.Serializable;

/**
 * A Hive type. {@code toString} gives the name as Hive prints it.
 *
 * <p>Outside vectors and generated code a value is "boxed", and SQL's NULL is Java's null:
 *
 * <pre>
 * boolean, tinyint ... double      Boolean, Byte, Short, Integer, Long, Float, Double
 * decimal(p,s)                     BigDecimal of scale s
 * string, varchar, char, binary    Text; a char is kept without its trailing spaces
 * date, timestamp                  LocalDate, LocalDateTime
 * timestamp with local time zone   Instant
 * interval year-month, day-time    Period (normalized), Duration
 * array, struct                    List, which may hold nulls
 * map, uniontype                   Map in insertion order, UnionValue
 * </pre>
 */
public sealed interface DataType extends Serializable
    permits PrimitiveType,
        DecimalType,
        CharType,
        VarcharType,
        ArrayType,
        MapType,
        StructType,
        UnionType {

  Layout layout();

  /** True for tinyint, smallint, int and bigint. */
  default boolean isIntegral() {
    return this == PrimitiveType.TINYINT
        || this == PrimitiveType.SMALLINT
        || this == PrimitiveType.INT
        || this == PrimitiveType.BIGINT;
  }

  default boolean isNumeric() {
    return isIntegral() || layout() == Layout.DOUBLE || this instanceof DecimalType;
  }

  /** True for string, char and varchar. */
  default boolean isCharacter() {
    return layout() == Layout.BYTES && this != PrimitiveType.BINARY;
  }

  default boolean isNested() {
    return layout() == Layout.OBJECT;
  }
}
