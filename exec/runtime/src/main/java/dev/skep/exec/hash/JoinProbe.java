package dev.skep.exec.hash;

import dev.skep.exec.value.Bytes;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;

/**
 * Looks up a batch of keys in a {@link JoinTable}. Each step is a short loop over all the rows, so
 * that their cache misses overlap. It holds one task's scratch arrays.
 */
public final class JoinProbe {
  private int[] probing = new int[0];
  private int[] found = new int[0];
  private long[] codes = new long[0];
  private long[] scratch = new long[0];

  /**
   * For each of the rows, sets {@code firsts[row]} to the table's first row with its key, or -1.
   */
  public void find(JoinTable table, Vector[] keys, int[] rows, int count, int[] firsts) {
    if (table.isDense()) {
      findDense(table, (LongVector) keys[0], rows, count, firsts);
      return;
    }
    if (probing.length < count) {
      probing = new int[rows.length];
      found = new int[rows.length];
      codes = new long[rows.length];
      scratch = new long[rows.length];
    }
    System.arraycopy(rows, 0, probing, 0, count);
    int matchable = KeyColumns.matchable(keys, table.nullSafe, probing, count);
    for (int i = 0; matchable < count && i < count; i++) {
      firsts[rows[i]] = -1;
    }
    KeyColumns.hash(keys, probing, matchable, codes);
    TaggedSlots.encode(codes, matchable);
    table.slots.seekAll(codes, matchable, scratch, found);
    int candidates = keepCandidates(matchable, firsts);
    boolean confirmed = true;
    for (int key = 0; key < keys.length && confirmed; key++) {
      confirmed = !table.nullSafe.get(key) && allEqual(keys[key], table.keys[key], candidates);
    }
    for (int i = 0; !confirmed && i < candidates; i++) {
      firsts[probing[i]] = findOne(table, keys, probing[i], codes[i]);
    }
  }

  private static void findDense(
      JoinTable table, LongVector keys, int[] rows, int count, int[] firsts) {
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      firsts[row] = keys.isNull(row) ? -1 : table.first(keys.values[row]);
    }
  }

  /** Takes each tag's word for it, and keeps the rows that found one. */
  private int keepCandidates(int count, int[] firsts) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int first = found[i];
      firsts[probing[i]] = first;
      probing[kept] = probing[i];
      codes[kept] = codes[i];
      found[kept] = first;
      kept += ~first >>> 31;
    }
    return kept;
  }

  /** Whether it is quick to see that no tag has misled, as is nearly always so. */
  private boolean allEqual(Vector key, Vector held, int count) {
    return key instanceof LongVector longs
        ? allEqualLongs(longs.values, ((LongVector) held).values, count)
        : key instanceof BytesVector text && allEqualText(text, (BytesVector) held, count);
  }

  private boolean allEqualLongs(long[] keys, long[] held, int count) {
    long differences = 0;
    for (int i = 0; i < count; i++) {
      differences |= keys[probing[i]] ^ held[found[i]];
    }
    return differences == 0;
  }

  private boolean allEqualText(BytesVector keys, BytesVector held, int count) {
    for (int i = 0; i < count; i++) {
      scratch[i] = ((long) held.starts[found[i]] << 32) | held.lengths[found[i]];
    }
    boolean equal = true;
    for (int i = 0; i < count; i++) {
      int row = probing[i];
      equal &=
          Bytes.equal(
              keys.data,
              keys.start(row),
              keys.length(row),
              held.data,
              (int) (scratch[i] >>> 32),
              (int) scratch[i]);
    }
    return equal;
  }

  private static int findOne(JoinTable table, Vector[] keys, int row, long code) {
    int slot = table.slots.seek(code);
    while (slot >= 0 && !KeyColumns.equal(keys, row, table.keys, table.slots.row(slot))) {
      slot = table.slots.seekAfter(slot, code);
    }
    return slot < 0 ? -1 : table.slots.row(slot);
  }
}
