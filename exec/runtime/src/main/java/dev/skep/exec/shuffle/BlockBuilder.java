package dev.skep.exec.shuffle;

import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BytesVector;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies rows into blocks of a bounded size, and gives each away when it is full. Blocks start
 * small and each is sized from the last, so that few rows are copied twice or leave much room
 * unused.
 */
final class BlockBuilder {
  private static final int FIRST_ROWS = 256;

  private final List<DataType> types;
  private final int maxRows;
  private final long maxBytes;
  private final Consumer<Batch> consumer;
  private @Nullable Batch block;
  private long bytes;
  private long fullBlocksRows;

  /** The rows at which the current block is full. */
  private int blockRows;

  /** The text to expect in each column; null unless the last block had all its rows. */
  private int @Nullable [] textBytes;

  /** A quarter of {@code maxBytes} is what a block of numbers takes. */
  BlockBuilder(List<DataType> types, long maxBytes, Consumer<Batch> consumer) {
    this.types = types;
    this.maxRows =
        (int) Math.max(16, Math.min(2 * Batch.ROWS, maxBytes / (64L * types.size() + 4)));
    this.maxBytes = maxBytes;
    this.consumer = consumer;
    blockRows = Math.min(FIRST_ROWS, maxRows);
  }

  /** Adds rows that are chosen as in {@link Vector#copyFrom}. */
  void add(Batch batch, int @Nullable [] rows, int from, int count) {
    for (int done = 0; done < count; ) {
      int taken = Math.min(count - done, blockRows - (block == null ? 0 : block.size()));
      batch.forEachSlice(
          rows,
          from + done,
          taken,
          maxBytes,
          (start, length, added) -> append(batch, rows, start, length, added));
      done += taken;
    }
  }

  void flush() {
    Batch full = block;
    block = null;
    bytes = 0;
    if (full != null) {
      // Memory is accounted by capacity, so a nearly empty block is trimmed.
      consumer.accept(textBytes != null && full.size() < blockRows / 2 ? full.copy() : full);
    }
  }

  private void append(Batch batch, int @Nullable [] rows, int from, int count, long added) {
    if (bytes + added > maxBytes) {
      flush();
      textBytes = null;
    }
    Batch target = block == null ? newBlock() : block;
    target.append(batch, rows, from, count);
    block = target;
    bytes += added;
    if (bytes >= maxBytes) {
      flush();
    } else if (target.size() == blockRows) {
      flush();
      fullBlocksRows += blockRows;
      blockRows = (int) Math.min(maxRows, Math.max(blockRows, fullBlocksRows / 2));
      textBytes =
          IntStream.range(0, types.size())
              .map(
                  column ->
                      (int)
                          Math.min(
                              maxBytes, (long) textIn(target, column) * blockRows / target.size()))
              .toArray();
    }
  }

  private Batch newBlock() {
    Batch fresh = Batch.allocate(types, textBytes == null ? 0 : blockRows);
    for (int column = 0; textBytes != null && column < types.size(); column++) {
      if (fresh.column(column) instanceof BytesVector text) {
        text.reserveBytes(textBytes[column] + textBytes[column] / 16);
      }
    }
    return fresh;
  }

  private static int textIn(Batch batch, int column) {
    return batch.column(column) instanceof BytesVector text ? text.usedBytes() : 0;
  }
}
