package dev.skep.exec.format.orc;

import dev.skep.exec.format.columnar.IntermediateCast;
import dev.skep.exec.format.time.HybridCalendar;
import dev.skep.exec.format.time.TimeRules;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Text;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Where ORC's reader changes a column's type otherwise than a cast would. */
final class OrcCasts {
  private static final DecimalType SECONDS = new DecimalType(28, 9);

  private OrcCasts() {}

  static @Nullable IntermediateCast of(DataType stored, DataType declared, boolean proleptic) {
    boolean whole = declared.isIntegral() || declared == PrimitiveType.BOOLEAN;
    if (stored instanceof DecimalType && declared.isCharacter()) {
      return IntermediateCast.SPELT_DECIMAL;
    } else if (stored == PrimitiveType.FLOAT
        && (declared.isCharacter() || declared instanceof DecimalType)) {
      return new IntermediateCast(PrimitiveType.DOUBLE, value -> ((Number) value).doubleValue());
    } else if (stored == PrimitiveType.BINARY && declared.isCharacter()) {
      return new IntermediateCast(
          PrimitiveType.STRING,
          value -> Text.of(HexFormat.ofDelimiter(" ").formatHex(((Text) value).toByteArray())));
    } else if (stored.isCharacter() && whole) {
      return new IntermediateCast(PrimitiveType.BIGINT, OrcCasts::parseLong);
    } else if (stored.layout() == Layout.DOUBLE && declared == PrimitiveType.BOOLEAN) {
      return new IntermediateCast(PrimitiveType.BIGINT, OrcCasts::truncate);
    } else if (stored == PrimitiveType.TIMESTAMP && whole) {
      return new IntermediateCast(PrimitiveType.BIGINT, Boxing::high);
    } else if (stored == PrimitiveType.TIMESTAMP && declared.isNumeric()) {
      return new IntermediateCast(SECONDS, OrcCasts::toSeconds);
    } else if (declared == PrimitiveType.TIMESTAMP
        && (stored.isNumeric() || stored == PrimitiveType.BOOLEAN)) {
      return new IntermediateCast(PrimitiveType.TIMESTAMP, value -> fromSeconds(value, proleptic));
    }
    return null;
  }

  private static @Nullable Object parseLong(Object text) {
    try {
      return Long.valueOf(text.toString());
    } catch (NumberFormatException e) {
      return null;
    }
  }

  private static @Nullable Object truncate(Object value) {
    Number number = (Number) value;
    return Math.abs(number.doubleValue()) <= 0x1p63 ? number.longValue() : null;
  }

  private static Object toSeconds(Object time) {
    return BigDecimal.valueOf(Boxing.high(time))
        .add(BigDecimal.valueOf(Boxing.low(time), SECONDS.scale()));
  }

  /** Floating-point numbers keep only their milliseconds. Days are in the file's calendar. */
  private static @Nullable Object fromSeconds(Object stored, boolean proleptic) {
    // ORC's reader counts whole seconds in milliseconds, which may wrap around.
    Object value = stored instanceof Long whole ? BigDecimal.valueOf(whole * 1000, 3) : stored;
    double approximate = value instanceof Number number ? number.doubleValue() : Boxing.low(value);
    if (Double.isNaN(approximate) || Math.abs(approximate) > Long.MAX_VALUE / 1000.0) {
      return null;
    }
    BigDecimal seconds;
    if (value instanceof Double || value instanceof Float) {
      seconds = BigDecimal.valueOf(Math.round(approximate * 1000), 3);
    } else {
      seconds =
          value instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(Boxing.low(value));
    }
    BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
    long nanos = seconds.subtract(whole).movePointRight(SECONDS.scale()).longValue();
    long local =
        proleptic ? whole.longValue() : HybridCalendar.secondsToProleptic(whole.longValue());
    LocalDateTime time = LocalDateTime.ofEpochSecond(local, (int) nanos, ZoneOffset.UTC);
    return time.getYear() > TimeRules.LAST_YEAR ? null : time;
  }
}
