package dev.skep.exec.operator;

import dev.skep.exec.type.DecimalType;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Int128;
import dev.skep.exec.value.Values;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.DoubleVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.vector.WideVector;

/**
 * Values as sequences of longs whose signed order is the values' order. A number is one word, a
 * wide value two, and text one for each seven bytes.
 */
final class KeyWords {
  private static final int TEXT_BYTES = 7;

  /** In a text word's last byte, which otherwise counts the bytes in it: the text goes on. */
  private static final int CONTINUED = 8;

  private KeyWords() {}

  /**
   * Sets {@code words[i]} to word number {@code depth} of row {@code rows[i]}, which is not NULL.
   */
  static void fill(
      Vector column, boolean ascending, int depth, int[] rows, int from, int to, long[] words) {
    long flip = ascending ? 0 : -1;
    if (column instanceof LongVector longs) {
      for (int i = from; i < to; i++) {
        words[i] = longs.values[rows[i]] ^ flip;
      }
    } else if (column instanceof DoubleVector doubles) {
      for (int i = from; i < to; i++) {
        words[i] = ofDouble(doubles.values[rows[i]]) ^ flip;
      }
    } else if (column instanceof WideVector wide) {
      long[] half = depth == 0 ? wide.high : wide.low;
      long mask = depth == 0 ? flip : flip ^ Long.MIN_VALUE;
      for (int i = from; i < to; i++) {
        words[i] = half[rows[i]] ^ mask;
      }
    } else {
      for (int i = from; i < to; i++) {
        words[i] = ofText((BytesVector) column, rows[i], depth) ^ flip;
      }
    }
  }

  /** Whether the values whose word number {@code depth} is {@code word} have a further one. */
  static boolean continues(Vector column, boolean ascending, int depth, long word) {
    return column instanceof BytesVector
        ? ((ascending ? word : ~word) & 0xff) == CONTINUED
        : column instanceof WideVector && depth == 0;
  }

  /**
   * One word for each row, NULLs too. A lesser word means an earlier row; equal ones say nothing.
   */
  static void summarize(Batch batch, SortColumn key, long[] words) {
    Vector column = batch.column(key.column());
    long flip = key.ascending() ? 0 : -1;
    long ofNull = key.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
    for (int row = 0; row < batch.size(); row++) {
      words[row] = column.isNull(row) ? ofNull : summary(column, row) ^ flip;
    }
  }

  private static long summary(Vector column, int row) {
    if (column instanceof LongVector longs) {
      return longs.values[row];
    } else if (column instanceof DoubleVector doubles) {
      return ofDouble(doubles.values[row]);
    } else if (column instanceof BytesVector text) {
      return ofText(text, row, 0);
    } else if (column instanceof WideVector wide) {
      long high = wide.high[row];
      if (!(column.type instanceof DecimalType)) {
        return high;
      }
      return Int128.fitsLong(high, wide.low[row]) ? wide.low[row] : (high >> 63) ^ Long.MAX_VALUE;
    }
    return 0;
  }

  private static long ofDouble(double value) {
    long bits = Values.normalizedBits(value);
    return bits ^ ((bits >> 63) & Long.MAX_VALUE);
  }

  private static long ofText(BytesVector text, int row, int depth) {
    int skipped = depth * TEXT_BYTES;
    int left = text.length(row) - skipped;
    long bytes =
        Bytes.partialWord(text.data, text.start(row) + skipped, Math.min(left, TEXT_BYTES));
    return (Long.reverseBytes(bytes) | Math.min(left, CONTINUED)) ^ Long.MIN_VALUE;
  }
}
