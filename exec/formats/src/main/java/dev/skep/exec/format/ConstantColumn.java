package dev.skep.exec.format;

import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.Vector;
import org.jspecify.annotations.Nullable;

/** A column that has one value in all of a file's rows. */
final class ConstantColumn implements ColumnSource {
  private final Vector repeated;
  private final @Nullable Object value;
  private int filled;

  ConstantColumn(DataType type, @Nullable Object value) {
    this.repeated = Vector.of(type, 0);
    this.value = value;
  }

  @Override
  public Vector load(StoredRows stored, int @Nullable [] rows, int count) {
    if (value != null && repeated instanceof BytesVector strings) {
      return asDictionary(strings, value, stored.size());
    }
    repeated.ensureCapacity(stored.size());
    while (filled < stored.size()) {
      repeated.set(filled++, value);
    }
    return repeated;
  }

  /** With one entry, so that what is computed from a partition's key is computed once. */
  private Vector asDictionary(BytesVector strings, Object entry, int size) {
    if (strings.codes == null) {
      strings.ensureCapacity(1);
      strings.set(0, entry);
    }
    if (strings.codes == null || strings.codes.length < size) {
      strings.codes = new int[size];
    }
    return strings;
  }
}
