package dev.skep.exec.format.parquet;

import dev.skep.exec.vector.Vector;

/** The values of one page, NULLs aside. Each call passes {@code count} of them. */
interface PageValues {
  void skip(int count);

  /** Puts the values in the first rows of a vector, which is reused. */
  Vector read(int count);

  /** Puts only the {@code picks[i]}-th values, which ascend, in the rows {@code slots[i]}. */
  Vector scatter(int count, int[] picks, int[] slots, int picked);
}
