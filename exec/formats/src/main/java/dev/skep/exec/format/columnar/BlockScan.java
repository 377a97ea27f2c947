package dev.skep.exec.format.columnar;

import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.PositionedSink;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.storage.ByteRange;
import dev.skep.exec.storage.InputFile;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pushes a split's share of one block, decoding a column only when the sink asks for it. */
final class BlockScan implements Batch.Loader {
  /** A value's place in a vector, and in its decoder's arrays. */
  private static final int BYTES_PER_VALUE = 16;

  /** What is fetched ahead from an object store, if the budget has room. */
  private static final long MOST_AHEAD = 64 << 20;

  private static final long LEAST_AHEAD = 1 << 20;

  private final InputFile file;
  private final String path;
  private final RowBlock block;
  private final ReadRequest request;
  private final @Nullable ColumnReader[] readers;
  private final List<Integer> ending = new ArrayList<>();
  private int batchRows;
  private long first;
  private int size;

  BlockScan(String path, RowBlock block, ReadRequest request, InputFile file) {
    this.file = file;
    this.path = path;
    this.block = block;
    this.request = request;
    this.readers = new ColumnReader[request.columns().size()];
  }

  /** {@code position} is that of the block's first row in the file. */
  void push(FileSplit split, long position, TaskContext context, BatchSink sink) {
    List<RowRange> wanted = wantedRows(split);
    if (wanted.isEmpty()) {
      return;
    }
    try (MemoryBudget.Reservation ahead = context.environment().memory().reservation()) {
      if (file.isRemote()) {
        prefetch(ahead);
      }
      planBatches(context.batchBytes());
      push(wanted, position, context, sink);
    }
  }

  private void push(List<RowRange> wanted, long position, TaskContext context, BatchSink sink) {
    Batch batch = new Batch(readers.length, this);
    for (RowRange range : wanted) {
      if (sink instanceof PositionedSink positioned) {
        positioned.moveTo(position + range.first(), position + range.end());
      }
      for (first = range.first(); first < range.end() && sink.wantsMore(); first += size) {
        context.checkCancelled();
        size = nextSize(range);
        batch.advance(size);
        sink.accept(batch);
      }
    }
  }

  @Override
  public Vector load(int column, int @Nullable [] rows, int count) {
    try {
      return reader(column).read(first, size, rows, rows == null ? size : count);
    } catch (RuntimeException e) {
      throw ColumnarFormat.failure(path, e);
    }
  }

  private ColumnReader reader(int column) {
    ColumnReader reader = readers[column];
    if (reader == null) {
      reader = block.open(column, batchRows);
      readers[column] = reader;
    }
    return reader;
  }

  private void prefetch(MemoryBudget.Reservation ahead) {
    try {
      List<ByteRange> ranges =
          IntStream.range(0, readers.length).mapToObj(block::ranges).flatMap(List::stream).toList();
      long bytes = ranges.stream().mapToLong(ByteRange::length).sum();
      long allowed = MOST_AHEAD;
      while (allowed > LEAST_AHEAD && !ahead.tryResize(Math.min(bytes, allowed))) {
        allowed /= 2;
      }
      ahead.resize(Math.max(0, Math.min(bytes, allowed)));
      file.prefetch(ranges, allowed);
    } catch (RuntimeException e) {
      throw ColumnarFormat.failure(path, e);
    }
  }

  private void planBatches(long batchBytes) {
    double rowBytes = 1;
    try {
      for (int column = 0; column < readers.length; column++) {
        rowBytes += BYTES_PER_VALUE + block.bytesPerRow(column);
        if (block.endsBatches(column)) {
          ending.add(column);
        }
      }
    } catch (RuntimeException e) {
      throw ColumnarFormat.failure(path, e);
    }
    batchRows = (int) Math.max(1, Math.min(ColumnReader.BATCH_ROWS, batchBytes / rowBytes));
  }

  /** A batch that is cut short does not shift the later ones off the other columns' pages. */
  private int nextSize(RowRange range) {
    long rows = Math.min(batchRows - (first - range.first()) % batchRows, range.end() - first);
    try {
      for (int column : ending) {
        rows = Math.min(rows, reader(column).contiguousRows(first));
      }
    } catch (RuntimeException e) {
      throw ColumnarFormat.failure(path, e);
    }
    return (int) rows;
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

  /**
   * Spreads the rows evenly over the block's bytes, so that several splits can share it. A remote
   * block goes whole to the split in which it starts, or each would fetch the same bytes.
   */
  private long rowAt(long offset) {
    if (offset <= block.start()) {
      return 0;
    } else if (file.isRemote()) {
      return block.rows();
    }
    double share = Math.min(1, (double) (offset - block.start()) / Math.max(1, block.length()));
    long granule = Math.max(1, block.granule());
    return Math.min(block.rows(), (long) Math.ceil(share * block.rows() / granule) * granule);
  }
}
