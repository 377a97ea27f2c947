package dev.skep.exec.value;

import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hive's printed form of boxed values, and its reading of text as a primitive type. */
public final class ValueText {
  private ValueText() {}

  /** The value as the CLI prints it: a char padded, and a nested value much like JSON. */
  public static String print(@Nullable Object value, DataType type, ZoneId zone) {
    if (value == null) {
      return "NULL";
    } else if (type.isNested()) {
      return appendNested(new StringBuilder(), value, type, zone).toString();
    } else if (type instanceof CharType fixed) {
      return value + " ".repeat(Math.max(0, fixed.length() - Characters.count((Text) value)));
    } else if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    } else if (value instanceof LocalDate date) {
      return TimeText.print(date);
    } else if (value instanceof LocalDateTime timestamp) {
      return TimeText.print(timestamp);
    } else if (value instanceof Instant instant) {
      return TimeText.print(instant, zone);
    } else if (value instanceof Period period) {
      return IntervalText.print(period);
    } else if (value instanceof Duration duration) {
      return IntervalText.print(duration);
    }
    return value.toString();
  }

  /** What casting the text to a type that is not nested gives. The result may share its bytes. */
  public static @Nullable Object parse(Text text, DataType type, ZoneId zone) {
    if (type.layout() == Layout.BYTES) {
      return Characters.fit(text, type);
    } else if (type instanceof DecimalType decimal) {
      BigDecimal value = NumberText.parseDecimal(text);
      return value == null ? null : Decimals.fit(value, decimal);
    }
    return switch ((PrimitiveType) type) {
      case BOOLEAN -> NumberText.parseBoolean(text);
      case TINYINT -> parseIntegral(text, type, Byte.MAX_VALUE);
      case SMALLINT -> parseIntegral(text, type, Short.MAX_VALUE);
      case INT -> parseIntegral(text, type, Integer.MAX_VALUE);
      case BIGINT -> parseIntegral(text, type, Long.MAX_VALUE);
      case FLOAT -> NumberText.parseFloat(text);
      case DOUBLE -> NumberText.parseDouble(text);
      case DATE -> TimeText.parseDate(text);
      case TIMESTAMP -> parseTimestampOrDay(text);
      case TIMESTAMP_LOCAL_ZONE -> TimeText.parseInstant(text, zone);
      case INTERVAL_YEAR_MONTH -> IntervalText.parseYearMonth(text);
      case INTERVAL_DAY_TIME -> IntervalText.parseDayTime(text);
      case VOID, STRING, BINARY -> null;
    };
  }

  /** Where Hive cannot read the time of day, it keeps the date. */
  private static @Nullable LocalDateTime parseTimestampOrDay(Text text) {
    LocalDateTime timestamp = TimeText.parseTimestamp(text);
    LocalDate date = timestamp == null ? TimeText.parseDate(text) : null;
    return date == null ? timestamp : date.atStartOfDay();
  }

  private static @Nullable Object parseIntegral(Text text, DataType type, long max) {
    Long value = NumberText.parseLong(text, -max - 1, max);
    return value == null ? null : Boxing.fromLong(type, value);
  }

  private static StringBuilder appendNested(
      StringBuilder out, @Nullable Object value, DataType type, ZoneId zone) {
    if (value == null) {
      return out.append("null");
    } else if (type instanceof ArrayType array) {
      out.append('[');
      String separator = "";
      for (Object element : (List<?>) value) {
        appendNested(out.append(separator), element, array.element(), zone);
        separator = ",";
      }
      return out.append(']');
    } else if (type instanceof MapType map) {
      out.append('{');
      String separator = "";
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        appendNested(out.append(separator), entry.getKey(), map.key(), zone);
        appendNested(out.append(':'), entry.getValue(), map.value(), zone);
        separator = ",";
      }
      return out.append('}');
    } else if (type instanceof StructType struct) {
      out.append('{');
      for (int i = 0; i < struct.fields().size(); i++) {
        Field field = struct.fields().get(i);
        out.append(i == 0 ? "\"" : ",\"").append(field.name()).append("\":");
        appendNested(out, ((List<?>) value).get(i), field.type(), zone);
      }
      return out.append('}');
    } else if (type instanceof UnionType union) {
      UnionValue chosen = (UnionValue) value;
      out.append('{').append(chosen.tag()).append(':');
      return appendNested(out, chosen.value(), union.alternatives().get(chosen.tag()), zone)
          .append('}');
    } else if (value instanceof BigDecimal decimal) {
      return out.append(decimal.stripTrailingZeros().toPlainString());
    }
    String text = print(value, type, zone);
    boolean time =
        value instanceof LocalDate || value instanceof LocalDateTime || value instanceof Instant;
    return type.isCharacter() || time ? appendQuoted(out, text) : out.append(text);
  }

  /** Appends a JSON string. */
  public static StringBuilder appendQuoted(StringBuilder out, String text) {
    out.append('"');
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      int escape = "\"\\\b\f\n\r\t".indexOf(next);
      if (escape >= 0) {
        out.append('\\').append("\"\\bfnrt".charAt(escape));
      } else if (next < ' ') {
        out.append(next < 0x10 ? "\\u000" : "\\u00").append(Integer.toHexString(next));
      } else {
        out.append(next);
      }
    }
    return out.append('"');
  }
}
