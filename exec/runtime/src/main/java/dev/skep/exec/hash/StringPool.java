package dev.skep.exec.hash;

import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Text;
import java.util.Arrays;

/**
 * Gives each distinct byte string one long, so that group keys have a fixed width. Up to seven
 * bytes are packed into the long itself, under their length; a longer string is stored once, and
 * its long is the complement of its number.
 */
public final class StringPool {
  private static final int PACKED_BYTES = 7;

  private byte[] data = new byte[256];

  /** String {@code n} lies from {@code offsets[n]} to {@code offsets[n + 1]}. */
  private int[] offsets = new int[17];

  /** The upper half of a string's hash, above its number plus one. */
  private long[] slots = new long[32];

  private int count;
  private int longest;

  public long intern(byte[] bytes, int start, int length) {
    if (length <= PACKED_BYTES) {
      return Bytes.partialWord(bytes, start, length) | (long) length << 56;
    }
    return ~(long) find(bytes, start, length);
  }

  public long intern(byte[] bytes) {
    return intern(bytes, 0, bytes.length);
  }

  /** The bytes of an interned string, valid until the pool is cleared. */
  public Text text(long code) {
    if (code >= 0) {
      byte[] packed = new byte[Long.BYTES];
      Bytes.putWord(packed, 0, code);
      return new Text(packed, 0, packed[PACKED_BYTES]);
    }
    int number = (int) ~code;
    return new Text(data, offsets[number], offsets[number + 1] - offsets[number]);
  }

  /** What the stored strings take, with room for their arrays to double. */
  public long sizeInBytes() {
    return 2L * offsets[count] + 40L * count;
  }

  /** No string is longer than this. */
  int longest() {
    return Math.max(PACKED_BYTES, longest);
  }

  int length(long code) {
    return code >= 0 ? (int) (code >>> 56) : offsets[(int) ~code + 1] - offsets[(int) ~code];
  }

  /** Forgets the strings and frees their room. */
  void release() {
    data = new byte[256];
    offsets = new int[17];
    slots = new long[32];
    count = 0;
  }

  public void clear() {
    longest = 0;
    if (count > 0) {
      Arrays.fill(slots, 0);
      count = 0;
    }
  }

  private int find(byte[] bytes, int start, int length) {
    long tag = Bytes.hash(bytes, start, length) >>> 32;
    int mask = slots.length - 1;
    int slot = (int) tag & mask;
    for (long held = slots[slot]; held != 0; held = slots[slot]) {
      int number = (int) held - 1;
      if (held >>> 32 == tag
          && Bytes.equal(
              data, offsets[number], offsets[number + 1] - offsets[number], bytes, start, length)) {
        return number;
      }
      slot = (slot + 1) & mask;
    }
    slots[slot] = tag << 32 | (count + 1);
    append(bytes, start, length);
    return count - 1;
  }

  private void append(byte[] bytes, int start, int length) {
    int end = Math.addExact(offsets[count], length);
    if (end > data.length) {
      data = Arrays.copyOf(data, (int) Math.min(Integer.MAX_VALUE - 8, 2L * end));
    }
    System.arraycopy(bytes, start, data, offsets[count], length);
    offsets[++count] = end;
    longest = Math.max(longest, length);
    if (count == offsets.length - 1) {
      offsets = Arrays.copyOf(offsets, 2 * count + 1);
      long[] old = slots;
      slots = new long[4 * count];
      for (long held : old) {
        if (held != 0) {
          int slot = (int) (held >>> 32) & (slots.length - 1);
          while (slots[slot] != 0) {
            slot = (slot + 1) & (slots.length - 1);
          }
          slots[slot] = held;
        }
      }
    }
  }
}
