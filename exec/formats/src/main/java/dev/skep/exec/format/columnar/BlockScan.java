package dev.skep.exec.format.columnar;

import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pushes a split's share of one block, decoding a column only when the sink asks for it. */
final class BlockScan implements Batch.Loader {
  private final String path;
  private final RowBlock block;
  private final ReadRequest request;
  private final @Nullable ColumnReader[] readers;
  private long first;
  private int size;

  BlockScan(String path, RowBlock block, ReadRequest request) {
    this.path = path;
    this.block = block;
    this.request = request;
    this.readers = new ColumnReader[request.columns().size()];
  }

  void push(FileSplit split, TaskContext context, BatchSink sink) {
    Batch batch = new Batch(readers.length, this);
    for (RowRange range : wantedRows(split)) {
      for (first = range.first(); first < range.end() && sink.wantsMore(); first += size) {
        context.checkCancelled();
        size = (int) Math.min(ColumnReader.BATCH_ROWS, range.end() - first);
        batch.advance(size);
        sink.accept(batch);
      }
    }
  }

  @Override
  public Vector load(int column, int @Nullable [] rows, int count) {
    try {
      ColumnReader reader = readers[column];
      if (reader == null) {
        reader = block.open(column);
        readers[column] = reader;
      }
      return reader.read(first, size, rows, rows == null ? size : count);
    } catch (RuntimeException e) {
      throw ColumnarFormat.failure(path, e);
    }
  }

  private List<RowRange> wantedRows(FileSplit split) {
    List<RowRange> wanted = new ArrayList<>();
    RowRange.append(wanted, rowAt(split.start()), rowAt(split.start() + split.length()));
    try {
      for (int i = 0; i < request.ranges().size() && !wanted.isEmpty(); i++) {
        ColumnRange range = request.ranges().get(i);
        Bounds bounds = block.bounds(range.column());
        if (!bounds.mayOverlap(range)) {
          return List.of();
        } else if (!bounds.within(range)) {
          wanted = RowRange.intersect(wanted, block.candidates(range));
        }
      }
    } catch (RuntimeException e) {
      throw ColumnarFormat.failure(path, e);
    }
    return wanted;
  }

  /** Spreads the rows evenly over the block's bytes, so that several splits can share it. */
  private long rowAt(long offset) {
    if (offset <= block.start()) {
      return 0;
    }
    double share = Math.min(1, (double) (offset - block.start()) / Math.max(1, block.length()));
    long granule = Math.max(1, block.granule());
    return Math.min(block.rows(), (long) Math.ceil(share * block.rows() / granule) * granule);
  }
}
