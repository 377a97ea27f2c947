package dev.skep.session.client;

import dev.skep.exec.block.BatchCodec;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.vector.Batch;
import dev.skep.session.ResultHeader;
import dev.skep.session.SpillDirectory;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The rows that wait for a reader, in order: the oldest in memory, and what is added to a full
 * queue in a file. For one thread at a time.
 */
final class RowQueue implements AutoCloseable {
  private static final long MEMORY_BYTES = 1 << 20;
  private static final long MEMORY_ROWS = 10_000;

  private final ResultHeader header;
  private final long spillBytes;
  private final SpillDirectory directory;
  private final Deque<Batch> batches = new ArrayDeque<>();
  private long bytes;
  private long rows;
  private int takenOfFirst;

  /** Blocks, each behind its length. Those from {@code read} to {@code written} still wait. */
  private @Nullable RandomAccessFile file;

  private long read;
  private long written;

  RowQueue(ResultHeader header, long spillBytes) {
    this.header = header;
    this.spillBytes = spillBytes;
    this.directory = new SpillDirectory(header.settings());
  }

  ResultHeader header() {
    return header;
  }

  boolean isFull() {
    return fillMemory(rows, bytes) || read < written;
  }

  static boolean fillMemory(long rows, long bytes) {
    return bytes >= MEMORY_BYTES || rows >= MEMORY_ROWS;
  }

  long heldBytes() {
    return bytes;
  }

  long fileBytes() {
    return file == null ? 0 : written;
  }

  /** An estimate, which errs towards no. */
  boolean fileHasRoomFor(Batch batch) {
    return written + 2 * batch.sizeInBytes() <= spillBytes;
  }

  /** Keeps the batch itself. */
  void add(Batch batch) {
    if (isFull()) {
      spill(BatchCodec.encode(batch));
    } else {
      hold(batch);
    }
  }

  /** Between one and {@code most} rows, or null if none wait. */
  @Nullable Batch poll(int most) {
    if (batches.isEmpty() && file != null && read < written) {
      hold(BatchCodec.decode(unspill(file), header.types()));
    }
    Batch first = batches.peekFirst();
    if (first == null) {
      return null;
    }
    int count = Math.min(most, first.size() - takenOfFirst);
    Batch taken = count == first.size() ? first : first.copy(null, takenOfFirst, count);
    takenOfFirst += count;
    if (takenOfFirst == first.size()) {
      batches.removeFirst();
      bytes -= first.sizeInBytes();
      rows -= first.size();
      takenOfFirst = 0;
    }
    return taken;
  }

  @Override
  public void close() {
    batches.clear();
    bytes = 0;
    read = written;
    try (directory;
        RandomAccessFile unused = file) {
      file = null;
    } catch (IOException e) {
      throw FileErrors.unwritable("the file of unfetched rows", e);
    }
  }

  private void hold(Batch batch) {
    batches.add(batch);
    bytes += batch.sizeInBytes();
    rows += batch.size();
  }

  private void spill(byte[] block) {
    if (written + block.length > spillBytes) {
      throw ErrorCode.LIMIT_EXCEEDED.raise(
          "the part of the result that was not fetched", spillBytes + " bytes");
    }
    try {
      if (file == null) {
        file = new RandomAccessFile(directory.get().resolve("rows").toFile(), "rw");
      }
      file.seek(written);
      file.writeInt(block.length);
      file.write(block);
      written = file.getFilePointer();
    } catch (IOException e) {
      throw FileErrors.unwritable(directory.get().toString(), e);
    }
  }

  private byte[] unspill(RandomAccessFile from) {
    try {
      from.seek(read);
      byte[] block = new byte[from.readInt()];
      from.readFully(block);
      read = from.getFilePointer();
      if (read == written) {
        from.setLength(0);
        read = 0;
        written = 0;
      }
      return block;
    } catch (IOException e) {
      throw FileErrors.unreadable(directory.get().toString(), e);
    }
  }
}
