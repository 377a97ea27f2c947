package dev.skep.exec.operator;

import dev.skep.exec.value.Bytes;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.ObjectVector;
import dev.skep.exec.vector.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * A stable sort of a batch's row numbers. It sorts by one of the {@link KeyWords} at a time, and
 * looks at the next word only within the ranges that tie.
 */
final class RadixSort {
  /** The heap that sorting takes for each row. */
  static final int BYTES_PER_ROW = 24;

  private static final int INSERTION_LIMIT = 32;
  private static final int MAX_DIGIT_BITS = 11;

  /** Text that ties for this many words is compared instead, which bounds the recursion. */
  private static final int MAX_DEPTH = 16;

  private final Batch batch;
  private final List<SortColumn> keys;
  private final int[] rows;
  private final long[] words;
  private final int[] spareRows;
  private final long[] spareWords;

  private RadixSort(Batch batch, List<SortColumn> keys, int[] rows) {
    this.batch = batch;
    this.keys = keys;
    this.rows = rows;
    this.words = new long[rows.length];
    this.spareRows = new int[rows.length];
    this.spareWords = new long[rows.length];
  }

  /** All the batch's row numbers, in the keys' order. */
  static int[] order(Batch batch, List<SortColumn> keys) {
    int[] rows = new int[batch.size()];
    Arrays.setAll(rows, row -> row);
    sort(batch, keys, rows);
    return rows;
  }

  static void sort(Batch batch, List<SortColumn> keys, int[] rows) {
    new RadixSort(batch, keys, rows).sortByKey(0, 0, rows.length);
  }

  private void sortByKey(int index, int from, int to) {
    if (to - from < 2 || index == keys.size()) {
      return;
    }
    SortColumn key = keys.get(index);
    boolean[] nulls = batch.column(key.column()).nulls;
    if (nulls == null) {
      sortByWord(index, 0, from, to);
    } else if (key.nullsFirst()) {
      int split = moveToFront(nulls, true, from, to);
      sortByKey(index + 1, from, split);
      sortByWord(index, 0, split, to);
    } else {
      int split = moveToFront(nulls, false, from, to);
      sortByWord(index, 0, from, split);
      sortByKey(index + 1, split, to);
    }
  }

  /** Moves the rows whose flag is {@code wanted} before the others, and returns where they end. */
  private int moveToFront(boolean[] flags, boolean wanted, int from, int to) {
    int front = from;
    int others = 0;
    for (int i = from; i < to; i++) {
      if (flags[rows[i]] == wanted) {
        rows[front++] = rows[i];
      } else {
        spareRows[others++] = rows[i];
      }
    }
    System.arraycopy(spareRows, 0, rows, front, others);
    return front;
  }

  private void sortByWord(int index, int depth, int from, int to) {
    SortColumn key = keys.get(index);
    Vector column = batch.column(key.column());
    if (column instanceof ObjectVector || depth == MAX_DEPTH) {
      sortByComparing(index, from, to);
      return;
    }
    KeyWords.fill(column, key.ascending(), depth, rows, from, to, words);
    sortWords(from, to);
    int start = from;
    while (start < to) {
      long word = words[start];
      int end = start + 1;
      while (end < to && words[end] == word) {
        end++;
      }
      if (end - start > 1
          && KeyWords.continues(column, key.ascending(), depth, word)
          && !isOneText(column, start, end)) {
        sortByWord(index, depth + 1, start, end);
      } else {
        sortByKey(index + 1, start, end);
      }
      start = end;
    }
  }

  /** Text that ties in one word is mostly one value, which a single pass can tell. */
  private boolean isOneText(Vector column, int from, int to) {
    if (!(column instanceof BytesVector text)) {
      return false;
    }
    int start = text.start(rows[from]);
    int length = text.length(rows[from]);
    for (int i = from + 1; i < to; i++) {
      int row = rows[i];
      if (!Bytes.equal(text.data, start, length, text.data, text.start(row), text.length(row))) {
        return false;
      }
    }
    return true;
  }

  private void sortByComparing(int index, int from, int to) {
    RowComparator comparator = new RowComparator(keys.subList(index, keys.size()));
    Integer[] boxed = Arrays.stream(rows, from, to).boxed().toArray(Integer[]::new);
    Arrays.sort(boxed, (a, b) -> comparator.compare(batch, a, batch, b));
    for (int i = 0; i < boxed.length; i++) {
      rows[from + i] = boxed[i];
    }
  }

  /** Spreads the words over buckets by the highest bits in which they differ, and recurses. */
  private void sortWords(int from, int to) {
    if (to - from <= INSERTION_LIMIT) {
      sortByInserting(from, to);
      return;
    }
    long least = words[from];
    long greatest = least;
    boolean sorted = true;
    for (int i = from + 1; i < to; i++) {
      sorted &= words[i] >= greatest;
      least = Math.min(least, words[i]);
      greatest = Math.max(greatest, words[i]);
    }
    if (sorted) {
      return;
    }
    int digitBits = Math.min(MAX_DIGIT_BITS, 30 - Integer.numberOfLeadingZeros(to - from));
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - digitBits);
    int[] ends = distribute(from, to, least, shift, (int) ((greatest - least) >>> shift) + 1);
    for (int bucket = 0, start = from; shift > 0 && start < to; start = ends[bucket++]) {
      sortWords(start, ends[bucket]);
    }
  }

  /** One pass of a counting sort. Returns where each bucket ends. */
  private int[] distribute(int from, int to, long least, int shift, int buckets) {
    int[] next = new int[buckets + 1];
    next[0] = from;
    for (int i = from; i < to; i++) {
      next[(int) ((words[i] - least) >>> shift) + 1]++;
    }
    for (int bucket = 1; bucket < buckets; bucket++) {
      next[bucket] += next[bucket - 1];
    }
    for (int i = from; i < to; i++) {
      int target = next[(int) ((words[i] - least) >>> shift)]++;
      spareWords[target] = words[i];
      spareRows[target] = rows[i];
    }
    System.arraycopy(spareWords, from, words, from, to - from);
    System.arraycopy(spareRows, from, rows, from, to - from);
    return next;
  }

  private void sortByInserting(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long word = words[i];
      int row = rows[i];
      int at = i;
      for (; at > from && words[at - 1] > word; at--) {
        words[at] = words[at - 1];
        rows[at] = rows[at - 1];
      }
      words[at] = word;
      rows[at] = row;
    }
  }
}
