package dev.skep.exec.format.parquet;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.value.Bytes;
import java.util.Arrays;

/** Writes what {@link HybridDecoder} reads. */
final class HybridEncoder {
  private static final int GROUP = 8;

  /** A shorter repeat is packed, which takes little more room and is quicker to read. */
  private static final int SHORTEST_REPEAT = 32;

  private HybridEncoder() {}

  static void write(int[] values, int count, int width, ByteBuilder out) {
    int written = 0;
    for (int at = 0; at < count; ) {
      int end = at + 1;
      while (end < count && values[end] == values[at]) {
        end++;
      }
      if (end - at >= SHORTEST_REPEAT || (end == count && at == written)) {
        pack(values, written, at, width, out);
        repeat(values[at], end - at, width, out);
        written = end;
        at = end;
      } else {
        at += GROUP;
      }
    }
    pack(values, written, count, width, out);
  }

  static void repeat(int value, int count, int width, ByteBuilder out) {
    out.writeVarint((long) count << 1);
    out.writeLittleEndian(value, (width + 7) / 8);
  }

  /** Only the last run of a page may leave its last group short. */
  private static void pack(int[] values, int from, int to, int width, ByteBuilder out) {
    if (from == to) {
      return;
    }
    int groups = (to - from + GROUP - 1) / GROUP;
    out.writeVarint((long) groups << 1 | 1);
    byte[] bytes = out.reserve((long) groups * width);
    int at = out.size();
    long pending = 0;
    int bits = 0;
    for (int i = from; i < to; i++) {
      pending |= (long) values[i] << bits;
      bits += width;
      Bytes.putWord(bytes, at, pending);
      at += bits >>> 3;
      pending >>>= bits & ~7;
      bits &= 7;
    }
    out.advance(groups * width);
    Arrays.fill(bytes, Math.min(at + 1, out.size()), out.size(), (byte) 0);
  }
}
