package dev.skep.exec.format.delimited;

import dev.skep.exec.format.record.Records;
import dev.skep.exec.value.Bytes;

/**
 * Splits at a sequence of bytes, but not after an escape.
 *
 * @param escape a byte, or {@link Dialect#NO_ESCAPE}
 */
record SequenceSplitter(byte[] separator, int escape) implements FieldSplitter {
  @Override
  public void split(Records records, int row, int[] bounds, int at, int fields) {
    int position = records.starts[row];
    int end = records.ends[row];
    bounds[at] = position;
    for (int field = 1; field <= fields; field++) {
      position = find(records.data, position, end) + separator.length;
      bounds[at + field] = position;
    }
  }

  @Override
  public int gap() {
    return separator.length;
  }

  private int find(byte[] data, int from, int end) {
    int length = separator.length;
    for (int at = from; at <= end - length; at += data[at] == escape ? 2 : 1) {
      if (data[at] == separator[0]
          && (length == 1 || Bytes.equal(data, at, length, separator, 0, length))) {
        return at;
      }
    }
    return end;
  }
}
