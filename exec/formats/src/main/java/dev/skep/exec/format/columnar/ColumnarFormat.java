package dev.skep.exec.format.columnar;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.FileFormat;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.FileStatistics;
import dev.skep.exec.format.FileStatistics.ColumnStatistics;
import dev.skep.exec.format.ListedFile;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.memory.MemoryBudget.Reservation;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.InputFile;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.BatchSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Queue;
import java.util.TreeMap;

/** A format whose files are {@link RowBlock}s that a footer describes. */
public abstract class ColumnarFormat implements FileFormat {
  /** What a column's page and decoders take in a table so wide that it matters. */
  private static final long BYTES_PER_COLUMN = 32 << 10;

  /** Reads the footer, and matches the request's columns to the file's. */
  protected abstract List<RowBlock> blocks(
      InputFile input, long length, ReadRequest request, TaskContext context) throws IOException;

  protected abstract List<Field> columns(InputFile input, long length, Settings settings)
      throws IOException;

  /** Whether a property or setting, in lower case, asks the format's own library to encrypt. */
  protected abstract boolean asksForEncryption(String key);

  @Override
  public final void checkWritable(StorageFormat storage, Settings settings) {
    new TreeMap<>(TableSettings.of(storage, settings).values())
        .forEach(
            (key, value) -> {
              if (!value.isBlank() && asksForEncryption(key.toLowerCase(Locale.ROOT))) {
                throw ErrorCode.UNSUPPORTED.raise(
                    "writing encrypted files, which " + key + " asks for,");
              }
            });
  }

  @Override
  public final List<Field> schemaOf(FileEntry file, TaskContext context) {
    Settings settings = context.settings();
    try (InputFile input = ListedFile.inRanges(file, settings)) {
      return columns(input, file.length(), settings);
    } catch (IOException | RuntimeException e) {
      throw failure(file.path(), e);
    }
  }

  @Override
  public final boolean splittable(FileEntry file, StorageFormat storage, Settings settings) {
    return true;
  }

  @Override
  public final String extension(StorageFormat storage, Settings settings) {
    return "";
  }

  @Override
  public final boolean locatesRows() {
    return true;
  }

  @Override
  public final void read(
      FileSplit split, ReadRequest request, TaskContext context, BatchSink sink) {
    String path = split.file().path();
    try (ListedFile input = ListedFile.inRanges(split.file(), context.settings());
        Reservation memory = context.environment().memory().reservation()) {
      memory.resize(BYTES_PER_COLUMN * request.columns().size());
      // A block is dropped once read, with all that it has parsed.
      Queue<RowBlock> blocks =
          new ArrayDeque<>(checkedBlocks(input, split.file(), request, context));
      for (long position = 0; !blocks.isEmpty() && sink.wantsMore(); ) {
        RowBlock block = blocks.remove();
        new BlockScan(path, block, request, input).push(split, position, context, sink);
        position += block.rows();
      }
      context.count(TaskContext.BYTES_READ, input.bytesRead());
    } catch (IOException e) {
      throw failure(path, e);
    }
  }

  @Override
  public final FileStatistics statistics(FileEntry file, ReadRequest request, TaskContext context) {
    try (InputFile input = ListedFile.inRanges(file, context.settings())) {
      List<RowBlock> blocks = checkedBlocks(input, file, request, context);
      long rows = 0;
      for (RowBlock block : blocks) {
        rows += block.rows();
      }
      if (input.isRemote() && !blocks.isEmpty()) {
        input.prefetch(blocks.get(0).sampledRanges(request.columns().size()), context.batchBytes());
      }
      List<ColumnStatistics> columns = new ArrayList<>();
      for (int column = 0; column < request.columns().size(); column++) {
        columns.add(estimate(blocks, rows, column));
      }
      return new FileStatistics(rows, columns);
    } catch (IOException | RuntimeException e) {
      throw failure(file.path(), e);
    }
  }

  /** Decoders rely on the bounds checks of arrays, so any exception may mean a corrupt file. */
  static SkepException failure(String path, Exception cause) {
    if (cause instanceof SkepException known) {
      return known.code() == ErrorCode.INVALID_TYPE ? FileErrors.unreadable(path, known) : known;
    } else if (cause instanceof UncheckedIOException unchecked) {
      return FileErrors.unreadable(path, Objects.requireNonNull(unchecked.getCause()));
    } else if (cause instanceof IOException || cause instanceof BadFileException) {
      return FileErrors.unreadable(path, cause);
    }
    return ErrorCode.UNREADABLE_FILE
        .raise(path, "the file is corrupt: its data does not match its metadata")
        .causedBy(cause);
  }

  private List<RowBlock> checkedBlocks(
      InputFile input, FileEntry file, ReadRequest request, TaskContext context) {
    if (file.length() == 0) {
      return List.of(); // Hive's empty buckets.
    }
    try {
      List<RowBlock> blocks = blocks(input, file.length(), request, context);
      for (RowBlock block : blocks) {
        if (block.start() < 0 || block.start() >= file.length() || block.rows() < 0) {
          throw BadFileException.corrupt("the footer places rows outside the file");
        }
      }
      return blocks;
    } catch (IOException | RuntimeException e) {
      throw failure(file.path(), e);
    }
  }

  /** Values that seldom repeat within the first block are taken not to repeat in the others. */
  private static ColumnStatistics estimate(List<RowBlock> blocks, long rows, int column) {
    if (blocks.isEmpty()) {
      return new ColumnStatistics(null, null, 0, 0, -1);
    }
    Bounds bounds = Bounds.EMPTY;
    for (RowBlock block : blocks) {
      bounds = bounds.union(block.bounds(column));
    }
    RowBlock first = blocks.get(0);
    ColumnStatistics sample = first.estimate(column);
    long distinct = sample.distinct();
    if (distinct > first.rows() / 10) {
      distinct = Math.round((double) distinct * rows / Math.max(1, first.rows()));
    }
    return new ColumnStatistics(
        bounds.min(), bounds.max(), bounds.nulls(), distinct, sample.averageBytes());
  }
}
