package dev.skep.exec.format.orc;

import dev.skep.exec.vector.Vector;
import java.util.PrimitiveIterator;
import org.jspecify.annotations.Nullable;

/** Decodes the values of one column of a stripe, NULLs aside. */
interface ValueReader {
  /**
   * Puts the next {@code count} values in the first rows of a vector, which is reused.
   *
   * @param capacity the rows that the vector must have room for
   * @param picks the ascending values that must be valid; null for all
   */
  Vector read(int count, int capacity, int @Nullable [] picks, int picked);

  /** Moves to the start of a group of rows, given the rest of its entry in the column's index. */
  void seek(int group, PrimitiveIterator.OfLong positions);
}
