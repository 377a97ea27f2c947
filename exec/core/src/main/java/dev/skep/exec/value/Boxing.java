package dev.skep.exec.value;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.PrimitiveType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;

/** Converts between boxed values and the layouts of {@link Layout}. */
public final class Boxing {
  private Boxing() {}

  public static Object fromLong(DataType type, long value) {
    if (type instanceof DecimalType decimal) {
      return BigDecimal.valueOf(value, decimal.scale());
    }
    return switch ((PrimitiveType) type) {
      case BOOLEAN -> Boolean.valueOf(value != 0);
      case TINYINT -> Byte.valueOf((byte) value);
      case SMALLINT -> Short.valueOf((short) value);
      case INT -> Integer.valueOf((int) value);
      case DATE -> LocalDate.ofEpochDay(value);
      case INTERVAL_YEAR_MONTH -> Period.ofMonths((int) value).normalized();
      default -> Long.valueOf(value);
    };
  }

  public static Object fromDouble(DataType type, double value) {
    if (type == PrimitiveType.FLOAT) {
      return (float) value;
    }
    return value;
  }

  public static Object fromWide(DataType type, long high, long low) {
    if (type instanceof DecimalType decimal) {
      return Int128.toDecimal(high, low, decimal.scale());
    }
    return switch ((PrimitiveType) type) {
      case TIMESTAMP -> LocalDateTime.ofEpochSecond(high, (int) low, ZoneOffset.UTC);
      case TIMESTAMP_LOCAL_ZONE -> Instant.ofEpochSecond(high, low);
      default -> Duration.ofSeconds(high, low);
    };
  }

  /** The long of a value in the LONG layout, or the low long of one in the WIDE layout. */
  @SuppressWarnings({
    "JavaInstantGetSecondsGetNano",
    "JavaDurationGetSecondsGetNano",
    "JavaLocalDateTimeGetNano"
  })
  public static long low(Object value) {
    if (value instanceof BigDecimal decimal) {
      return Int128.low(decimal);
    } else if (value instanceof Number number) {
      return number.longValue();
    } else if (value instanceof Boolean flag) {
      return flag ? 1 : 0;
    } else if (value instanceof LocalDate date) {
      return date.toEpochDay();
    } else if (value instanceof LocalDateTime timestamp) {
      return timestamp.getNano();
    } else if (value instanceof Instant instant) {
      return instant.getNano();
    } else if (value instanceof Duration duration) {
      return duration.getNano();
    }
    return ((Period) value).toTotalMonths();
  }

  /** The high long of a value in the WIDE layout. */
  public static long high(Object value) {
    if (value instanceof BigDecimal decimal) {
      return Int128.high(decimal);
    } else if (value instanceof LocalDateTime timestamp) {
      return timestamp.toEpochSecond(ZoneOffset.UTC);
    } else if (value instanceof Instant instant) {
      return instant.getEpochSecond();
    }
    return ((Duration) value).toSeconds();
  }
}
