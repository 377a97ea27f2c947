package dev.skep.exec.format.columnar;

import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import java.util.Arrays;

/** Numbers the distinct longs or strings of a column, in the order in which they first appear. */
public final class Dictionary {
  private final Vector entries;

  /** Open addressing: an entry's number plus one, or 0. */
  private int[] table = new int[64];

  private int size;

  public Dictionary(DataType type) {
    entries = Vector.of(type, table.length / 2);
  }

  public DenseValues entries() {
    return new DenseValues(entries, size, 0);
  }

  public int size() {
    return size;
  }

  public long sizeInBytes() {
    return entries.sizeInBytes() + (long) table.length * Integer.BYTES;
  }

  /** The bounds of some values, found among the entries that their codes use if those are fewer. */
  public Bounds bounds(DenseValues values, int[] codes) {
    if (size > codes.length / 2) {
      return values.bounds();
    }
    boolean[] unused = new boolean[entries.capacity()];
    Arrays.fill(unused, true);
    for (int code : codes) {
      unused[code] = false;
    }
    entries.nulls = unused;
    Bounds used = DenseValues.of(entries, size).bounds();
    entries.nulls = null;
    return new Bounds(used.min(), used.max(), values.count(), values.nulls());
  }

  /** The code of each value, adding those that are new. */
  public int[] encode(DenseValues values) {
    int[] codes = new int[values.count()];
    if (values.vector() instanceof LongVector longs) {
      for (int row = 0; row < codes.length; row++) {
        codes[row] = code(longs.values[row]);
      }
    } else {
      BytesVector strings = (BytesVector) values.vector();
      for (int row = 0; row < codes.length; row++) {
        codes[row] = code(strings.data, strings.starts[row], strings.lengths[row]);
      }
    }
    return codes;
  }

  private int code(long value) {
    long[] known = ((LongVector) entries).values;
    int slot = slot(value);
    for (; table[slot] != 0; slot = (slot + 1) & (table.length - 1)) {
      if (known[table[slot] - 1] == value) {
        return table[slot] - 1;
      }
    }
    known[size] = value;
    return add(slot);
  }

  private int code(byte[] bytes, int start, int length) {
    BytesVector known = (BytesVector) entries;
    int slot = slot(Bytes.hash(bytes, start, length));
    for (; table[slot] != 0; slot = (slot + 1) & (table.length - 1)) {
      int code = table[slot] - 1;
      if (Bytes.equal(known.data, known.starts[code], known.lengths[code], bytes, start, length)) {
        return code;
      }
    }
    known.set(size, bytes, start, length);
    return add(slot);
  }

  private int slot(long hash) {
    return (int) ((hash * 0x9E3779B97F4A7C15L) >>> 32) & (table.length - 1);
  }

  private int add(int slot) {
    table[slot] = ++size;
    if (size == table.length / 2) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    table = new int[table.length * 2];
    entries.ensureCapacity(table.length / 2);
    for (int code = 0; code < size; code++) {
      int slot =
          slot(
              entries instanceof BytesVector strings
                  ? Bytes.hash(strings.data, strings.starts[code], strings.lengths[code])
                  : ((LongVector) entries).values[code]);
      while (table[slot] != 0) {
        slot = (slot + 1) & (table.length - 1);
      }
      table[slot] = code + 1;
    }
  }
}
