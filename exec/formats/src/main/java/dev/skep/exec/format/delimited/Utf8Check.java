package dev.skep.exec.format.delimited;

import dev.skep.exec.format.record.BadData;
import dev.skep.exec.format.record.Records;
import dev.skep.exec.value.Bytes;

/** Finds records that were saved in another encoding than their table declares. */
final class Utf8Check {
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Utf8Check() {}

  static void report(Records records, BadData badData) {
    if (isAscii(records.data, records.starts[0], records.ends[records.count - 1])) {
      return;
    }
    for (int row = 0; row < records.count; row++) {
      if (!isUtf8(records.data, records.starts[row], records.ends[row])) {
        badData.reportHarmless(
            "lines are not UTF-8; set the table's serialization.encoding", row, records.text(row));
      }
    }
  }

  /** May look at a few bytes past the end, and so say no for ASCII. */
  private static boolean isAscii(byte[] data, int start, int end) {
    long all = 0;
    for (int at = start; at < end; at += Long.BYTES) {
      all |= Bytes.word(data, at);
    }
    return (all & HIGH_BITS) == 0;
  }

  private static boolean isUtf8(byte[] data, int start, int end) {
    int at = start;
    while (at < end) {
      if ((Bytes.word(data, at) & HIGH_BITS) == 0) {
        at += Long.BYTES;
        continue;
      }
      int length = Integer.numberOfLeadingZeros(~data[at++] << 24 | 1 << 23);
      if (length == 1 || length > 4) {
        return false;
      }
      for (int i = 1; i < length; i++) {
        if (at >= end || (data[at++] & 0xc0) != 0x80) {
          return false;
        }
      }
    }
    return true;
  }
}
