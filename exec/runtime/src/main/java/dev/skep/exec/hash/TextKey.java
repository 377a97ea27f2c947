package dev.skep.exec.hash;

import dev.skep.exec.value.Bytes;
import dev.skep.exec.vector.BytesVector;
import org.jspecify.annotations.Nullable;

/**
 * Turns one text key into two words, its head and its tail. Up to 15 bytes lie in the words
 * themselves: seven in the head, under the length, and the rest in the tail. The head of a longer
 * string is its {@link StringPool} code. Under a dictionary each entry is turned only once.
 */
final class TextKey {
  static final int INLINE_BYTES = 15;

  private static final int HEAD_BYTES = 7;
  private static final long HEAD_MASK = (1L << 56) - 1;

  /** Entries of a larger dictionary come again too seldom to be worth remembering. */
  private static final int LARGEST_DICTIONARY = 1 << 16;

  private final StringPool pool;

  /** The rows of a run whose strings go to the pool, and those strings. */
  private final int[] pooledRows;

  private final int[] starts;
  private final int[] lengths;
  private final long[] codes;

  private int @Nullable [] dictionary;

  /** The head and tail of each entry of the dictionary; a head of zero is not known yet. */
  private long[] known = {};

  TextKey(StringPool pool, int mostRows) {
    this.pool = pool;
    pooledRows = new int[mostRows];
    starts = new int[mostRows];
    lengths = new int[mostRows];
    codes = new long[mostRows];
  }

  static int length(long head) {
    return head < 0 ? StringPool.length(head) : (int) (head >>> 56);
  }

  /** Writes an inline string, and rubbish up to {@link #INLINE_BYTES}. */
  static void unpack(long head, long tail, byte[] target, int at) {
    Bytes.putWord(target, at, head);
    Bytes.putWord(target, at + HEAD_BYTES, tail);
  }

  /** Fills in the words of a run of rows. Those of a NULL are zero. */
  void encode(BytesVector text, int from, int count, long[] heads, long[] tails) {
    int[] entries = text.codes;
    if (entries != null && text.starts.length <= LARGEST_DICTIONARY) {
      encodeEntries(text, entries, from, count, heads, tails);
      return;
    }
    byte[] data = text.data;
    int pooled = 0;
    for (int i = 0; i < count; i++) {
      boolean isNull = text.isNull(from + i);
      int start = isNull ? 0 : text.start(from + i);
      int length = isNull ? 0 : text.length(from + i);
      if (length <= INLINE_BYTES) {
        heads[i] = head(data, start, length);
        tails[i] = tail(data, start, length);
      } else {
        tails[i] = 0;
        pooledRows[pooled] = i;
        starts[pooled] = start;
        lengths[pooled++] = length;
      }
    }
    pool.internAll(data, starts, lengths, pooled, codes);
    for (int i = 0; i < pooled; i++) {
      heads[pooledRows[i]] = codes[i];
    }
  }

  /** To be called when the pool's codes lapse. */
  void forgetDictionary() {
    dictionary = null;
  }

  private void encodeEntries(
      BytesVector text, int[] entries, int from, int count, long[] heads, long[] tails) {
    if (text.starts != dictionary) {
      dictionary = text.starts;
      known = new long[2 * text.starts.length];
    }
    long[] words = known;
    for (int i = 0; i < count; i++) {
      if (text.isNull(from + i)) {
        heads[i] = 0;
        tails[i] = 0;
      } else {
        int entry = entries[from + i];
        if (words[2 * entry] == 0) {
          learn(entry, text.data, text.starts[entry], text.lengths[entry]);
        }
        heads[i] = words[2 * entry];
        tails[i] = words[2 * entry + 1];
      }
    }
  }

  private void learn(int entry, byte[] data, int start, int length) {
    if (length <= INLINE_BYTES) {
      known[2 * entry] = head(data, start, length);
      known[2 * entry + 1] = tail(data, start, length);
    } else {
      known[2 * entry] = pool.intern(data, start, length);
    }
  }

  private static long head(byte[] data, int start, int length) {
    long bytes =
        length <= HEAD_BYTES
            ? Bytes.partialWord(data, start, length)
            : Bytes.word(data, start) & HEAD_MASK;
    return bytes | (long) length << 56;
  }

  private static long tail(byte[] data, int start, int length) {
    return length <= HEAD_BYTES
        ? 0
        : Bytes.word(data, start + length - Long.BYTES) >>> ((INLINE_BYTES - length) << 3);
  }
}
