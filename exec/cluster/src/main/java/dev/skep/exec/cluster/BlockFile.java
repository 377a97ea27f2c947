package dev.skep.exec.cluster;

import dev.skep.exec.block.BatchCodec;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.job.Source;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.InputFile;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stored rows in a range of a scratch file, which is a series of blocks, each after its length. */
public record BlockFile(FileEntry file, List<DataType> types, List<BlockFile.Stretch> stretches)
    implements Source {
  private static final int BUFFER_BYTES = 1 << 16;

  /**
   * Neighbouring blocks, the least that a task reads.
   *
   * @param weight their size as batches in memory
   */
  public record Stretch(long start, long end, long rows, long weight) implements Serializable {}

  public long rows() {
    return stretches.stream().mapToLong(Stretch::rows).sum();
  }

  @Override
  public long weight() {
    return stretches.stream().mapToLong(Stretch::weight).sum();
  }

  @Override
  public List<Source> cut(long weight, Settings settings) {
    return stretches.stream()
        .<Source>map(stretch -> new BlockFile(file, types, List.of(stretch)))
        .toList();
  }

  @Override
  public Optional<FileSplit> location() {
    if (stretches.isEmpty()) {
      return Optional.empty();
    }
    long start = stretches.get(0).start();
    return Optional.of(
        new FileSplit(file, start, stretches.get(stretches.size() - 1).end() - start));
  }

  @Override
  public void read(TaskContext context, BatchSink sink) {
    location().ifPresent(split -> read(split, context, sink));
  }

  private void read(FileSplit split, TaskContext context, BatchSink sink) {
    try (InputFile input = Volume.of(file.path(), context.settings()).open(file.path())) {
      DataInputStream in =
          new DataInputStream(new BufferedInputStream(input.stream(split.start()), BUFFER_BYTES));
      for (long left = split.length(); left > 0 && sink.wantsMore(); ) {
        context.checkCancelled();
        byte[] block = new byte[in.readInt()];
        in.readFully(block);
        left -= Integer.BYTES + (long) block.length;
        sink.accept(BatchCodec.decode(block, types));
      }
    } catch (IOException e) {
      throw FileErrors.unreadable(file.path(), e);
    }
  }

  /** Writes batches to a file, which is created with the first. */
  public static final class Writer implements BatchSink, AutoCloseable {
    private static final long STRETCH_WEIGHT = 16 << 20;

    private final String path;
    private final Settings settings;
    private final List<Stretch> stretches = new ArrayList<>();
    private List<DataType> types = List.of();
    private @Nullable DataOutputStream out;
    private long length;

    public Writer(String path, Settings settings) {
      this.path = path;
      this.settings = settings;
    }

    @Override
    public void accept(Batch batch) {
      byte[] block = BatchCodec.encode(batch);
      try {
        if (out == null) {
          OutputStream created = Volume.of(path, settings).create(path);
          out = new DataOutputStream(new BufferedOutputStream(created, BUFFER_BYTES));
          types = batch.types();
        }
        out.writeInt(block.length);
        out.write(block);
      } catch (IOException e) {
        throw FileErrors.unwritable(path, e);
      }
      int last = stretches.size() - 1;
      Stretch open =
          last >= 0 && stretches.get(last).weight() < STRETCH_WEIGHT
              ? stretches.remove(last)
              : new Stretch(length, length, 0, 0);
      length += Integer.BYTES + (long) block.length;
      stretches.add(
          new Stretch(
              open.start(),
              length,
              open.rows() + batch.size(),
              open.weight() + batch.sizeInBytes()));
    }

    @Override
    public void finish() {
      close();
    }

    @Override
    public void close() {
      try {
        if (out != null) {
          out.close();
        }
      } catch (IOException e) {
        throw FileErrors.unwritable(path, e);
      }
    }

    /** What was written, which can be read once the writer is closed. */
    public BlockFile written() {
      return new BlockFile(new FileEntry(path, length, 0), types, List.copyOf(stretches));
    }
  }
}
