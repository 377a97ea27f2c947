package dev.skep.exec.operator;

import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Values;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.vector.WideVector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows in one growing batch, where any of them is reached by its number. */
final class RowStore {
  /** Keeps every array, and the bytes of one text column, well within an int's reach. */
  private static final long MAX_BYTES = 1L << 30;

  private final List<DataType> types;
  private final TaskContext context;
  private final Batch rows;
  private final Batch output;
  private long nestedBytes;

  RowStore(List<DataType> types, TaskContext context) {
    this.types = types;
    this.context = context;
    this.rows = Batch.allocate(types, 0);
    this.output = Batch.allocate(types, 0);
  }

  Batch rows() {
    return rows;
  }

  int size() {
    return rows.size();
  }

  /** Copies rows that are chosen as in {@link Vector#copyFrom}. */
  void add(Batch batch, int @Nullable [] selected, int from, int count) {
    int start = rows.size();
    rows.append(batch, selected, from, count);
    for (int i = 0; i < types.size(); i++) {
      for (int row = start; types.get(i).isNested() && row < rows.size(); row++) {
        nestedBytes += Values.sizeInBytes(rows.column(i).get(row));
      }
    }
  }

  /** The heap that the rows take, with room for their arrays to double and for sorting them. */
  long footprint() {
    return 2 * payload() + nestedBytes + (long) RadixSort.BYTES_PER_ROW * rows.size();
  }

  boolean isFull() {
    return payload() + rows.size() > MAX_BYTES;
  }

  /** Whether the rows are enough to be passed on. */
  boolean makesBatch() {
    return rows.size() >= Batch.ROWS || payload() + nestedBytes >= context.batchBytes();
  }

  /** Forgets the rows and keeps the arrays. */
  void clear() {
    rows.reset();
    nestedBytes = 0;
  }

  /** Pushes the given rows in batches, for as long as the sink wants more. */
  void emit(int[] selected, BatchSink sink) {
    for (int from = 0; from < selected.length && sink.wantsMore(); from += Batch.ROWS) {
      rows.forEachSlice(
          selected,
          from,
          Math.min(Batch.ROWS, selected.length - from),
          context.batchBytes(),
          (start, count, bytes) -> {
            context.checkCancelled();
            if (sink.wantsMore()) {
              gather(selected, start, count);
              sink.accept(output);
            }
          });
    }
  }

  /** Text is not copied: the output points at it. */
  private void gather(int[] selected, int from, int count) {
    int[] chosen = Arrays.copyOfRange(selected, from, from + count);
    output.reset();
    for (int i = 0; i < types.size(); i++) {
      if (rows.column(i) instanceof BytesVector text) {
        ((BytesVector) output.column(i)).pointAt(text, chosen, count);
      } else {
        output.column(i).copyFrom(rows.column(i), chosen, 0, count, 0);
      }
    }
    output.setSize(count);
  }

  private long payload() {
    long bytes = 0;
    for (int i = 0; i < types.size(); i++) {
      Vector column = rows.column(i);
      bytes += (column instanceof WideVector ? 17L : 9L) * rows.size();
      bytes += column instanceof BytesVector text ? text.usedBytes() : 0;
    }
    return bytes;
  }
}
