package dev.skep.exec.format.parquet;

import dev.skep.exec.format.columnar.BadFileException;
import dev.skep.exec.format.columnar.NullMask;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.DoubleVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.vector.WideVector;
import java.util.Arrays;

/** Codes into a column chunk's dictionary. Strings stay codes; other values are looked up. */
final class DictionaryValues implements PageValues {
  /** Below one value in so many, picking codes out of the page beats unpacking them all. */
  private static final int SPARSE = 4;

  private final HybridDecoder decoder = new HybridDecoder();
  private final Vector dictionary;
  private final int entries;
  private final Vector vector;
  private final int[] codes;

  /** For strings, the code of each row. */
  private final int[] rowCodes;

  DictionaryValues(Vector dictionary, int entries, int capacity) {
    this.dictionary = dictionary;
    this.entries = entries;
    this.codes = new int[capacity + NullMask.SLACK];
    if (dictionary instanceof BytesVector strings) {
      rowCodes = new int[capacity + NullMask.SLACK];
      strings.codes = rowCodes;
      vector = strings;
    } else {
      rowCodes = codes;
      vector = Vector.of(dictionary.type, capacity);
    }
  }

  /** Starts on a page, which begins with the width of its codes. */
  void reset(Text page) {
    int header = Math.min(1, page.length());
    decoder.reset(page.slice(header, page.length()), header == 0 ? 0 : page.byteAt(0));
  }

  @Override
  public void skip(int count) {
    decoder.skip(count);
  }

  @Override
  public Vector read(int count) {
    decoder.read(rowCodes, count);
    if (vector instanceof LongVector longs) {
      lookUp(((LongVector) dictionary).values, count, longs.values);
    } else if (vector instanceof DoubleVector doubles) {
      double[] values = ((DoubleVector) dictionary).values;
      for (int i = 0; i < count; i++) {
        doubles.values[i] = values[codes[i]];
      }
    } else if (vector instanceof WideVector wide) {
      lookUp(((WideVector) dictionary).high, count, wide.high);
      lookUp(((WideVector) dictionary).low, count, wide.low);
    } else {
      Arrays.fill(rowCodes, count, count + NullMask.SLACK, 0);
      check(rowCodes, count);
    }
    return vector;
  }

  @Override
  public Vector scatter(int count, int[] picks, int[] slots, int picked) {
    if (picked * SPARSE < count) {
      decoder.pick(count, picks, picked, codes);
    } else if (picks == slots) {
      return read(count);
    } else {
      decoder.read(codes, count);
      for (int i = picked == count ? count : 0; i < picked; i++) {
        codes[i] = codes[picks[i]];
      }
    }
    if (vector instanceof LongVector longs) {
      lookUp(((LongVector) dictionary).values, slots, picked, longs.values);
    } else if (vector instanceof DoubleVector doubles) {
      double[] values = ((DoubleVector) dictionary).values;
      for (int i = 0; i < picked; i++) {
        doubles.values[slots[i]] = values[codes[i]];
      }
    } else if (vector instanceof WideVector wide) {
      lookUp(((WideVector) dictionary).high, slots, picked, wide.high);
      lookUp(((WideVector) dictionary).low, slots, picked, wide.low);
    } else {
      check(codes, picked);
      for (int i = 0; i < picked; i++) {
        rowCodes[slots[i]] = codes[i];
      }
    }
    return vector;
  }

  private void lookUp(long[] values, int count, long[] out) {
    for (int i = 0; i < count; i++) {
      out[i] = values[codes[i]];
    }
  }

  private void lookUp(long[] values, int[] slots, int count, long[] out) {
    for (int i = 0; i < count; i++) {
      out[slots[i]] = values[codes[i]];
    }
  }

  /** Codes that are handed on must be checked here, where the file can still be named. */
  private void check(int[] unchecked, int count) {
    int last = entries - 1;
    int signs = 0;
    for (int i = 0; i < count; i++) {
      signs |= unchecked[i] | (last - unchecked[i]);
    }
    if (signs < 0) {
      throw BadFileException.corrupt("a code lies outside its dictionary");
    }
  }
}
