package dev.skep.session.compare;

import dev.skep.exec.function.general.ValueDigests;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells, without a key, how much one column has to do with the difference: how many of its values
 * in one side's unmatched rows are missing from the other side's.
 *
 * <p>When there are too many distinct values, it keeps a sample by their hashes. Both sides keep
 * the same values, so a column that has nothing to do with the difference still counts none.
 */
final class UnmatchedValues {
  /** Values this many reaches apart are sampled apart. Few near ones lie across such a border. */
  private static final double CELL_REACHES = 1e4;

  private final double reach;
  private final int capacity;
  private final Map<Long, Value> values = new HashMap<>();

  /** A value is kept if its sampling hash has this many leading zeros. */
  private int level;

  private static final class Value {
    long outline;
    long sampling;
    double magnitude;

    /** The copies in A less those in B. */
    long surplus;
  }

  UnmatchedValues(double reach, int capacity) {
    this.reach = reach;
    this.capacity = capacity;
  }

  void add(@Nullable Object boxed, Side side, long copies) {
    long whole = boxed == null ? 0 : ValueDigests.fingerprint(1, boxed);
    Value described = describe(boxed, whole);
    if (!isSampled(described)) {
      return;
    }
    Value value = values.computeIfAbsent(whole, unused -> described);
    value.surplus += side == Side.A ? copies : -copies;
    if (value.surplus == 0) {
      values.remove(whole);
    }
    while (values.size() > capacity) {
      level++;
      values.values().removeIf(each -> !isSampled(each));
    }
  }

  boolean isEstimate() {
    return level > 0;
  }

  /** By side. */
  long[] counts() {
    List<Value> sorted = new ArrayList<>(values.values());
    sorted.sort(
        Comparator.<Value>comparingLong(value -> value.outline)
            .thenComparingDouble(value -> value.magnitude));
    long[] counts = new long[2];
    // All that wait are of one side, since two of different sides would have met.
    Deque<Value> waiting = new ArrayDeque<>();
    for (Value value : sorted) {
      while (!waiting.isEmpty() && value.surplus != 0) {
        Value first = waiting.getFirst();
        if (first.outline == value.outline && value.magnitude - first.magnitude <= reach) {
          if (first.surplus > 0 == value.surplus > 0) {
            break;
          }
          long met =
              Long.signum(first.surplus)
                  * Math.min(Math.abs(first.surplus), Math.abs(value.surplus));
          first.surplus -= met;
          value.surplus += met;
          if (first.surplus != 0) {
            break;
          }
        }
        waiting.removeFirst();
      }
      if (value.surplus != 0) {
        waiting.addLast(value);
      }
    }
    sorted.forEach(value -> counts[value.surplus > 0 ? 0 : 1] += Math.abs(value.surplus) << level);
    return counts;
  }

  private Value describe(@Nullable Object boxed, long whole) {
    Value value = new Value();
    value.outline = whole;
    long cell = 0;
    if (boxed != null && reach > 0) {
      value.outline = ValueDigests.outline(1, boxed);
      value.magnitude = ValueDigests.magnitude(boxed);
      cell = Math.round(value.magnitude / (reach * CELL_REACHES));
    }
    value.sampling = ValueDigests.fingerprint(value.outline, cell);
    return value;
  }

  private boolean isSampled(Value value) {
    return Long.numberOfLeadingZeros(value.sampling) >= level;
  }
}
