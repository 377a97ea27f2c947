package dev.skep.exec.hash;

import dev.skep.exec.value.Bytes;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** Works on a join's keys in some rows, a column at a time. */
final class KeyColumns {
  private KeyColumns() {}

  /** Keeps, at the front of {@code rows}, those that can match at all; returns how many. */
  static int matchable(Vector[] keys, List<Boolean> nullSafe, int[] rows, int count) {
    int kept = count;
    for (int key = 0; key < keys.length; key++) {
      kept = nullSafe.get(key) ? kept : withoutNulls(keys[key], rows, kept);
    }
    return kept;
  }

  static int withoutNulls(Vector vector, int[] rows, int count) {
    boolean[] nulls = vector.nulls;
    if (nulls == null) {
      return count;
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += nulls[row] ? 0 : 1;
    }
    return kept;
  }

  /** Sets {@code hashes[i]} to the {@linkplain KeyHashes hash} of row {@code rows[i]}. */
  static void hash(Vector[] keys, int[] rows, int count, long[] hashes) {
    Arrays.fill(hashes, 0, count, 0);
    for (Vector key : keys) {
      if (key instanceof LongVector longs && key.nulls == null) {
        combine(longs.values, rows, count, hashes);
      } else {
        combine(key, rows, count, hashes);
      }
    }
  }

  /** Here NULL equals NULL. */
  static boolean equal(Vector[] keys, int row, Vector[] others, int otherRow) {
    for (int key = 0; key < keys.length; key++) {
      if (!equal(keys[key], row, others[key], otherRow)) {
        return false;
      }
    }
    return true;
  }

  static boolean equal(Vector key, int row, Vector other, int otherRow) {
    if (key.isNull(row) || other.isNull(otherRow)) {
      return key.isNull(row) == other.isNull(otherRow);
    } else if (key instanceof LongVector a && other instanceof LongVector b) {
      return a.values[row] == b.values[otherRow];
    } else if (key instanceof BytesVector a && other instanceof BytesVector b) {
      return Bytes.equal(
          a.data, a.start(row), a.length(row), b.data, b.start(otherRow), b.length(otherRow));
    }
    return key.compare(row, other, otherRow) == 0;
  }

  private static void combine(long[] values, int[] rows, int count, long[] hashes) {
    for (int i = 0; i < count; i++) {
      hashes[i] = KeyHashes.combine(hashes[i], values[rows[i]]);
    }
  }

  private static void combine(Vector key, int[] rows, int count, long[] hashes) {
    for (int i = 0; i < count; i++) {
      hashes[i] = KeyHashes.combine(hashes[i], KeyHashes.word(key, rows[i]));
    }
  }
}
