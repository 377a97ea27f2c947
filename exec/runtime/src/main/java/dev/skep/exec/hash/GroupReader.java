package dev.skep.exec.hash;

import dev.skep.exec.block.ValueCodec;
import dev.skep.exec.function.Accumulator;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.DoubleVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.ObjectVector;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.vector.WideVector;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Turns a {@link GroupTable}'s entries into batches, a column at a time. */
public final class GroupReader {
  private final GroupTable table;
  private final GroupLayout layout;
  private final boolean partial;
  private final TaskContext context;
  private final Batch batch;

  /** The offsets of the words that give the length of a text or of a nested key. */
  private final int[] textWords;

  /** The text of each key that has inline strings, by the offset of its words. */
  private final byte[][] buffers;

  /** With {@code partial}, gives the states for merging, and otherwise the results. */
  public GroupReader(GroupTable table, boolean partial, TaskContext context) {
    this.table = table;
    this.layout = table.layout();
    this.partial = partial;
    this.context = context;
    this.batch = Batch.allocate(partial ? layout.partialTypes() : layout.resultTypes(), 0);
    buffers = new byte[layout.keyWords()][0];
    int keys = layout.keys().size();
    IntStream keyWords =
        IntStream.range(0, keys)
            .filter(
                key ->
                    batch.column(key) instanceof BytesVector || layout.keys().get(key).isNested())
            .map(layout::keyOffset);
    IntStream stateWords =
        IntStream.range(0, layout.states().size())
            .filter(state -> layout.states().get(state).kind() != GroupState.Kind.ACCUMULATOR)
            .filter(state -> batch.column(keys + state) instanceof BytesVector)
            .map(layout::stateOffset);
    this.textWords = IntStream.concat(keyWords, stateWords).toArray();
  }

  public void readAll(Consumer<Batch> action) {
    for (int first = 0; first < table.size(); first += batch.size()) {
      context.checkCancelled();
      int count = groupsInBatch(first);
      readStates(first, count);
      for (int key = 0; key < layout.keys().size(); key++) {
        Vector vector = batch.column(key);
        vector.ensureCapacity(count);
        readNulls(vector, first, count, layout.nullOffset(key), 1L << key, 1L << key);
        readWords(vector, first, count, layout.keyOffset(key));
      }
      action.accept(batch);
    }
    reset();
  }

  /** Gives all groups, which were {@linkplain GroupTable#append appended}, beside their keys. */
  public void readAppended(Batch keys, Consumer<Batch> action) {
    readStates(0, table.size());
    Vector[] columns = new Vector[batch.width()];
    Arrays.setAll(columns, i -> (i < layout.keys().size() ? keys : batch).column(i));
    action.accept(new Batch(columns, table.size()));
    reset();
  }

  /** Lets go of the values, and of the pool that the vectors point into. */
  private void reset() {
    batch.reset();
    for (int column = 0; column < batch.width(); column++) {
      if (batch.column(column) instanceof BytesVector text) {
        text.data = Bytes.NONE;
      }
    }
  }

  private void readStates(int first, int count) {
    batch.reset();
    batch.setSize(count);
    for (int state = 0; state < layout.states().size(); state++) {
      Vector vector = batch.column(layout.keys().size() + state);
      vector.ensureCapacity(count);
      readState(vector, first, count, state);
    }
  }

  private int groupsInBatch(int first) {
    long fixedBytes = 9L * layout.width();
    long room = context.batchBytes();
    int most = Math.min(Batch.ROWS, table.size() - first);
    long largest =
        fixedBytes
            + (long) textWords.length * Math.max(TextKey.INLINE_BYTES, table.strings.longest())
            + layout.accumulators() * table.largestAccumulator();
    if (most * largest <= room) {
      return most;
    }
    int count = 0;
    for (; count < most && room >= 0; count++) {
      room -= fixedBytes;
      for (int offset : textWords) {
        room -= TextKey.length(table.index.entries[position(first + count, offset)]);
      }
      for (int i = 0; i < layout.accumulators(); i++) {
        room -= table.accumulator(position(first + count, 0), i).sizeInBytes();
      }
    }
    return count;
  }

  private void readState(Vector vector, int first, int count, int state) {
    int offset = layout.stateOffset(state);
    GroupState.Kind kind = layout.states().get(state).kind();
    if (kind == GroupState.Kind.ACCUMULATOR) {
      for (int row = 0; row < count; row++) {
        Accumulator accumulator = table.accumulator(position(first + row, 0), offset);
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
          table.index.entries[at], table.index.entries[at + 1], (DecimalType) vector.type)) {
        context
            .warnings()
            .add("decimal sums that overflowed became NULL", () -> "a sum of type " + vector.type);
        vector.setNull(row);
      }
    }
  }

  private void readNulls(Vector vector, int first, int count, int offset, long bit, long whenNull) {
    for (int row = 0; row < count; row++) {
      if ((table.index.entries[position(first + row, offset)] & bit) == whenNull) {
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
    } else if (vector instanceof BytesVector text) {
      readText(text, first, count, offset);
    } else {
      for (int row = 0; row < count; row++) {
        if (!vector.isNull(row)) {
          readWord(vector, row, table.index.entries[position(first + row, offset)]);
        }
      }
    }
  }

  /** Unless some strings are inline, the vector points into the pool, and nothing is copied. */
  private void readText(BytesVector text, int first, int count, int offset) {
    long[] entries = table.index.entries;
    int width = layout.width();
    boolean inline = false;
    int bytes = TextKey.INLINE_BYTES;
    for (int row = 0, at = position(first, offset); row < count; row++, at += width) {
      text.starts[row] = StringPool.start(entries[at]);
      text.lengths[row] = TextKey.length(entries[at]);
      bytes += text.lengths[row];
      inline |= entries[at] > 0;
    }
    if (inline && buffers[offset].length < bytes) {
      buffers[offset] = new byte[bytes + bytes / 8];
    }
    text.data = inline ? buffers[offset] : table.strings.data;
    if (inline) {
      copyText(text, first, count, offset);
    }
  }

  private void copyText(BytesVector text, int first, int count, int offset) {
    long[] entries = table.index.entries;
    int width = layout.width();
    int used = 0;
    for (int row = 0, at = position(first, offset); row < count; row++, at += width) {
      if (entries[at] < 0) {
        System.arraycopy(table.strings.data, text.starts[row], text.data, used, text.lengths[row]);
      } else {
        TextKey.unpack(entries[at], entries[at + 1], text.data, used);
      }
      text.starts[row] = used;
      used += text.lengths[row];
    }
  }

  private void readWord(Vector vector, int row, long word) {
    if (vector instanceof DoubleVector doubles) {
      doubles.values[row] = Double.longBitsToDouble(word);
    } else {
      int start = StringPool.start(word);
      vector.set(
          row, ValueCodec.decode(table.strings.data, start, StringPool.length(word), vector.type));
    }
  }

  private void copyWords(int first, int count, int offset, long[] target) {
    long[] entries = table.index.entries;
    int width = layout.width();
    for (int row = 0, at = position(first, offset); row < count; row++, at += width) {
      target[row] = entries[at];
    }
  }

  private int position(int group, int offset) {
    return (group + 1) * layout.width() + offset;
  }
}
