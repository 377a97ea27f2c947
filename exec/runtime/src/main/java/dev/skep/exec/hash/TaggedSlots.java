package dev.skep.exec.hash;

import dev.skep.exec.vector.Vector;

/**
 * A join table's distinct keys, by open addressing. A slot holds 32 bits of the key's hash, its
 * tag, above the number plus one of the key's first row, so a probe seldom reads a key in vain.
 * Each partition has its own run of slots, at most half of which are taken.
 */
public final class TaggedSlots {
  /** Shuffles and spills, whose salts count from 0, have fixed other bits of their rows' hashes. */
  private static final int SALT = -1;

  private final long[] entries;
  private final int[] starts;
  private final int mask;

  /** The rows in each partition, of which there are a power of two. */
  TaggedSlots(int[] counts) {
    mask = counts.length - 1;
    starts = new int[counts.length + 1];
    for (int i = 0; i < counts.length; i++) {
      starts[i + 1] = Math.toIntExact(starts[i] + 2L * counts[i] + 1);
    }
    entries = new long[starts[counts.length]];
  }

  /** What the slots know a hash by: its tag, above bits whose lowest give the partition. */
  public static long code(long hash) {
    return KeyHashes.mix(hash, SALT);
  }

  static void encode(long[] hashes, int count) {
    for (int i = 0; i < count; i++) {
      hashes[i] = code(hashes[i]);
    }
  }

  static long entry(long code, int row) {
    return ((code >>> 32) << 32) | (row + 1);
  }

  /** The first slot that may hold the key, or -1. */
  public int seek(long code) {
    return seekFrom(home((int) code & mask, code), code);
  }

  /** The next slot that may hold the key, or -1. */
  public int seekAfter(int slot, long code) {
    return seekFrom(following((int) code & mask, slot), code);
  }

  /** The first row with the key in a slot. */
  public int row(int slot) {
    return (int) entries[slot] - 1;
  }

  /** Sets {@code found[i]} to the first row that may have the key of {@code codes[i]}, or -1. */
  void seekAll(long[] codes, int count, long[] scratch, int[] found) {
    // No branch depends on these loads, so their cache misses overlap.
    for (int i = 0; i < count; i++) {
      scratch[i] = entries[home((int) codes[i] & mask, codes[i])];
    }
    for (int i = 0; i < count; i++) {
      long entry = scratch[i];
      if (entry == 0 || sameTag(entry, codes[i])) {
        found[i] = (int) entry - 1;
      } else {
        int slot = seek(codes[i]);
        found[i] = slot < 0 ? -1 : row(slot);
      }
    }
  }

  /** Makes an entry's row the first of its key. Returns the former first row plus one, or 0. */
  int put(int partition, long entry, Vector[] keys) {
    int slot = home(partition, entry);
    while (entries[slot] != 0
        && !(sameTag(entries[slot], entry)
            && KeyColumns.equal(keys, row(slot), keys, (int) entry - 1))) {
      slot = following(partition, slot);
    }
    int former = (int) entries[slot];
    entries[slot] = entry;
    return former;
  }

  long sizeInBytes() {
    return 8L * entries.length;
  }

  private int seekFrom(int start, long code) {
    for (int slot = start; entries[slot] != 0; slot = following((int) code & mask, slot)) {
      if (sameTag(entries[slot], code)) {
        return slot;
      }
    }
    return -1;
  }

  private int home(int partition, long tagged) {
    int start = starts[partition];
    return start + (int) (((tagged >>> 32) * (starts[partition + 1] - start)) >>> 32);
  }

  private int following(int partition, int slot) {
    return slot + 1 == starts[partition + 1] ? starts[partition] : slot + 1;
  }

  private static boolean sameTag(long a, long b) {
    return (a ^ b) >>> 32 == 0;
  }
}
