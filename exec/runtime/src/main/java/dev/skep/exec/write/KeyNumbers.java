package dev.skep.exec.write;

import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Numbers the distinct keys that choose files, from 0 in the order in which they are met. */
public final class KeyNumbers {
  /** The distinct keys, one a row. */
  private final Batch keys;

  private @Nullable Key[] table = new Key[64];

  private record Key(int hash, int number) {}

  public KeyNumbers(List<DataType> types) {
    this.keys = Batch.allocate(types, 16);
  }

  /** Equal for equal keys, in every process. */
  public static int hash(Vector[] columns, int row) {
    long mixed = 0;
    for (Vector column : columns) {
      mixed = 31 * mixed + hash(column, row);
    }
    return (int) ((mixed * 0x9e3779b97f4a7c15L) >>> 32);
  }

  /** The number of the key in a row of the columns. */
  public int numberOf(Vector[] columns, int row) {
    int hash = hash(columns, row);
    for (int slot = hash; ; slot++) {
      Key key = table[slot & (table.length - 1)];
      if (key == null) {
        return add(columns, row, hash);
      } else if (key.hash() == hash && matches(columns, row, key.number())) {
        return key.number();
      }
    }
  }

  private boolean matches(Vector[] columns, int row, int number) {
    for (int i = 0; i < columns.length; i++) {
      Vector known = keys.column(i);
      if (columns[i].isNull(row) != known.isNull(number)
          || (!known.isNull(number) && columns[i].compare(row, known, number) != 0)) {
        return false;
      }
    }
    return true;
  }

  private int add(Vector[] columns, int row, int hash) {
    Key key = new Key(hash, keys.size());
    keys.append(new Batch(columns, row + 1), null, row, 1);
    if (keys.size() * 2 > table.length) {
      @Nullable Key[] old = table;
      table = new Key[old.length * 2];
      Stream.of(old).filter(Objects::nonNull).forEach(this::place);
    }
    place(key);
    return key.number();
  }

  private void place(Key key) {
    int slot = key.hash();
    while (table[slot & (table.length - 1)] != null) {
      slot++;
    }
    table[slot & (table.length - 1)] = key;
  }

  private static long hash(Vector column, int row) {
    if (column.isNull(row)) {
      return 0;
    } else if (column instanceof LongVector longs) {
      return longs.values[row];
    } else if (column instanceof BytesVector text) {
      return Bytes.hash(text.data, text.start(row), text.length(row));
    }
    return Objects.hashCode(column.get(row));
  }
}
