package dev.skep.exec.format.columnar;

import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.DoubleVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.ObjectVector;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.vector.WideVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a batch have a value. Both formats store only those values, so the mask also says
 * where each belongs: the {@code picks[i]}-th stored value goes to row {@code slots[i]}.
 */
public final class NullMask {
  /** Decoders may write this many places past a batch's last row. */
  public static final int SLACK = 8;

  /** A set bit stands for a NULL, so that a run of values writes nothing. */
  private long[] words = {};

  private boolean[] nulls = {};
  private int[] picks = {};
  private int[] slots = {};
  private int size;

  /** Starts a mask that will have {@code rows} rows, for a vector of the given capacity. */
  public void clear(int rows, int capacity) {
    if (nulls.length < capacity + SLACK) {
      words = new long[capacity / Long.SIZE + 2];
      nulls = new boolean[capacity + SLACK];
      picks = new int[capacity];
      slots = new int[capacity];
    }
    Arrays.fill(words, 0, rows / Long.SIZE + 2, 0);
    size = 0;
  }

  /** Appends 1 to 64 rows, the first in the lowest bit; a set bit stands for a value. */
  public void append(long bits, int count) {
    long kept = ~bits & (-1L >>> -count);
    words[size >>> 6] |= kept << size;
    words[(size >>> 6) + 1] |= kept >>> 1 >>> ~size;
    size += count;
  }

  public void appendRun(boolean present, int count) {
    if (present) {
      size += count;
    } else {
      for (int left = count; left > 0; left -= Long.SIZE) {
        append(0, Math.min(left, Long.SIZE));
      }
    }
  }

  /** The number of rows that have a value. */
  public int values() {
    int values = size;
    for (int word = 0; word <= size >>> 6; word++) {
      values -= Long.bitCount(words[word]);
    }
    return values;
  }

  /**
   * Fills the nulls, picks and slots for some ascending rows, or for all if {@code rows} is null.
   * Returns how many of them have a value.
   */
  public int select(int @Nullable [] rows, int count) {
    return rows == null ? selectAll() : selectSome(rows, count);
  }

  /** Moves the picked values of a vector to their rows. */
  public void spread(Vector vector, int picked) {
    if (vector instanceof LongVector longs) {
      spread(longs.values, picked);
    } else if (vector instanceof WideVector wide) {
      spread(wide.high, picked);
      spread(wide.low, picked);
    } else if (vector instanceof BytesVector strings) {
      if (strings.codes != null) {
        spread(strings.codes, picked);
      } else {
        spread(strings.starts, picked);
        spread(strings.lengths, picked);
      }
    } else if (vector instanceof DoubleVector doubles) {
      for (int i = picked - 1; i >= 0; i--) {
        doubles.values[slots[i]] = doubles.values[picks[i]];
      }
    } else {
      Object[] objects = ((ObjectVector) vector).values;
      for (int i = picked - 1; i >= 0; i--) {
        objects[slots[i]] = objects[picks[i]];
      }
    }
  }

  /** A value's row is never before its place among the values, so this goes backwards. */
  private void spread(long[] values, int picked) {
    for (int i = picked - 1; i >= 0; i--) {
      values[slots[i]] = values[picks[i]];
    }
  }

  private void spread(int[] values, int picked) {
    for (int i = picked - 1; i >= 0; i--) {
      values[slots[i]] = values[picks[i]];
    }
  }

  public boolean[] nulls() {
    return nulls;
  }

  public int[] picks() {
    return picks;
  }

  public int[] slots() {
    return slots;
  }

  private int selectAll() {
    Arrays.fill(nulls, 0, size, false);
    int picked = 0;
    int row = 0;
    for (int word = 0; row < size; word++) {
      int wordEnd = Math.min(size, (word + 1) * Long.SIZE);
      for (long gaps = words[word]; row < wordEnd; gaps &= gaps - 1) {
        int gap = Math.min(wordEnd, word * Long.SIZE + Long.numberOfTrailingZeros(gaps));
        for (; row < gap; row++, picked++) {
          picks[picked] = picked;
          slots[picked] = row;
        }
        if (row < wordEnd) {
          nulls[row++] = true;
        }
      }
    }
    return picked;
  }

  private int selectSome(int[] rows, int count) {
    int picked = 0;
    int word = 0;
    int valuesBefore = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      while (word < row >>> 6) {
        valuesBefore += Long.bitCount(~words[word++]);
      }
      long bits = ~words[word];
      int present = (int) (bits >>> row) & 1;
      nulls[row] = present == 0;
      picks[picked] = valuesBefore + Long.bitCount(bits & ((1L << row) - 1));
      slots[picked] = row;
      picked += present;
    }
    return picked;
  }
}
