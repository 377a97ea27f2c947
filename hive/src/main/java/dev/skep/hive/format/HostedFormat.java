package dev.skep.hive.format;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.FileFormat;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.FileStatistics;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.record.Container;
import dev.skep.exec.format.record.Margins;
import dev.skep.exec.format.record.RecordFormat;
import dev.skep.exec.format.record.Sample;
import dev.skep.exec.format.record.SerDe;
import dev.skep.exec.format.text.TextFiles;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * A format of which at least one part is a user's class, which is null here. Skep's own parts are
 * used wherever they fit with it.
 */
record HostedFormat(@Nullable Container input, @Nullable Container output, @Nullable SerDe serDe)
    implements FileFormat {
  @Override
  public boolean splittable(FileEntry file, StorageFormat storage, Settings settings) {
    return fits(input) && records().splittable(file, storage, settings);
  }

  @Override
  public void read(FileSplit split, ReadRequest request, TaskContext context, BatchSink sink) {
    if (fits(input)) {
      records().read(split, request, context, sink);
    } else if (split.file().length() > 0) {
      UserTable table = new UserTable(request.storage(), request.schema(), context.settings());
      try (UserInput source = new UserInput(table, split.file())) {
        if (serDe != null) {
          records().decode(Margins.trim(source, request.storage(), true), request, context, sink);
        } else if (Margins.areDeclared(request.storage())) {
          throw ErrorCode.UNSUPPORTED.raise(
              "skipping a header or footer with both a custom SerDe and "
                  + request.storage().inputFormat());
        } else {
          push(source, new UserSerDe(table).reader(request), request, context, sink);
        }
        checkLength(split.file(), context.settings());
      } catch (IOException e) {
        throw FileErrors.unreadable(split.file().path(), e);
      }
    }
  }

  @Override
  public FileStatistics statistics(FileEntry file, ReadRequest request, TaskContext context) {
    return Sample.head(this, file, request, context);
  }

  @Override
  public String extension(StorageFormat storage, Settings settings) {
    return fits(output) ? records().extension(storage, settings) : "";
  }

  @Override
  public BatchSink write(
      String path, StorageFormat storage, List<Field> schema, TaskContext context) {
    return fits(output)
        ? records().write(path, storage, schema, context)
        : new UserOutput(path, storage, schema, context);
  }

  /** A user's SerDe may want any class of value from a SequenceFile, but lines are always Text. */
  private boolean fits(@Nullable Container container) {
    return container != null && (serDe != null || container instanceof TextFiles);
  }

  /** An InputFormat lists the file again, and would not notice that it has shrunk. */
  private static void checkLength(FileEntry file, Settings settings) throws IOException {
    if (Volume.of(file.path(), settings).status(file.path()).map(FileEntry::length).orElse(0L)
        < file.length()) {
      throw FileErrors.shrunk(file.length());
    }
  }

  private RecordFormat records() {
    return new RecordFormat(
        Objects.requireNonNullElse(input, TextFiles.LINES),
        Objects.requireNonNullElse(output, TextFiles.LINES),
        serDe != null ? serDe : new LineSerDe());
  }

  private static void push(
      UserInput source,
      UserSerDe.Reader reader,
      ReadRequest request,
      TaskContext context,
      BatchSink sink) {
    Batch batch =
        Batch.allocate(
            request.columns().stream().map(i -> request.schema().get(i).type()).toList(), 0);
    @Nullable Object[] values = new Object[request.columns().size()];
    long batchBytes = context.batchBytes();
    Writable record;
    do {
      context.checkCancelled();
      batch.reset();
      while (!batch.isFull(batchBytes) && (record = source.nextValue()) != null) {
        reader.read(record, values, source::place);
        batch.appendRow(Arrays.asList(values));
      }
      if (batch.size() > 0) {
        sink.accept(batch);
      }
    } while (batch.isFull(batchBytes) && sink.wantsMore());
  }
}
