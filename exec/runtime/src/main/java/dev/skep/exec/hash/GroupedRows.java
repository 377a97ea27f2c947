package dev.skep.exec.hash;

import dev.skep.exec.vector.LongVector;

/** Some rows of a batch, each with the offset of its group's entry. */
final class GroupedRows {
  final int[] numbers;
  final int[] entries;
  int count;

  GroupedRows(int[] entries) {
    this.entries = entries;
    numbers = new int[entries.length];
  }

  /** Becomes a run of consecutive rows. */
  void number(int from, int rows) {
    count = rows;
    for (int i = 0; i < rows; i++) {
      numbers[i] = from + i;
    }
  }

  /** Becomes the rows of {@code source} in which a condition is true. */
  void keepTrue(GroupedRows source, LongVector condition) {
    int kept = 0;
    for (int i = 0; i < source.count; i++) {
      int row = source.numbers[i];
      numbers[kept] = row;
      entries[kept] = source.entries[i];
      kept += (int) condition.values[row] & 1;
    }
    count = kept;
    if (condition.nulls != null) {
      keepPresent(this, condition.nulls);
    }
  }

  /** Becomes the rows of {@code source}, which may be this, that are not NULL. */
  void keepPresent(GroupedRows source, boolean[] nulls) {
    int kept = 0;
    for (int i = 0; i < source.count; i++) {
      int row = source.numbers[i];
      numbers[kept] = row;
      entries[kept] = source.entries[i];
      kept += nulls[row] ? 0 : 1;
    }
    count = kept;
  }
}
