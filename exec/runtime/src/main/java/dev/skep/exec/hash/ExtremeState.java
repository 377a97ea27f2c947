package dev.skep.exec.hash;

import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Int128;
import dev.skep.exec.value.Values;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.DoubleVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.vector.WideVector;

/**
 * A minimum or a maximum in a group's entry. Text lies in room of its own in the {@link
 * StringPool}, where a better value overwrites it: the first word is its code, and the second the
 * size of the room.
 *
 * @param sign 1 for a maximum, -1 for a minimum
 */
record ExtremeState(int offset, int seenOffset, long seenBit, int sign) {
  /** Takes values that are not NULL. */
  void update(GroupTable table, GroupedRows rows, Vector vector) {
    long[] entries = table.index.entries;
    if (vector instanceof LongVector longs) {
      update(entries, rows, longs.values);
    } else if (vector instanceof DoubleVector doubles) {
      update(entries, rows, doubles.values);
    } else if (vector instanceof WideVector wide) {
      update(entries, rows, wide.high, wide.low);
    } else {
      update(entries, rows, (BytesVector) vector, table.strings);
    }
  }

  private void update(long[] entries, GroupedRows rows, long[] values) {
    // The complement reverses the order.
    long flip = sign >> 1;
    for (int i = 0; i < rows.count; i++) {
      int entry = rows.entries[i];
      long value = values[rows.numbers[i]];
      entries[entry + offset] =
          isFirst(entries, entry)
              ? value
              : Math.max(value ^ flip, entries[entry + offset] ^ flip) ^ flip;
    }
  }

  private void update(long[] entries, GroupedRows rows, double[] values) {
    for (int i = 0; i < rows.count; i++) {
      int at = rows.entries[i] + offset;
      double value = values[rows.numbers[i]];
      if (isFirst(entries, rows.entries[i])
          || sign * Values.compareDoubles(value, Double.longBitsToDouble(entries[at])) > 0) {
        entries[at] = Double.doubleToRawLongBits(value);
      }
    }
  }

  private void update(long[] entries, GroupedRows rows, long[] high, long[] low) {
    for (int i = 0; i < rows.count; i++) {
      int at = rows.entries[i] + offset;
      int row = rows.numbers[i];
      if (isFirst(entries, rows.entries[i])
          || sign * Int128.compare(high[row], low[row], entries[at], entries[at + 1]) > 0) {
        entries[at] = high[row];
        entries[at + 1] = low[row];
      }
    }
  }

  private void update(long[] entries, GroupedRows rows, BytesVector text, StringPool pool) {
    for (int i = 0; i < rows.count; i++) {
      int at = rows.entries[i] + offset;
      int start = text.start(rows.numbers[i]);
      int length = text.length(rows.numbers[i]);
      int held = StringPool.start(entries[at]);
      int heldLength = StringPool.length(entries[at]);
      if (isFirst(entries, rows.entries[i])
          || sign * Bytes.compare(text.data, start, length, pool.data, held, heldLength) > 0) {
        if (length > entries[at + 1]) {
          // Doubling bounds what ever longer values leave behind.
          entries[at + 1] = Math.max(length, 2 * entries[at + 1]);
          held = pool.allocate(Math.toIntExact(entries[at + 1]));
        }
        System.arraycopy(text.data, start, pool.data, held, length);
        entries[at] = StringPool.code(held, length);
      }
    }
  }

  /** Whether the state has seen no value before this one. */
  private boolean isFirst(long[] entries, int entry) {
    long seen = entries[entry + seenOffset];
    entries[entry + seenOffset] = seen | seenBit;
    return (seen & seenBit) == 0;
  }
}
