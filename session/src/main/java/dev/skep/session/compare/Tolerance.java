package dev.skep.session.compare;

import dev.skep.exec.value.UnionValue;
import dev.skep.exec.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * When two values count as the same. NULL equals NULL, NaN equals NaN, and -0.0 equals 0.0.
 *
 * @param share two floats or doubles may differ by this share of the larger, or of 1 if that is
 *     more. Sums in another order are off by a share of their size, but one that should be 0 is
 *     not.
 */
public record Tolerance(double share) {
  public static final Tolerance NONE = new Tolerance(0);

  /** Covers the rounding of logarithms and their sums. */
  private static final double SLACK = 1e-12;

  boolean isExact() {
    return share == 0;
  }

  /** How far the {@code skep_magnitude}s of two such values may be apart. */
  double reach() {
    return isExact() ? 0 : SLACK - Math.log1p(-share);
  }

  boolean accepts(@Nullable Object a, @Nullable Object b) {
    if (a == null || b == null) {
      return a == null && b == null;
    } else if (a instanceof Double || a instanceof Float) {
      return acceptsNumbers(((Number) a).doubleValue(), ((Number) b).doubleValue());
    } else if (a instanceof List<?> first && b instanceof List<?> second) {
      boolean same = first.size() == second.size();
      for (int i = 0; same && i < first.size(); i++) {
        same = accepts(first.get(i), second.get(i));
      }
      return same;
    } else if (a instanceof Map<?, ?> first && b instanceof Map<?, ?> second) {
      return first.size() == second.size() && acceptsMaps(first, second);
    } else if (a instanceof UnionValue first && b instanceof UnionValue second) {
      return first.tag() == second.tag() && accepts(first.value(), second.value());
    }
    return a.equals(b);
  }

  private boolean acceptsNumbers(double a, double b) {
    return (Double.isFinite(a) && Double.isFinite(b))
        ? Math.abs(a - b) <= share * Math.max(1, Math.max(Math.abs(a), Math.abs(b)))
        : Double.compare(a, b) == 0;
  }

  private boolean acceptsMaps(Map<?, ?> first, Map<?, ?> second) {
    List<Map.Entry<?, ?>> others = inKeyOrder(second);
    int next = 0;
    for (Map.Entry<?, ?> entry : inKeyOrder(first)) {
      Map.Entry<?, ?> other = others.get(next++);
      if (!NONE.accepts(entry.getKey(), other.getKey())
          || !accepts(entry.getValue(), other.getValue())) {
        return false;
      }
    }
    return true;
  }

  private static List<Map.Entry<?, ?>> inKeyOrder(Map<?, ?> map) {
    List<Map.Entry<?, ?>> entries = new ArrayList<>(map.entrySet());
    entries.sort((a, b) -> Values.compare(a.getKey(), b.getKey()));
    return entries;
  }
}
