package dev.skep.exec.function.nested;

import dev.skep.exec.function.cast.NestedTypes;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.UnionValue;
import dev.skep.exec.value.ValueText;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints a value as Hive's Java object for it prints itself: [a, b] and {k=v}, with no quotes. */
final class JavaText {
  private JavaText() {}

  static String print(@Nullable Object value, DataType type, ZoneId zone) {
    if (value == null) {
      return "null";
    } else if (value instanceof BigDecimal decimal) {
      return decimal.stripTrailingZeros().toPlainString();
    } else if (type == PrimitiveType.BINARY) {
      return HexFormat.ofDelimiter(" ").formatHex(((Text) value).toByteArray());
    } else if (!type.isNested()) {
      return ValueText.print(value, type, zone);
    }
    List<DataType> parts = NestedTypes.parts(type);
    if (value instanceof UnionValue union) {
      return union.tag() + ":" + print(union.value(), parts.get(union.tag()), zone);
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(
              entry ->
                  print(entry.getKey(), parts.get(0), zone)
                      + "="
                      + print(entry.getValue(), parts.get(1), zone))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    List<?> list = (List<?>) value;
    return IntStream.range(0, list.size())
        .mapToObj(i -> print(list.get(i), parts.get(type instanceof ArrayType ? 0 : i), zone))
        .collect(Collectors.joining(", ", "[", "]"));
  }
}
