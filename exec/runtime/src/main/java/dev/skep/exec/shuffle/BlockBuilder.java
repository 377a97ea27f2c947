package dev.skep.exec.shuffle;

import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BytesVector;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Copies rows into blocks of a bounded size, and gives each away when it is full. */
final class BlockBuilder {
  private final List<DataType> types;
  private final int maxRows;
  private final long maxTextBytes;
  private final Consumer<Batch> consumer;
  private @Nullable Batch block;

  /** The text in each column of the last full block, to size the next; null before the first. */
  private int @Nullable [] textBytes;

  BlockBuilder(List<DataType> types, long blockBytes, Consumer<Batch> consumer) {
    this.types = types;
    this.maxRows =
        (int) Math.max(16, Math.min(2 * Batch.ROWS, blockBytes / (16L * types.size() + 1)));
    this.maxTextBytes = 4 * blockBytes;
    this.consumer = consumer;
  }

  /** Adds rows that are chosen as in {@link Vector#copyFrom}. */
  void add(Batch batch, int @Nullable [] rows, int from, int count) {
    for (int done = 0; done < count; ) {
      Batch target = block == null ? newBlock() : block;
      int taken = Math.min(count - done, maxRows - target.size());
      target.append(batch, rows, from + done, taken);
      done += taken;
      block = target;
      long text = 0;
      for (int column = 0; column < types.size(); column++) {
        text += textIn(target, column);
      }
      if (target.size() == maxRows || text > maxTextBytes) {
        textBytes =
            IntStream.range(0, types.size()).map(column -> textIn(target, column)).toArray();
        flush();
      }
    }
  }

  void flush() {
    Batch full = block;
    block = null;
    if (full != null) {
      // Memory is accounted by capacity, so a nearly empty block is trimmed.
      consumer.accept(textBytes != null && full.size() < maxRows / 2 ? full.copy() : full);
    }
  }

  private Batch newBlock() {
    Batch fresh = Batch.allocate(types, textBytes == null ? 0 : maxRows);
    for (int column = 0; textBytes != null && column < types.size(); column++) {
      if (fresh.column(column) instanceof BytesVector bytes) {
        bytes.reserveBytes(textBytes[column] + textBytes[column] / 16);
      }
    }
    return fresh;
  }

  private static int textIn(Batch batch, int column) {
    return batch.column(column) instanceof BytesVector bytes ? bytes.usedBytes() : 0;
  }
}
