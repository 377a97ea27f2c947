package dev.skep.exec.function.general;

import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Sql;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.UnionValue;
import dev.skep.exec.value.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code --compare} computes of each value. Hive's own hashes will not do: they have 32 bits,
 * take NULL for 0, and add up a row's values with weights that other rows can make up for.
 */
public final class ValueDigests {
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  private ValueDigests() {}

  @Scalar(
      name = "skep_fingerprint",
      doc =
          "A 64-bit hash of a seed and a value. The order of a map's entries and the sign of a zero"
              + " do not count. It may change between releases.",
      example = "skep_fingerprint(1, map(1, 2, 3, 4)) - skep_fingerprint(1, map(3, 4, 1, 2)) = 0",
      canFail = false)
  public static long fingerprint(long seed, Object value) {
    return hash(seed, value, true);
  }

  public static long fingerprint(long seed, long value) {
    long mixed = seed * GOLDEN + value;
    mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 31);
  }

  public static long fingerprint(long seed, @Sql(PrimitiveType.DATE) int days) {
    return fingerprint(seed, (long) days);
  }

  public static long fingerprint(long seed, double value) {
    return fingerprint(seed, Values.normalizedBits(value));
  }

  public static long fingerprint(long seed, BigDecimal value) {
    return value.precision() <= 18
        ? fingerprint(seed, value.scaleByPowerOfTen(value.scale()).longValue())
        : fingerprint(seed, Text.of(value.unscaledValue().toByteArray()));
  }

  public static long fingerprint(long seed, Text value) {
    long hash = fingerprint(seed, (long) value.length());
    int at = value.start();
    for (; at + Long.BYTES <= value.end(); at += Long.BYTES) {
      hash = fingerprint(hash, Bytes.word(value.bytes(), at));
    }
    return fingerprint(hash, Bytes.partialWord(value.bytes(), at, value.length() & 7));
  }

  public static long fingerprint(long seed, LocalDateTime value) {
    return fingerprint(seed, value.toInstant(ZoneOffset.UTC));
  }

  public static long fingerprint(long seed, Instant value) {
    return fingerprint(fingerprint(seed, value.getEpochSecond()), (long) value.getNano());
  }

  @Scalar(
      name = "skep_outline",
      doc =
          "As skep_fingerprint, but all finite floats and doubles are alike, except in maps' keys.",
      example = "skep_outline(1, array(0.5D)) - skep_outline(1, array(7D)) = 0",
      canFail = false)
  public static long outline(long seed, Object value) {
    return hash(seed, value, false);
  }

  @Scalar(
      name = "skep_magnitude",
      doc =
          "The mean of a value's finite floats and doubles, on a scale that is linear up to 1 and"
              + " logarithmic beyond. Values that nearly agree have nearly the same.",
      example = "skep_magnitude(array(0.25D, 0.75D)) = 0.5",
      canFail = false)
  public static double magnitude(Object value) {
    if (isFinite(value)) {
      double number = ((Number) value).doubleValue();
      double size = Math.abs(number);
      return size <= 1 ? number : Math.copySign(1 + Math.log(size), number);
    } else if (value instanceof UnionValue union) {
      return union.value() == null ? 0 : magnitude(union.value());
    }
    Collection<?> parts =
        value instanceof Map<?, ?> map
            ? map.values()
            : value instanceof List<?> list ? list : List.of();
    return parts.stream()
        .mapToDouble(part -> part == null ? 0 : magnitude(part))
        .average()
        .orElse(0);
  }

  private static boolean isFinite(Object value) {
    return (value instanceof Double || value instanceof Float)
        && Double.isFinite(((Number) value).doubleValue());
  }

  private static long hash(long seed, @Nullable Object value, boolean exact) {
    if (value == null) {
      return fingerprint(~seed, GOLDEN);
    } else if (value instanceof List<?> list) {
      long hash = fingerprint(seed, (long) list.size());
      for (Object element : list) {
        hash = hash(hash, element, exact);
      }
      return hash;
    } else if (value instanceof Map<?, ?> map) {
      long sum = map.size();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        sum += hash(hash(seed, entry.getKey(), true), entry.getValue(), exact);
      }
      return fingerprint(seed, sum);
    } else if (value instanceof UnionValue union) {
      return hash(fingerprint(seed, (long) union.tag()), union.value(), exact);
    }
    return !exact && isFinite(value) ? fingerprint(seed, 0L) : hashPrimitive(seed, value);
  }

  private static long hashPrimitive(long seed, Object value) {
    if (value instanceof Text text) {
      return fingerprint(seed, text);
    } else if (value instanceof BigDecimal decimal) {
      return fingerprint(seed, decimal);
    } else if (value instanceof Double || value instanceof Float) {
      return fingerprint(seed, ((Number) value).doubleValue());
    } else if (value instanceof Number number) {
      return fingerprint(seed, number.longValue());
    } else if (value instanceof Boolean truth) {
      return fingerprint(seed, truth ? 1L : 0L);
    } else if (value instanceof LocalDate date) {
      return fingerprint(seed, date.toEpochDay());
    } else if (value instanceof LocalDateTime time) {
      return fingerprint(seed, time);
    } else if (value instanceof Instant time) {
      return fingerprint(seed, time);
    }
    return fingerprint(seed, Text.of(value.toString()));
  }
}
