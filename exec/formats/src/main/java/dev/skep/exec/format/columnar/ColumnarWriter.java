package dev.skep.exec.format.columnar;

import dev.skep.exec.format.MeasuredWriter;
import dev.skep.exec.memory.Heap;
import dev.skep.exec.memory.MemoryBudget.Reservation;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BytesVector;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gathers rows into slices, has each slice encoded at once, and holds the result until it makes a
 * row group or stripe. When memory is refused the block ends early.
 */
public abstract class ColumnarWriter implements MeasuredWriter {
  /** A block smaller than this is kept even when memory is refused; ending it would free little. */
  private static final long SMALLEST_BLOCK = 1 << 18;

  /** Each block adds to the footer for every column, so a wide table's blocks must be larger. */
  private static final long SMALLEST_COLUMN = 12 << 10;

  /** The copies that encoding makes of one column of a slice. */
  private static final int WORKING_COPIES = 3;

  /** What the footer keeps for a column of a block, at most. */
  private static final int FOOTER_BYTES_PER_COLUMN = 800;

  /**
   * A reader holds about a slice, so one of long rows ends its block at this size at the latest.
   */
  private static final long LARGEST_SLICE = 1 << 26;

  private static final int OUTPUT_BUFFER = 1 << 16;

  private final String path;
  private final List<DataType> types;
  private final int sliceRows;
  private final long blockBytes;
  private final long smallestBlock;
  private final long sliceLimit;
  private final TaskContext context;
  private final Reservation memory;
  private final OutputStream file;
  private final List<Long> blockOffsets = new ArrayList<>();
  private final Map<Integer, Long> fieldSizes = new HashMap<>();
  private Batch slice;
  private long sliceBytes;
  private long largestSlice;
  private long encodedBytes;
  private long blockRows;
  private long fileSize;

  protected ColumnarWriter(
      String path, List<Field> schema, int sliceRows, long blockBytes, TaskContext context) {
    this.path = path;
    this.types = schema.stream().map(Field::type).toList();
    this.sliceRows = sliceRows;
    this.blockBytes = blockBytes;
    this.context = context;
    long quarter = context.environment().memory().limit() / 4;
    this.smallestBlock =
        Math.max(SMALLEST_BLOCK, Math.min(SMALLEST_COLUMN * types.size(), quarter));
    this.sliceLimit = Math.max(SMALLEST_BLOCK, Math.min(LARGEST_SLICE, quarter));
    this.memory = context.reserveMemory();
    this.file = context.closeAtEnd(Volume.of(path, context.settings()).create(path));
    this.slice = Batch.allocate(types, 0);
  }

  /** What a file starts with. */
  protected abstract String magic();

  /** Whether a slice may be short without ending its block. */
  protected abstract boolean takesShortSlices();

  /** Adds rows to the block, and may overwrite them. */
  protected abstract void encode(Batch rows) throws IOException;

  /** The memory that the block takes so far. */
  protected abstract long bufferedBytes();

  /** Gives up the block's bytes, which will lie at {@code offset}, and starts another. */
  protected abstract List<byte[]> endBlock(long offset, long rows) throws IOException;

  /** All that follows the last block, from {@code offset} on. */
  protected abstract byte[] footer(long offset) throws IOException;

  /** Notes the bytes that a field with an id takes in a block. */
  protected final void countField(int id, long bytes) {
    fieldSizes.merge(id, bytes, Long::sum);
  }

  @Override
  public final void accept(Batch batch) {
    for (int done = 0; done < batch.size(); ) {
      int taken = Math.min(batch.size() - done, sliceRows - slice.size());
      batch.forEachSlice(
          null,
          done,
          taken,
          context.batchBytes(),
          (from, count, bytes) -> append(batch, from, count, bytes));
      done += taken;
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

  @Override
  public final long length() {
    return fileSize + encodedBytes;
  }

  @Override
  public final List<Long> blockOffsets() {
    return blockOffsets;
  }

  @Override
  public final Map<Integer, Long> fieldSizes() {
    return fieldSizes;
  }

  private void append(Batch batch, int from, int count, long bytes) {
    slice.append(batch, null, from, count);
    sliceBytes += bytes;
    try {
      if (slice.size() == sliceRows
          || (takesShortSlices()
              && sliceBytes >= Math.max(context.batchBytes(), smallestBlock / 3))) {
        encodeSlice();
      }
      if (encodedBytes >= blockBytes || sliceBytes > sliceLimit || !reserve()) {
        flush();
      }
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  private void encodeSlice() throws IOException {
    context.checkCancelled();
    blockRows += slice.size();
    encode(slice);
    largestSlice = Math.max(largestSlice, sliceBytes);
    slice.reset();
    sliceBytes = 0;
    encodedBytes = bufferedBytes();
  }

  private boolean reserve() {
    // The slice's arrays double as they grow, and keep their size.
    long held = Math.max(largestSlice, sliceBytes) * 3 / 2 + encodedBytes;
    if (sliceBytes + encodedBytes < smallestBlock) {
      memory.resize(held);
      return true;
    }
    return memory.tryResize(held + WORKING_COPIES * largestColumn());
  }

  private long largestColumn() {
    long largest = 0;
    for (int i = 0; i < types.size(); i++) {
      if (types.get(i).isNested()) {
        return sliceBytes;
      }
      largest =
          Math.max(largest, slice.column(i) instanceof BytesVector text ? text.usedBytes() : 0);
    }
    return largest;
  }

  private void flush() throws IOException {
    if (slice.size() > 0) {
      encodeSlice();
    }
    slice = Batch.allocate(types, 0);
    if (blockRows > 0) {
      blockOffsets.add(offset());
      emit(endBlock(offset(), blockRows));
      Heap.checkState(
          (long) blockOffsets.size() * types.size() * FOOTER_BYTES_PER_COLUMN,
          "the footer of a file of " + types.size() + " columns");
    }
    largestSlice = 0;
    encodedBytes = 0;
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
