package dev.skep.exec.format.delimited;

import dev.skep.exec.format.record.Records;
import dev.skep.exec.value.Bytes;

/** Splits at one byte. It marks 64 bytes at a time in a mask, and then takes a bit per field. */
final class ByteSplitter implements FieldSplitter {
  private static final long LOW_BITS = 0x7f7f7f7f7f7f7f7fL;

  /** Multiplying by this gathers the top bits of eight bytes in the top byte. */
  private static final long GATHER = 0x0002040810204081L;

  private final long pattern;

  ByteSplitter(byte separator) {
    pattern = (separator & 0xffL) * 0x0101010101010101L;
  }

  @Override
  public void split(Records records, int row, int[] bounds, int at, int fields) {
    byte[] data = records.data;
    int base = records.starts[row];
    int end = records.ends[row];
    bounds[at] = base;
    long separators = mask(data, base, end);
    for (int field = 1; field <= fields; field++) {
      while (separators == 0) {
        base += Long.SIZE;
        if (base >= end) {
          for (int rest = field; rest <= fields; rest++) {
            bounds[at + rest] = end + 1;
          }
          return;
        }
        separators = mask(data, base, end);
      }
      bounds[at + field] = base + Long.numberOfTrailingZeros(separators) + 1;
      separators &= separators - 1;
    }
  }

  @Override
  public int gap() {
    return 1;
  }

  /** Bit {@code i} is set if byte {@code from + i} lies before {@code end} and is a separator. */
  private long mask(byte[] data, int from, int end) {
    long mask = 0;
    for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
      long word = Bytes.word(data, from + i) ^ pattern;
      // No carry passes between bytes here, so every hit is exact, not only the first.
      long zeros = ~(((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS);
      mask |= ((zeros * GATHER) >>> 56) << i;
    }
    return end - from >= Long.SIZE ? mask : mask & ((1L << (end - from)) - 1);
  }
}
