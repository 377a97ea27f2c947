package dev.skep.exec.function.text;

import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Text;

/** Finds bytes among bytes. */
final class TextSearch {
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private TextSearch() {}

  /** The byte index of the first {@code sought} at or after {@code from}, or -1. */
  static int indexOf(Text text, Text sought, int from) {
    int length = sought.length();
    if (length == 0) {
      return from <= text.length() ? from : -1;
    }
    byte[] bytes = text.bytes();
    int at = text.start() + from;
    int last = text.end() - length;
    // Tries eight places at once for the first and the last byte.
    long firsts = (sought.byteAt(0) & 0xffL) * ONES;
    long lasts = (sought.byteAt(length - 1) & 0xffL) * ONES;
    for (int limit = Math.min(last, bytes.length - length - 7); at <= limit; at += Long.BYTES) {
      long differences =
          (Bytes.word(bytes, at) ^ firsts) | (Bytes.word(bytes, at + length - 1) ^ lasts);
      for (long hits = (differences - ONES) & ~differences & HIGH_BITS;
          hits != 0;
          hits &= hits - 1) {
        int candidate = at + (Long.numberOfTrailingZeros(hits) >>> 3) - text.start();
        if (occursAt(text, sought, candidate)) {
          return candidate;
        }
      }
    }
    for (; at <= last; at++) {
      if (occursAt(text, sought, at - text.start())) {
        return at - text.start();
      }
    }
    return -1;
  }

  static boolean occursAt(Text text, Text sought, int index) {
    return index >= 0
        && index <= text.length() - sought.length()
        && Bytes.equal(
            text.bytes(),
            text.start() + index,
            sought.length(),
            sought.bytes(),
            sought.start(),
            sought.length());
  }
}
