package dev.skep.exec.hash;

import dev.skep.exec.block.ValueCodec;
import dev.skep.exec.type.Layout;
import dev.skep.exec.value.Values;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.DoubleVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.ObjectVector;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.vector.WideVector;
import java.util.Arrays;

/**
 * The keys of a run of rows as the words of a {@link GroupLayout}, with an array for each word.
 * Null bits and the tails of strings are often zero in every row. Such a word is not <em>live</em>,
 * and is neither hashed nor compared.
 */
final class GroupKeys {
  private static final int MOST_ROWS = 1024;
  private static final int FEWEST_ROWS = 16;
  private static final int MOST_WORDS = 1 << 14;

  /** The most rows of a run. */
  final int capacity;

  /** By a word's offset in the entry, then by row. */
  final long[][] words;

  /** The offsets of the words that have not always been zero. */
  int[] live = {};

  private final GroupLayout layout;
  private final StringPool pool;
  private final boolean[] isLive;

  /** Only the places of text keys are filled. */
  private final TextKey[] texts;

  GroupKeys(GroupLayout layout, StringPool pool) {
    this.layout = layout;
    this.pool = pool;
    capacity = Math.max(FEWEST_ROWS, Math.min(MOST_ROWS, MOST_WORDS / (layout.keyWords() + 1)));
    words = new long[layout.keyWords()][capacity];
    isLive = new boolean[layout.keyWords()];
    texts = new TextKey[layout.keys().size()];
    for (int key = 0; key < texts.length; key++) {
      if (layout.keys().get(key).layout() == Layout.BYTES) {
        texts[key] = new TextKey(pool, capacity);
      }
    }
  }

  /** Takes the keys, which are a batch's first columns, of a run of its rows. */
  void encode(Batch batch, int from, int count) {
    for (int key = 0; key < texts.length; key++) {
      if (key % Long.SIZE == 0 && isLive[layout.nullOffset(key)]) {
        Arrays.fill(words[layout.nullOffset(key)], 0, count, 0);
      }
      Vector vector = batch.column(key);
      encodeValues(key, vector, from, count);
      if (vector.nulls != null) {
        encodeNulls(key, vector.nulls, from, count);
        watch(layout.nullOffset(key), count);
      }
      for (int word = layout.keyOffset(key); word < layout.keyOffset(key + 1); word++) {
        watch(word, count);
      }
    }
  }

  /** To be called before the pool is cleared. */
  void forgetCodes() {
    for (TextKey text : texts) {
      if (text != null && pool.hasCodes()) {
        text.forgetDictionary();
      }
    }
  }

  private void encodeValues(int key, Vector vector, int from, int count) {
    int offset = layout.keyOffset(key);
    long[] target = words[offset];
    if (vector instanceof LongVector longs) {
      System.arraycopy(longs.values, from, target, 0, count);
    } else if (vector instanceof BytesVector text) {
      texts[key].encode(text, from, count, target, words[offset + 1]);
    } else if (vector instanceof WideVector wide) {
      System.arraycopy(wide.high, from, target, 0, count);
      System.arraycopy(wide.low, from, words[offset + 1], 0, count);
    } else if (vector instanceof DoubleVector doubles) {
      for (int i = 0; i < count; i++) {
        target[i] = Values.normalizedBits(doubles.values[from + i]);
      }
    } else {
      encodeNested((ObjectVector) vector, from, count, target);
    }
  }

  private void encodeNested(ObjectVector nested, int from, int count, long[] target) {
    for (int i = 0; i < count; i++) {
      if (!nested.isNull(from + i)) {
        byte[] bytes = ValueCodec.encodeKey(nested.values[from + i], nested.type);
        target[i] = pool.intern(bytes, 0, bytes.length);
      }
    }
  }

  private void encodeNulls(int key, boolean[] nulls, int from, int count) {
    long[] first = words[layout.keyOffset(key)];
    long[] last = words[layout.keyOffset(key + 1) - 1];
    long[] nullBits = words[layout.nullOffset(key)];
    for (int i = 0; i < count; i++) {
      if (nulls[from + i]) {
        first[i] = 0;
        last[i] = 0;
        nullBits[i] |= 1L << key;
      }
    }
  }

  private void watch(int word, int count) {
    if (!isLive[word] && anyBits(words[word], count) != 0) {
      isLive[word] = true;
      live = Arrays.copyOf(live, live.length + 1);
      live[live.length - 1] = word;
    }
  }

  private static long anyBits(long[] values, int count) {
    long bits = 0;
    for (int i = 0; i < count; i++) {
      bits |= values[i];
    }
    return bits;
  }
}
