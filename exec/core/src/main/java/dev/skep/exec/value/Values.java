package dev.skep.exec.value;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Order, hashing and copying of boxed values of any type. */
public final class Values {
  private Values() {}

  /** SQL's order of doubles: the two zeros are equal, and NaN equals itself and comes last. */
  public static int compareDoubles(double a, double b) {
    return a < b ? -1 : a > b ? 1 : Double.compare(a + 0.0, b + 0.0);
  }

  /** Bits that are equal exactly when {@link #compareDoubles} says so. */
  public static long normalizedBits(double value) {
    return Double.doubleToLongBits(value + 0.0);
  }

  /** Orders two values of one type, with null first. */
  public static int compare(@Nullable Object a, @Nullable Object b) {
    return compare(a, b, 1);
  }

  /** Orders two values of one type, with null last at every depth. */
  public static int compareNullsLast(@Nullable Object a, @Nullable Object b) {
    return compare(a, b, -1);
  }

  private static int compare(@Nullable Object a, @Nullable Object b, int nullOrder) {
    if (a == null || b == null) {
      return nullOrder * Boolean.compare(a != null, b != null);
    } else if (a instanceof Text text) {
      return text.compareTo((Text) b);
    } else if (a instanceof Double || a instanceof Float) {
      return compareDoubles(((Number) a).doubleValue(), ((Number) b).doubleValue());
    } else if (a instanceof BigDecimal decimal) {
      return decimal.compareTo((BigDecimal) b);
    } else if (a instanceof List<?> list) {
      return compareLists(list, (List<?>) b, nullOrder);
    } else if (a instanceof Map<?, ?> map) {
      return compareLists(sortedEntries(map), sortedEntries((Map<?, ?>) b), nullOrder);
    } else if (a instanceof UnionValue union) {
      UnionValue other = (UnionValue) b;
      return union.tag() != other.tag()
          ? Integer.compare(union.tag(), other.tag())
          : compare(union.value(), other.value(), nullOrder);
    } else if (isTime(a)) {
      return Int128.compare(Boxing.high(a), Boxing.low(a), Boxing.high(b), Boxing.low(b));
    }
    return Long.compare(Boxing.low(a), Boxing.low(b));
  }

  /** A hash that agrees with {@link #compare} and is the same in every process. */
  public static long hash(@Nullable Object value) {
    long hash = 0;
    if (value instanceof Text text) {
      hash = Bytes.hash(text.bytes(), text.start(), text.length());
    } else if (value instanceof Double || value instanceof Float) {
      hash = normalizedBits(((Number) value).doubleValue());
    } else if (value instanceof List<?> list) {
      for (Object element : list) {
        hash = hash * 1_000_003 + hash(element);
      }
    } else if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        hash += hash(entry.getKey()) * 31 + hash(entry.getValue());
      }
    } else if (value instanceof UnionValue union) {
      hash = hash(union.value()) * 31 + union.tag();
    } else if (value != null) {
      hash = Boxing.low(value) + (isTime(value) ? Boxing.high(value) * 31 : 0);
    }
    return hash;
  }

  /** An equal value that points into no reusable buffer. */
  public static @Nullable Object retain(@Nullable Object value) {
    if (value instanceof Text text) {
      return text.copy();
    } else if (value instanceof List<?> list) {
      List<@Nullable Object> copy = new ArrayList<>(list.size());
      list.forEach(element -> copy.add(retain(element)));
      return copy;
    } else if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
      map.forEach((key, entry) -> copy.put(retain(key), retain(entry)));
      return copy;
    } else if (value instanceof UnionValue union) {
      return new UnionValue(union.tag(), retain(union.value()));
    }
    return value;
  }

  /** Roughly the heap that a retained value takes. */
  public static long sizeInBytes(@Nullable Object value) {
    long size = value == null ? 0 : 32;
    if (value instanceof Text text) {
      size += 16L + text.length();
    } else if (value instanceof Collection<?> elements) {
      for (Object element : elements) {
        size += 8 + sizeInBytes(element);
      }
    } else if (value instanceof Map<?, ?> map) {
      size += 32L * map.size() + sizeInBytes(map.keySet()) + sizeInBytes(map.values());
    } else if (value instanceof UnionValue union) {
      size += sizeInBytes(union.value());
    }
    return size;
  }

  private static boolean isTime(Object value) {
    return value instanceof LocalDateTime || value instanceof Instant || value instanceof Duration;
  }

  private static int compareLists(List<?> a, List<?> b, int nullOrder) {
    for (int i = 0; i < Math.min(a.size(), b.size()); i++) {
      int order = compare(a.get(i), b.get(i), nullOrder);
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(a.size(), b.size());
  }

  private static List<?> sortedEntries(Map<?, ?> map) {
    return map.entrySet().stream()
        .map(entry -> Arrays.<Object>asList(entry.getKey(), entry.getValue()))
        .sorted(Values::compare)
        .toList();
  }
}
