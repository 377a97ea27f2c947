package dev.skep.exec.format;

import dev.skep.exec.type.Field;

/**
 * The columns that a split's reader will decode. Each method gives the column's place in {@link
 * StoredRows#batch}, and may be called until the first row is read.
 */
public interface StoredColumns {
  /** A column of the partition's schema, whether or not the scan wants it. */
  int declared(int index);

  /** A column that only the file has. It is appended to the schema that the format is given. */
  int extra(Field field);
}
