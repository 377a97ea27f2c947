package dev.skep.exec.hash;

import dev.skep.exec.value.Bytes;
import java.util.Arrays;

/**
 * Holds a group table's long strings in one array. Each distinct string gets one code, a negative
 * long that holds its length and its place, so that group keys have a fixed width.
 */
final class StringPool {
  private static final int INITIAL_BYTES = 256;
  private static final int INITIAL_SLOTS = 256;

  /** Fewer slots than this, and their strings, stay in the processor's cache. */
  private static final int CACHED_SLOTS = 1 << 13;

  /** Each interned string follows its length, as an int. */
  byte[] data = new byte[INITIAL_BYTES];

  /** The upper half of a string's hash, above its start. */
  private long[] slots = new long[INITIAL_SLOTS];

  private int used;
  private int count;
  private int longest;

  /** Takes what is loaded ahead, or the JIT would drop the loads. */
  @SuppressWarnings("UnusedVariable")
  private int prefetched;

  static long code(int start, int length) {
    return Long.MIN_VALUE | (long) length << 32 | start;
  }

  static int start(long code) {
    return (int) code;
  }

  static int length(long code) {
    return (int) (code >>> 32) & Integer.MAX_VALUE;
  }

  long intern(byte[] bytes, int start, int length) {
    return find(tag(bytes, start, length), bytes, start, length);
  }

  /** Interns many strings. All are hashed first, so that their cache misses overlap. */
  void internAll(byte[] bytes, int[] starts, int[] lengths, int strings, long[] codes) {
    for (int i = 0; i < strings; i++) {
      codes[i] = tag(bytes, starts[i], lengths[i]);
    }
    if (slots.length >= CACHED_SLOTS) {
      prefetch(codes, strings);
    }
    for (int i = 0; i < strings; i++) {
      codes[i] = find((int) codes[i], bytes, starts[i], lengths[i]);
    }
  }

  /** Sets room aside for bytes that are not interned, and returns its start. */
  int allocate(int length) {
    int start = used;
    used = Math.addExact(start, length);
    if (used > data.length) {
      data = Arrays.copyOf(data, (int) Math.min(Integer.MAX_VALUE - 8, 2L * used));
    }
    longest = Math.max(longest, length);
    return start;
  }

  boolean hasCodes() {
    return count > 0;
  }

  /** What the stored strings take, with room for their arrays to double. */
  long sizeInBytes() {
    return 2L * used + 32L * count;
  }

  /** No string is longer than this. */
  int longest() {
    return longest;
  }

  /** Frees the room of an empty pool. */
  void release() {
    data = new byte[INITIAL_BYTES];
    slots = new long[INITIAL_SLOTS];
  }

  void clear() {
    if (count > 0) {
      Arrays.fill(slots, 0);
    }
    used = 0;
    count = 0;
    longest = 0;
  }

  private static int tag(byte[] bytes, int start, int length) {
    return (int) (Bytes.hash(bytes, start, length) >>> 32);
  }

  private void prefetch(long[] tags, int strings) {
    int mask = slots.length - 1;
    int sum = 0;
    for (int i = 0; i < strings; i++) {
      long held = slots[(int) tags[i] & mask];
      long otherTag = -((held >>> 32) ^ (tags[i] & 0xffffffffL)) >> 63;
      sum += data[Math.max(0, (int) (held & ~otherTag) - Integer.BYTES)];
    }
    prefetched = sum;
  }

  private long find(int tag, byte[] bytes, int start, int length) {
    int mask = slots.length - 1;
    int slot = tag & mask;
    for (long held = slots[slot]; held != 0; held = slots[slot]) {
      int at = (int) held;
      if ((int) (held >>> 32) == tag
          && Bytes.equal(
              data, at, Bytes.halfWord(data, at - Integer.BYTES), bytes, start, length)) {
        return code(at, length);
      }
      slot = (slot + 1) & mask;
    }
    int at = allocate(Integer.BYTES + length) + Integer.BYTES;
    Bytes.putHalfWord(data, at - Integer.BYTES, length);
    System.arraycopy(bytes, start, data, at, length);
    slots[slot] = (long) tag << 32 | at;
    if (++count > slots.length / 2) {
      growSlots();
    }
    return code(at, length);
  }

  private void growSlots() {
    long[] old = slots;
    slots = new long[(old.length < CACHED_SLOTS ? 4 : 2) * old.length];
    int mask = slots.length - 1;
    for (long held : old) {
      if (held != 0) {
        int slot = (int) (held >>> 32) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = held;
      }
    }
  }
}
