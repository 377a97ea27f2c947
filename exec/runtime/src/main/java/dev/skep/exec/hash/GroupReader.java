package dev.skep.exec.hash;

import dev.skep.exec.block.ValueCodec;
import dev.skep.exec.function.Accumulator;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Layout;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.DoubleVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.ObjectVector;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.vector.WideVector;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Turns a {@link GroupTable}'s entries into batches, a column at a time. */
public final class GroupReader {
  private final GroupTable table;
  private final GroupLayout layout;
  private final boolean partial;
  private final TaskContext context;
  private final Batch batch;

  /** The offsets of the keys that are codes of the string pool. */
  private final int[] pooledKeys;

  /** With {@code partial}, gives the states for merging, and otherwise the results. */
  public GroupReader(GroupTable table, boolean partial, TaskContext context) {
    this.table = table;
    this.layout = table.layout();
    this.partial = partial;
    this.context = context;
    this.batch = Batch.allocate(partial ? layout.partialTypes() : layout.resultTypes(), 0);
    this.pooledKeys =
        IntStream.range(0, layout.keys().size())
            .filter(
                key ->
                    layout.keys().get(key).layout() == Layout.BYTES
                        || layout.keys().get(key).isNested())
            .map(layout::keyOffset)
            .toArray();
  }

  public void readAll(Consumer<Batch> action) {
    for (int first = 0; first < table.size(); first += batch.size()) {
      context.checkCancelled();
      int count = groupsInBatch(first);
      batch.reset();
      batch.setSize(count);
      int keys = layout.keys().size();
      for (int column = 0; column < batch.width(); column++) {
        Vector vector = batch.column(column);
        vector.ensureCapacity(count);
        if (column < keys) {
          readNulls(vector, first, count, layout.nullOffset(column), 1L << column, 1L << column);
          readWords(vector, first, count, layout.keyOffset(column));
        } else {
          readState(vector, first, count, column - keys);
        }
      }
      action.accept(batch);
    }
    batch.reset();
  }

  private int groupsInBatch(int first) {
    long fixedBytes = 9L * layout.width();
    long room = context.batchBytes();
    int most = Math.min(Batch.ROWS, table.size() - first);
    long largest =
        fixedBytes
            + (long) pooledKeys.length * table.strings.longest()
            + layout.accumulators() * table.largestAccumulator();
    if (most * largest <= room) {
      return most;
    }
    int count = 0;
    for (; count < most && room >= 0; count++) {
      room -= fixedBytes;
      for (int offset : pooledKeys) {
        room -= table.strings.length(table.entries[position(first + count, offset)]);
      }
      for (int i = 0; i < layout.accumulators(); i++) {
        room -= table.accumulator(first + count, i).sizeInBytes();
      }
    }
    return count;
  }

  private void readState(Vector vector, int first, int count, int state) {
    int offset = layout.stateOffset(state);
    GroupState.Kind kind = layout.states().get(state).kind();
    if (kind == GroupState.Kind.ACCUMULATOR) {
      for (int row = 0; row < count; row++) {
        Accumulator accumulator = table.accumulator(first + row, offset);
        Object value = partial ? accumulator.partial() : accumulator.result();
        if (value != null && vector instanceof ObjectVector nested) {
          // The accumulator is not used again, and a copy would double the largest group.
          nested.values[row] = value;
        } else {
          vector.set(row, value);
        }
      }
      return;
    }
    if (kind != GroupState.Kind.COUNT) {
      readNulls(vector, first, count, layout.seenOffset(state), 1L << state, 0);
    }
    boolean finishedSum = kind == GroupState.Kind.DECIMAL_SUM && !partial;
    readWords(
        vector, first, count, finishedSum && vector instanceof LongVector ? offset + 1 : offset);
    for (int row = 0; finishedSum && row < count; row++) {
      int at = position(first + row, offset);
      if (!DecimalSumState.fits(
          table.entries[at], table.entries[at + 1], (DecimalType) vector.type)) {
        context
            .warnings()
            .add("decimal sums that overflowed became NULL", () -> "a sum of type " + vector.type);
        vector.setNull(row);
      }
    }
  }

  private void readNulls(Vector vector, int first, int count, int offset, long bit, long whenNull) {
    for (int row = 0; row < count; row++) {
      if ((table.entries[position(first + row, offset)] & bit) == whenNull) {
        vector.setNull(row);
      }
    }
  }

  private void readWords(Vector vector, int first, int count, int offset) {
    if (vector instanceof LongVector longs) {
      copyWords(first, count, offset, longs.values);
    } else if (vector instanceof WideVector wide) {
      copyWords(first, count, offset, wide.high);
      copyWords(first, count, offset + 1, wide.low);
    } else {
      for (int row = 0; row < count; row++) {
        if (!vector.isNull(row)) {
          readWord(vector, row, table.entries[position(first + row, offset)]);
        }
      }
    }
  }

  private void readWord(Vector vector, int row, long word) {
    if (vector instanceof DoubleVector doubles) {
      doubles.values[row] = Double.longBitsToDouble(word);
      return;
    }
    Text text = table.strings.text(word);
    if (vector instanceof BytesVector bytes) {
      bytes.set(row, text.bytes(), text.start(), text.length());
    } else {
      vector.set(row, ValueCodec.decode(text.bytes(), text.start(), text.length(), vector.type));
    }
  }

  private void copyWords(int first, int count, int offset, long[] target) {
    long[] entries = table.entries;
    int width = layout.width();
    for (int row = 0, at = position(first, offset); row < count; row++, at += width) {
      target[row] = entries[at];
    }
  }

  private int position(int group, int offset) {
    return (group + 1) * layout.width() + offset;
  }
}
