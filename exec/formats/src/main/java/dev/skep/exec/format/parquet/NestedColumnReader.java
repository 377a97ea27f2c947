package dev.skep.exec.format.parquet;

import dev.skep.exec.format.columnar.ColumnReader;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.ObjectVector;
import dev.skep.exec.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Reads an array, map or struct by assembling each row's value from the entries of its leaves. */
final class NestedColumnReader implements ColumnReader {
  private final Assembler assembler;
  private final ObjectVector vector;
  private long position;

  NestedColumnReader(Assembler assembler, DataType type, int batchRows) {
    this.assembler = assembler;
    this.vector = new ObjectVector(type, batchRows);
  }

  @Override
  public Vector read(long first, int size, int @Nullable [] rows, int count) {
    for (; position < first; position++) {
      assembler.read();
    }
    vector.reset();
    for (int row = 0; row < size; row++, position++) {
      Object value = assembler.read();
      if (value == null) {
        vector.setNull(row);
      } else {
        vector.values[row] = value;
      }
    }
    return vector;
  }
}
