package dev.skep.exec.value;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Word-at-a-time access to ranges of byte arrays. */
public final class Bytes {
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final VarHandle HALF_WORD =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private static final long ONES = 0x0101010101010101L;

  public static final byte[] NONE = {};

  private Bytes() {}

  /** The eight bytes at {@code offset}, the first one lowest. */
  public static long word(byte[] bytes, int offset) {
    return (long) WORD.get(bytes, offset);
  }

  /** The four bytes at {@code offset}, the first one lowest. */
  public static int halfWord(byte[] bytes, int offset) {
    return (int) HALF_WORD.get(bytes, offset);
  }

  /** Up to seven bytes as the low bytes of a word. */
  public static long partialWord(byte[] bytes, int offset, int length) {
    if (offset <= bytes.length - Long.BYTES) {
      return word(bytes, offset) & ((1L << (length << 3)) - 1);
    }
    long word = 0;
    for (int i = length - 1; i >= 0; i--) {
      word = word << 8 | (bytes[offset + i] & 0xff);
    }
    return word;
  }

  public static void putWord(byte[] bytes, int offset, long word) {
    WORD.set(bytes, offset, word);
  }

  public static void putHalfWord(byte[] bytes, int offset, int halfWord) {
    HALF_WORD.set(bytes, offset, halfWord);
  }

  public static boolean equal(
      byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
    if (aLength != bLength) {
      return false;
    }
    if (aLength < Long.BYTES) {
      return partialWord(a, aStart, aLength) == partialWord(b, bStart, aLength);
    }
    int last = aLength - Long.BYTES;
    for (int i = 0; i < last; i += Long.BYTES) {
      if (word(a, aStart + i) != word(b, bStart + i)) {
        return false;
      }
    }
    return word(a, aStart + last) == word(b, bStart + last);
  }

  /** The index of the first such byte from {@code from} up to {@code to}, or else {@code to}. */
  public static int indexOf(byte[] bytes, int from, int to, byte sought) {
    long pattern = (sought & 0xffL) * ONES;
    int at = from;
    for (int limit = Math.min(to, bytes.length - 7); at < limit; at += Long.BYTES) {
      long differences = word(bytes, at) ^ pattern;
      long hits = (differences - ONES) & ~differences & (ONES << 7);
      if (hits != 0) {
        return Math.min(to, at + (Long.numberOfTrailingZeros(hits) >>> 3));
      }
    }
    while (at < to && bytes[at] != sought) {
      at++;
    }
    return Math.min(at, to);
  }

  /** Unsigned order, which for UTF-8 is the order of code points. */
  public static int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
    return Arrays.compareUnsigned(a, aStart, aStart + aLength, b, bStart, bStart + bLength);
  }

  public static long hash(byte[] bytes, int start, int length) {
    long hash = length;
    int at = start;
    for (int end = start + length - Long.BYTES; at <= end; at += Long.BYTES) {
      hash = (hash ^ word(bytes, at)) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 29;
    }
    hash = (hash ^ partialWord(bytes, at, length & 7)) * 0x9E3779B97F4A7C15L;
    return hash ^ (hash >>> 29);
  }
}
