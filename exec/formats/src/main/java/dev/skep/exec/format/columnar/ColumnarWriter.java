package dev.skep.exec.format.columnar;

import dev.skep.exec.memory.MemoryBudget.Reservation;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Gathers rows into slices, has each slice encoded at once, and holds the result until it makes a
 * row group or stripe. When memory is refused the block ends early.
 */
public abstract class ColumnarWriter implements BatchSink {
  /** A block smaller than this is kept even when memory is refused; ending it would free little. */
  private static final long SMALLEST_BLOCK = 1 << 18;

  /** A slice of very wide rows ends its block at this size, to stay far below an array's limit. */
  private static final long LARGEST_SLICE = 1 << 26;

  private static final int OUTPUT_BUFFER = 1 << 16;

  private final String path;
  private final List<DataType> types;
  private final int sliceRows;
  private final long blockBytes;
  private final Reservation memory;
  private final OutputStream file;
  private Batch slice;
  private int rowsAtLastCount;
  private long blockRows;
  private long fileSize;

  protected ColumnarWriter(
      String path, List<Field> schema, int sliceRows, long blockBytes, TaskContext context) {
    this.path = path;
    this.types = schema.stream().map(Field::type).toList();
    this.sliceRows = sliceRows;
    this.blockBytes = blockBytes;
    this.memory = context.reserveMemory();
    this.file = context.closeAtEnd(Volume.of(path, context.settings()).create(path));
    this.slice = Batch.allocate(types, 0);
  }

  /** What a file starts with. */
  protected abstract String magic();

  /** Adds rows to the block, and may overwrite them. Only a block's last slice may be short. */
  protected abstract void encode(Batch rows) throws IOException;

  /** The memory that the block takes so far. */
  protected abstract long bufferedBytes();

  /** Gives up the block's bytes, which will lie at {@code offset}, and starts another. */
  protected abstract List<byte[]> endBlock(long offset, long rows) throws IOException;

  /** All that follows the last block, from {@code offset} on. */
  protected abstract byte[] footer(long offset) throws IOException;

  @Override
  public final void accept(Batch batch) {
    try {
      for (int done = 0; done < batch.size(); ) {
        int count = Math.min(batch.size() - done, sliceRows - slice.size());
        slice.append(batch, null, done, count);
        done += count;
        if (slice.size() == sliceRows) {
          encodeSlice();
          account();
        } else if (slice.size() > rowsAtLastCount * 3 / 2) {
          account();
        }
      }
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  @Override
  public final void finish() {
    try (file;
        memory) {
      flush();
      emit(List.of(footer(offset())));
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  private void encodeSlice() throws IOException {
    blockRows += slice.size();
    encode(slice);
    slice.reset();
  }

  /** Measuring nested values is slow, so this is done only as often as a slice grows by half. */
  private void account() throws IOException {
    rowsAtLastCount = Math.max(rowsAtLastCount, slice.size());
    long sliceBytes = slice.sizeInBytes();
    long encoded = bufferedBytes();
    long total = sliceBytes + encoded;
    if (total < SMALLEST_BLOCK && encoded < blockBytes) {
      memory.resize(total);
    } else if (encoded >= blockBytes || sliceBytes > LARGEST_SLICE || !memory.tryResize(total)) {
      flush();
    }
  }

  private void flush() throws IOException {
    if (slice.size() > 0) {
      encodeSlice();
    }
    if (blockRows > 0) {
      emit(endBlock(offset(), blockRows));
    }
    slice = Batch.allocate(types, 0);
    rowsAtLastCount = 0;
    blockRows = 0;
    memory.close();
  }

  private long offset() {
    return Math.max(fileSize, magic().length());
  }

  private void emit(List<byte[]> pieces) throws IOException {
    OutputStream out = new BufferedOutputStream(file, OUTPUT_BUFFER);
    if (fileSize == 0) {
      out.write(magic().getBytes(StandardCharsets.US_ASCII));
      fileSize = offset();
    }
    for (byte[] piece : pieces) {
      out.write(piece);
      fileSize += piece.length;
    }
    out.flush();
  }
}
