package dev.skep.exec.block;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Batches on the local disk, read back by number in any order and from any thread. The file is
 * created with the first batch and deleted on closing or at the end of the attempt.
 */
public final class SpillFile implements AutoCloseable {
  private record Extent(long offset, int length) {}

  private record OpenFile(Path path, RandomAccessFile data) {}

  private final List<DataType> types;
  private final TaskContext context;
  private final List<Extent> extents = new ArrayList<>();
  private @Nullable OpenFile file;
  private long length;

  public SpillFile(List<DataType> types, TaskContext context) {
    this.types = types;
    this.context = context;
  }

  /** The number of batches, which is also the number that the next one gets. */
  public synchronized int size() {
    return extents.size();
  }

  public void add(Batch batch) {
    addEncoded(BatchCodec.encode(batch));
  }

  /** Adds what {@link BatchCodec} has made of a batch of any types. */
  public synchronized void addEncoded(byte[] block) {
    context.checkCancelled();
    try {
      if (file == null) {
        Path path = context.createSpillFile();
        file = new OpenFile(path, context.closeAtEnd(new RandomAccessFile(path.toFile(), "rw")));
      }
      file.data().seek(length);
      file.data().write(block);
    } catch (IOException e) {
      throw ErrorCode.UNWRITABLE_FILE.raise(name(), e.getMessage()).causedBy(e);
    }
    extents.add(new Extent(length, block.length));
    length += block.length;
    context.count(TaskContext.SPILLED_BYTES, block.length);
  }

  /** A new batch, which the caller may keep. */
  public Batch read(int number) {
    context.checkCancelled();
    return BatchCodec.decode(readEncoded(number), types);
  }

  public synchronized byte[] readEncoded(int number) {
    Extent extent = extents.get(number);
    RandomAccessFile data = Objects.requireNonNull(file).data();
    byte[] block = new byte[extent.length()];
    try {
      data.seek(extent.offset());
      data.readFully(block);
    } catch (IOException e) {
      throw ErrorCode.UNREADABLE_FILE.raise(name(), e.getMessage()).causedBy(e);
    }
    return block;
  }

  /** Forgets all batches. More may be added afterwards. */
  @Override
  public synchronized void close() {
    try {
      if (file != null) {
        file.data().close();
        Files.deleteIfExists(file.path());
      }
    } catch (IOException e) {
      throw ErrorCode.UNWRITABLE_FILE.raise(name(), e.getMessage()).causedBy(e);
    }
    file = null;
    extents.clear();
    length = 0;
  }

  private String name() {
    return file == null ? "a spill file" : "the spill file " + file.path();
  }
}
