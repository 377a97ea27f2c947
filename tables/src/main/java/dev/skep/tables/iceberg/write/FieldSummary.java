package dev.skep.tables.iceberg.write;

import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.Values;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.DoubleVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import java.nio.ByteBuffer;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.BinaryUtil;
import org.apache.iceberg.util.UnicodeUtil;
import org.jspecify.annotations.Nullable;

/** Counts one field's NULLs and NaNs in one file, and keeps its least and greatest values. */
final class FieldSummary {
  final PrimitiveField field;
  private final boolean bounded;

  /** The characters or bytes that a bound may have. */
  private final int longestBound;

  private long nulls;
  private long nans;
  private @Nullable Object min;
  private @Nullable Object max;

  FieldSummary(PrimitiveField field, MetricsModes.MetricsMode mode) {
    this.field = field;
    this.bounded = !(mode instanceof MetricsModes.Counts);
    this.longestBound =
        mode instanceof MetricsModes.Truncate cut ? cut.length() : Integer.MAX_VALUE;
  }

  void add(Batch rows) {
    Vector values = field.in(rows);
    int size = rows.size();
    boolean[] absent = values.nulls;
    for (int row = 0; absent != null && row < size; row++) {
      nulls += absent[row] ? 1 : 0;
    }
    if (values instanceof DoubleVector doubles) {
      addDoubles(doubles, size);
    } else if (bounded && values instanceof LongVector longs) {
      addLongs(longs, size);
    } else if (bounded) {
      addOthers(values, size);
    }
  }

  /** Here -0.0 is less than 0.0, as Iceberg has it. */
  private void addDoubles(DoubleVector doubles, int size) {
    double least = Double.POSITIVE_INFINITY;
    double greatest = Double.NEGATIVE_INFINITY;
    for (int row = 0; row < size; row++) {
      double value = doubles.values[row];
      if (doubles.isNull(row)) {
        continue;
      }
      if (Double.isNaN(value)) {
        nans++;
      } else {
        least = Math.min(least, value);
        greatest = Math.max(greatest, value);
      }
    }
    if (bounded && least <= greatest) {
      least = min == null ? least : Math.min(least, ((Number) min).doubleValue());
      greatest = max == null ? greatest : Math.max(greatest, ((Number) max).doubleValue());
      min = Boxing.fromDouble(doubles.type, least);
      max = Boxing.fromDouble(doubles.type, greatest);
    }
  }

  private void addLongs(LongVector longs, int size) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int row = 0; row < size; row++) {
      if (!longs.isNull(row)) {
        least = Math.min(least, longs.values[row]);
        greatest = Math.max(greatest, longs.values[row]);
      }
    }
    if (least <= greatest) {
      widen(Boxing.fromLong(longs.type, least), Boxing.fromLong(longs.type, greatest));
    }
  }

  private void addOthers(Vector values, int size) {
    int least = -1;
    int greatest = -1;
    for (int row = 0; row < size; row++) {
      if (values.isNull(row)) {
        continue;
      }
      if (least < 0) {
        least = row;
        greatest = row;
      } else if (values.compare(row, values, least) < 0) {
        least = row;
      } else if (values.compare(row, values, greatest) > 0) {
        greatest = row;
      }
    }
    if (least >= 0) {
      widen(values.get(least), values.get(greatest));
    }
  }

  private void widen(@Nullable Object least, @Nullable Object greatest) {
    if (min == null || Values.compare(least, min) < 0) {
      min = Values.retain(shortened(least));
    }
    if (max == null || Values.compare(greatest, max) > 0) {
      max = Values.retain(shortened(greatest));
    }
  }

  /** Keeps one character more than a bound has, which shows that the bound is not the value. */
  private @Nullable Object shortened(@Nullable Object value) {
    long enough = 4 * (longestBound + 1L);
    if (!(value instanceof Text text) || text.length() <= enough || !isCut()) {
      return value;
    }
    int end = (int) enough;
    while (end < Math.min(text.length(), enough + 3) && (text.byteAt(end) & 0xc0) == 0x80) {
      end++;
    }
    return text.slice(0, end);
  }

  private boolean isCut() {
    Type.TypeID type = field.type().typeId();
    return type == Type.TypeID.STRING || type == Type.TypeID.BINARY;
  }

  long nulls() {
    return nulls;
  }

  /** Null for a type that has none. */
  @Nullable Long nans() {
    Type.TypeID type = field.type().typeId();
    return type == Type.TypeID.FLOAT || type == Type.TypeID.DOUBLE ? nans : null;
  }

  @Nullable ByteBuffer lowerBound() {
    return min == null ? null : bound(min, true);
  }

  /** Null also if nothing that is short enough lies above the values. */
  @Nullable ByteBuffer upperBound() {
    return max == null ? null : bound(max, false);
  }

  private @Nullable ByteBuffer bound(Object stored, boolean lower) {
    Object value = field.toIceberg(stored);
    if (value instanceof String text) {
      if (!Text.of(text).equals(stored)) {
        return null; // It is not UTF-8, and decoding has changed its place in the order.
      }
      value =
          lower
              ? UnicodeUtil.truncateStringMin(text, longestBound)
              : UnicodeUtil.truncateStringMax(text, longestBound);
    } else if (value instanceof ByteBuffer bytes && isCut()) {
      value =
          lower
              ? BinaryUtil.truncateBinaryMin(bytes, longestBound)
              : BinaryUtil.truncateBinaryMax(bytes, longestBound);
    }
    return value == null ? null : Conversions.toByteBuffer(field.type(), value);
  }
}
