package dev.skep.exec.format;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Where the values of one of a scan's columns come from. */
public interface ColumnSource {
  /** As {@link Batch.Loader#load}. */
  Vector load(StoredRows stored, int @Nullable [] rows, int count);

  /** A column of the stored batch. */
  static ColumnSource stored(int column) {
    return new Stored(column);
  }

  /** One boxed value for all rows. */
  static ColumnSource constant(DataType type, @Nullable Object value) {
    return new ConstantColumn(type, value);
  }

  /** Each row's position in its file, as a BIGINT. */
  static ColumnSource position() {
    return position(0);
  }

  /** The same, counted from {@code first}. */
  static ColumnSource position(long first) {
    LongVector positions = new LongVector(PrimitiveType.BIGINT, 0);
    return (stored, rows, count) -> {
      positions.ensureCapacity(stored.size());
      for (int row = 0; row < stored.size(); row++) {
        positions.values[row] = first + stored.position() + row;
      }
      return positions;
    };
  }

  /** See {@link #stored}. */
  record Stored(int column) implements ColumnSource {
    @Override
    public Vector load(StoredRows stored, int @Nullable [] rows, int count) {
      return stored.batch().column(column, rows, count);
    }
  }
}
