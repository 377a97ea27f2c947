package dev.skep.exec.operator;

import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Values;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.vector.WideVector;
import java.util.Arrays;
import java.util.List;

/** Hashes of rows, for a table within one task. The high half is the better one. */
final class RowHashes {
  private RowHashes() {}

  static void compute(Batch batch, List<Integer> columns, long[] hashes) {
    Arrays.fill(hashes, 0, batch.size(), 0);
    for (int index : columns) {
      Vector column = batch.column(index);
      for (int row = 0; row < batch.size(); row++) {
        long hash = hashes[row] + (column.isNull(row) ? 1 : ofValue(column, row));
        hashes[row] = (hash ^ (hash >>> 32)) * 0xD6E8FEB86659FD93L;
      }
    }
  }

  private static long ofValue(Vector column, int row) {
    if (column instanceof LongVector longs) {
      return longs.values[row];
    } else if (column instanceof BytesVector text) {
      return Bytes.hash(text.data, text.start(row), text.length(row));
    } else if (column instanceof WideVector wide) {
      return wide.high[row] * 1_000_000_007 + wide.low[row];
    }
    return Values.hash(column.get(row));
  }
}
