package dev.skep.session.compare;

import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.function.cast.NestedTypes;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.value.Decimals;
import dev.skep.semantic.ddl.show.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A column of both tables, in a type that holds the values of each.
 *
 * @param a the expression for it over the first table
 */
record ComparedColumn(String name, DataType type, String a, String b) {
  /** Empty if the types have different shapes. */
  static Optional<ComparedColumn> of(String name, ComparedTable a, ComparedTable b) {
    DataType first = a.type(name);
    DataType second = b.type(name);
    Optional<DataType> common = common(first, second);
    if (common.isEmpty() && first.isNumeric() && second.isNumeric()) {
      return Optional.of(
          new ComparedColumn(
              name, PrimitiveType.STRING, digits(a.value(name)), digits(b.value(name))));
    }
    return common.map(
        type ->
            new ComparedColumn(
                name, type, cast(a.value(name), first, type), cast(b.value(name), second, type)));
  }

  String value(Side side) {
    return side == Side.A ? a : b;
  }

  /** Whether a tolerance can matter to it. */
  boolean holdsFloats() {
    return holdsFloats(type);
  }

  private static boolean holdsFloats(DataType type) {
    return type.isNested()
        ? NestedTypes.parts(type).stream().anyMatch(ComparedColumn::holdsFloats)
        : type.layout() == Layout.DOUBLE;
  }

  private static Optional<DataType> common(DataType a, DataType b) {
    if (a.equals(b) || b == PrimitiveType.VOID) {
      return Optional.of(a);
    } else if (a == PrimitiveType.VOID) {
      return Optional.of(b);
    } else if (a.isNested() || b.isNested()) {
      return commonParts(a, b);
    } else if (a.isNumeric() && b.isNumeric()) {
      return commonNumber(a, b);
    } else if (Conversions.isInstant(a) && Conversions.isInstant(b)) {
      return Conversions.forUnion(a, b);
    }
    return Optional.of(
        (a == PrimitiveType.BINARY && b.isCharacter())
                || (b == PrimitiveType.BINARY && a.isCharacter())
            ? PrimitiveType.BINARY
            : PrimitiveType.STRING);
  }

  private static Optional<DataType> commonNumber(DataType a, DataType b) {
    if (holdsFloats(a) || holdsFloats(b)) {
      return Optional.of(PrimitiveType.DOUBLE);
    } else if (a.isIntegral() && b.isIntegral()) {
      return Optional.of(PrimitiveType.BIGINT);
    }
    DecimalType x = Conversions.asDecimal(a);
    DecimalType y = Conversions.asDecimal(b);
    int scale = Math.max(x.scale(), y.scale());
    int precision = Math.max(Decimals.integerDigits(x), Decimals.integerDigits(y)) + scale;
    return precision > DecimalType.MAX_PRECISION
        ? Optional.empty()
        : Optional.of(new DecimalType(precision, scale));
  }

  private static Optional<DataType> commonParts(DataType a, DataType b) {
    if (a.getClass() != b.getClass()
        || NestedTypes.parts(a).size() != NestedTypes.parts(b).size()
        || (a instanceof StructType x && !fieldNames(x).equals(fieldNames((StructType) b)))) {
      return Optional.empty();
    }
    List<DataType> parts = new ArrayList<>();
    for (DataType part : NestedTypes.parts(a)) {
      Optional<DataType> common = common(part, NestedTypes.parts(b).get(parts.size()));
      if (common.isEmpty()) {
        return common;
      }
      parts.add(common.get());
    }
    return Optional.of(NestedTypes.withParts(a, parts));
  }

  private static List<String> fieldNames(StructType struct) {
    return struct.fields().stream().map(field -> field.name().toLowerCase(Locale.ROOT)).toList();
  }

  private static String cast(String value, DataType from, DataType to) {
    return from.equals(to) ? value : "CAST(" + value + " AS " + SqlText.type(to) + ")";
  }

  /** For two decimals that no one type holds: the text, without the fraction's last zeros. */
  private static String digits(String value) {
    return "regexp_replace(CAST(" + value + " AS string), '[.]0*$|([.][0-9]*[1-9])0*$', '$1')";
  }
}
