package dev.skep.exec.operator;

import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.Vector;
import java.util.List;

/** Orders rows of batches that have their key columns at the same places. */
public final class RowComparator {
  private final SortColumn[] keys;

  public RowComparator(List<SortColumn> keys) {
    this.keys = keys.toArray(new SortColumn[0]);
  }

  public int compare(Batch batch, int row, Batch other, int otherRow) {
    for (SortColumn key : keys) {
      Vector a = batch.column(key.column());
      Vector b = other.column(key.column());
      boolean aNull = a.isNull(row);
      if (aNull != b.isNull(otherRow)) {
        return aNull == key.nullsFirst() ? -1 : 1;
      }
      int order = aNull ? 0 : a.compare(row, b, otherRow);
      if (order != 0) {
        return (order < 0) == key.ascending() ? -1 : 1;
      }
    }
    return 0;
  }

  /**
   * The first row of {@code sorted}, from {@code from} on, that comes after the probe row, or its
   * size. With {@code orEqual}, a row that equals the probe will do too.
   */
  public int search(Batch sorted, int from, Batch probe, int probeRow, boolean orEqual) {
    int low = from;
    int high = sorted.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      int order = compare(sorted, middle, probe, probeRow);
      if (order > 0 || (orEqual && order == 0)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
