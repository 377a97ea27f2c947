package dev.skep.exec.format;

import dev.skep.exec.vector.Batch;

/**
 * Consecutive rows of a file, as its format decodes them. A row's position is its number, from 0,
 * among the rows that reading the whole file gives.
 *
 * @param position that of the first row
 * @param runEnd the position up to which rows are known to follow without a gap
 */
public record StoredRows(Batch batch, long position, long runEnd) {
  public int size() {
    return batch.size();
  }
}
