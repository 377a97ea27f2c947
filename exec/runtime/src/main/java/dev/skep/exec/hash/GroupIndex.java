package dev.skep.exec.hash;

import java.util.Arrays;

/**
 * The entries of a {@link GroupTable} in order of arrival, and an open-addressed index of them. A
 * slot holds a group's number in its low bits, and more bits of its hash as a tag above that.
 *
 * <p>A run of rows is looked up in passes that have no branches, so that their cache misses
 * overlap: hash, fetch each row's first slot, and compare a word at a time. Only the rows that did
 * not find their group there are then probed one by one.
 */
final class GroupIndex {
  /** Up to here slots are cheap, and twice as many make fewer rows miss their first. */
  private static final int SPARSE_GROUPS = 1 << 13;

  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  /** The first entry is unused, so that offset 0 can mean no group. */
  long[] entries = {};

  /** The offset of the entry of each row of the last run. */
  final int[] found;

  int size;
  int capacity;

  /** About how many rows, since the last clearing, found a group that an earlier run had made. */
  long revisits;

  private final GroupKeys keys;
  private final int width;
  private final long[] hashes;
  private final int[] missed;
  private int[] slots = {};
  private int slotBits;

  /** Each group's hash, so that growing the index need not read the entries. */
  private int[] groupHashes = {};

  private boolean slotsInUse;

  GroupIndex(GroupKeys keys, int width) {
    this.keys = keys;
    this.width = width;
    found = new int[keys.capacity];
    hashes = new long[keys.capacity];
    missed = new int[keys.capacity];
  }

  static int slotsFor(long groups) {
    return (int) Math.min(1 << 30, (groups <= SPARSE_GROUPS ? 4 : 2) * groups);
  }

  /**
   * Finds or makes the groups of the encoded rows, up to the first for which there is no room.
   * Returns how many rows have a group.
   */
  int find(int count) {
    slotsInUse = true;
    if (keys.live.length == 1) {
      lookUpByOneWord(keys.live[0], count);
    } else {
      lookUp(count);
    }
    int misses = collectMisses(count);
    revisits += count - misses;
    return probeMisses(misses, count);
  }

  /** Makes a group without keys for each of some rows. */
  void append(int count) {
    for (int i = 0; i < count; i++) {
      found[i] = ++size * width;
    }
  }

  void clear() {
    Arrays.fill(entries, 0, (size + 1) * width, 0);
    if (slotsInUse) {
      Arrays.fill(slots, 0);
    }
    slotsInUse = false;
    size = 0;
    revisits = 0;
  }

  /** Makes room for a power of two of groups. */
  void resize(int groups) {
    capacity = groups;
    entries = Arrays.copyOf(entries, (groups + 1) * width);
    slots = new int[slotsFor(groups)];
    slotBits = Integer.numberOfTrailingZeros(slots.length);
    groupHashes = Arrays.copyOf(groupHashes, groups + 1);
    int mask = slots.length - 1;
    for (int group = 1; slotsInUse && group <= size; group++) {
      int slot = groupHashes[group] >>> -slotBits;
      while (slots[slot] != 0) {
        slot = (slot + 1) & mask;
      }
      slots[slot] = groupHashes[group] << slotBits | group;
    }
  }

  private static long factor(int word) {
    return KeyHashes.mix(word, 1) | 1;
  }

  /** Zero gives zero, so that a hash stays the same when one more word comes to life. */
  private static long scramble(long word, long factor) {
    long product = word * factor;
    return product ^ (product >>> 32);
  }

  private static int spread(long hash) {
    return (int) ((hash * GOLDEN) >>> 32);
  }

  private void lookUpByOneWord(int word, int count) {
    long[] words = keys.words[word];
    long factor = factor(word);
    for (int i = 0; i < count; i++) {
      long hash = scramble(words[i], factor);
      hashes[i] = hash;
      found[i] = ifHolding(candidate(hash), word, words[i]);
    }
  }

  private void lookUp(int count) {
    Arrays.fill(hashes, 0, count, 0);
    for (int word : keys.live) {
      hash(keys.words[word], factor(word), count);
    }
    fetch(count);
    for (int word : keys.live) {
      compare(keys.words[word], word, count);
    }
  }

  private void hash(long[] words, long factor, int count) {
    for (int i = 0; i < count; i++) {
      hashes[i] += scramble(words[i], factor);
    }
  }

  private void fetch(int count) {
    for (int i = 0; i < count; i++) {
      found[i] = candidate(hashes[i]);
    }
  }

  private void compare(long[] words, int word, int count) {
    for (int i = 0; i < count; i++) {
      found[i] = ifHolding(found[i], word, words[i]);
    }
  }

  /** The entry in a hash's first slot if it has the hash's tag, or else 0. */
  private int candidate(long wideHash) {
    int hash = spread(wideHash);
    int group = slots[hash >>> -slotBits] ^ (hash << slotBits);
    int otherTag = -(group >>> slotBits) >> 31;
    return (group & ~otherTag) * width;
  }

  /** The entry if one of its words has a value, or else 0. */
  private int ifHolding(int entry, int word, long value) {
    long difference = entries[entry + word] ^ value;
    return entry & ~(int) ((difference | -difference) >> 63);
  }

  private int collectMisses(int count) {
    int misses = 0;
    for (int i = 0; i < count; i++) {
      missed[misses] = i;
      misses += (found[i] - 1) >>> 31;
    }
    return misses;
  }

  private int probeMisses(int misses, int count) {
    for (int i = 0; i < misses; i++) {
      int row = missed[i];
      found[row] = probe(row);
      if (found[row] == 0) {
        return row;
      }
    }
    return count;
  }

  private int probe(int row) {
    int hash = spread(hashes[row]);
    int tag = hash << slotBits;
    int mask = slots.length - 1;
    int slot = hash >>> -slotBits;
    for (int held = slots[slot]; held != 0; held = slots[slot]) {
      if ((held & ~mask) == tag && holds((held & mask) * width, row)) {
        return (held & mask) * width;
      }
      slot = (slot + 1) & mask;
    }
    if (size == capacity) {
      return 0;
    }
    slots[slot] = tag | ++size;
    groupHashes[size] = hash;
    int entry = size * width;
    for (int word : keys.live) {
      entries[entry + word] = keys.words[word][row];
    }
    return entry;
  }

  private boolean holds(int entry, int row) {
    long difference = 0;
    for (int word : keys.live) {
      difference |= entries[entry + word] ^ keys.words[word][row];
    }
    return difference == 0;
  }
}
