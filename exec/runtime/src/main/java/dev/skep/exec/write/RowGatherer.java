package dev.skep.exec.write;

import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the stray rows of one destination, so that its format sees large batches. */
final class RowGatherer {
  /** Many files may be open, so each gathers only this part of a batch. */
  private static final int PENDING_DIVISOR = 8;

  private final BatchSink writer;
  private final TaskContext context;
  private Batch pending;
  private long pendingBytes;

  /**
   * @param types of the leading columns, which the writer gets
   */
  RowGatherer(List<DataType> types, BatchSink writer, TaskContext context) {
    this.writer = writer;
    this.context = context;
    this.pending = Batch.allocate(types, 0);
  }

  /** Adds rows that are chosen as in {@link Vector#copyFrom}. */
  void add(Batch batch, int @Nullable [] selected, int from, int count) {
    Vector[] columns = new Vector[pending.width()];
    Arrays.setAll(columns, batch::column);
    Batch data = new Batch(columns, batch.size());
    long enough = context.batchBytes() / PENDING_DIVISOR;
    data.forEachSlice(
        selected,
        from,
        count,
        context.batchBytes(),
        (start, length, bytes) -> {
          if (length == data.size() && (length >= Batch.ROWS / 4 || bytes >= enough)) {
            flush();
            writer.accept(data);
            return;
          }
          pending.append(data, selected, start, length);
          pendingBytes += bytes;
          if (pending.size() >= Batch.ROWS / 2 || pendingBytes >= enough) {
            flush();
          }
        });
  }

  void finish() {
    flush();
    writer.finish();
  }

  private void flush() {
    if (pending.size() > 0) {
      writer.accept(pending);
      pending.reset();
      if (pendingBytes > 2 * context.batchBytes() / PENDING_DIVISOR) {
        pending = Batch.allocate(pending.types(), 0);
      }
      pendingBytes = 0;
    }
  }
}
