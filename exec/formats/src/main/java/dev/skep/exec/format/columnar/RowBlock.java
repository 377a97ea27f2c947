package dev.skep.exec.format.columnar;

import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.format.FileStatistics.ColumnStatistics;
import dev.skep.exec.storage.ByteRange;
import java.util.List;

/** A row group of Parquet or a stripe of ORC. Columns are numbered as the request lists them. */
public interface RowBlock {
  /** Roughly the objects around a value inside a nested one. */
  int BOXED_VALUE_BYTES = 56;

  /** The offset of its first byte. */
  long start();

  long length();

  long rows();

  /** Splits may share the block at multiples of this many rows. */
  long granule();

  Bounds bounds(int column);

  /** The ascending ranges of rows that the block's index does not rule out. */
  List<RowRange> candidates(ColumnRange range);

  /** Unlike {@link #bounds}, this may read a little of the block. */
  ColumnStatistics estimate(int column);

  /** What {@link #estimate} reads of the file for all the columns, where that is scattered. */
  default List<ByteRange> sampledRanges(int columns) {
    return List.of();
  }

  /** The parts of the file that a column's reader goes through, each forwards. */
  List<ByteRange> ranges(int column);

  /** What a row of a column takes on average once decoded, beyond its place in a vector. */
  double bytesPerRow(int column);

  /**
   * Whether a column's values may be too large to copy, so that a batch must end with its reader's
   * {@link ColumnReader#contiguousRows}.
   */
  boolean endsBatches(int column);

  /** A reader for batches of at most so many rows. */
  ColumnReader open(int column, int batchRows);
}
