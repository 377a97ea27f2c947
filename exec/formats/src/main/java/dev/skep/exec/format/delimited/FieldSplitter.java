package dev.skep.exec.format.delimited;

import dev.skep.exec.format.record.Records;

/** Finds the fields of a record. */
public interface FieldSplitter {
  /**
   * Stores where the first {@code fields} fields start, and where the one after them would. What
   * the record lacks starts {@link #gap} bytes after its last field ends.
   *
   * @param at the place in {@code bounds} for the first field's start
   */
  void split(Records records, int row, int[] bounds, int at, int fields);

  /** The bytes between a field's end and the next one's start. */
  int gap();
}
