package dev.skep.exec.hash;

import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Values;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.DoubleVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.ObjectVector;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.vector.WideVector;
import java.util.Arrays;
import java.util.List;

/**
 * The hash of a row's keys, the same in generated code and over batches: each key gives one word,
 * and the words are combined in order. A lone key in the LONG layout hashes to itself.
 */
public final class KeyHashes {
  public static final long NULL_WORD = 0x5851F42D4C957F2DL;

  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  private KeyHashes() {}

  public static long combine(long hash, long word) {
    return hash * 0xD6E8FEB86659FD93L + word;
  }

  /** A place in a table of {@code 2^(64 - shift)} slots. */
  public static int slot(long hash, int shift) {
    return (int) (((hash ^ (hash >>> 32)) * GOLDEN) >>> shift);
  }

  /** Spreads a hash over all bits, independently of {@link #slot} and of other salts. */
  public static long mix(long hash, int salt) {
    long mixed = (hash + salt * GOLDEN) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 31)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 29);
  }

  /** Fills {@code hashes} for every row of a batch, or a larger array if it is too small. */
  public static long[] of(Batch batch, List<Integer> keys, long[] hashes) {
    int size = batch.size();
    long[] result = hashes.length < size ? new long[size] : hashes;
    Arrays.fill(result, 0, size, 0);
    for (int key : keys) {
      Vector vector = batch.column(key);
      if (vector instanceof LongVector longs && vector.nulls == null) {
        for (int row = 0; row < size; row++) {
          result[row] = combine(result[row], longs.values[row]);
        }
      } else {
        for (int row = 0; row < size; row++) {
          result[row] = combine(result[row], word(vector, row));
        }
      }
    }
    return result;
  }

  public static long word(Vector vector, int row) {
    if (vector.isNull(row)) {
      return NULL_WORD;
    } else if (vector instanceof LongVector longs) {
      return longs.values[row];
    } else if (vector instanceof BytesVector bytes) {
      return Bytes.hash(bytes.data, bytes.start(row), bytes.length(row));
    } else if (vector instanceof DoubleVector doubles) {
      return Values.normalizedBits(doubles.values[row]);
    } else if (vector instanceof WideVector wide) {
      return combine(wide.high[row], wide.low[row]);
    }
    return Values.hash(((ObjectVector) vector).values[row]);
  }
}
