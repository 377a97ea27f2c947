package dev.skep.exec.format.record;

import dev.skep.exec.format.FileFormat;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.FileStatistics;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A SerDe's records in a container. A table may name one container to read and another to write.
 */
public record RecordFormat(Container input, Container output, SerDe serDe) implements FileFormat {
  @Override
  public boolean splittable(FileEntry file, StorageFormat storage, Settings settings) {
    return Margins.allowSplitting(storage) && input.splittable(file, storage, settings);
  }

  @Override
  public void read(FileSplit split, ReadRequest request, TaskContext context, BatchSink sink) {
    read(split, request, context, sink, UnaryOperator.identity());
  }

  /** As {@link #read}, with the records passed through a source of the caller's. */
  public void read(
      FileSplit split,
      ReadRequest request,
      TaskContext context,
      BatchSink sink,
      UnaryOperator<RecordSource> watcher) {
    if (split.file().length() == 0) {
      return;
    }
    try (RecordSource source = input.open(split, request.storage(), context)) {
      RecordSource trimmed = Margins.trim(source, request.storage(), split.start() == 0);
      decode(watcher.apply(trimmed), request, context, sink);
    } catch (IOException e) {
      throw FileErrors.unreadable(split.file().path(), e);
    }
  }

  /** Pushes the rows of records from anywhere. Does not finish the sink. */
  public void decode(RecordSource source, ReadRequest request, TaskContext context, BatchSink sink)
      throws IOException {
    SerDe.Decoder decoder = Transcoding.around(serDe, request.storage()).decoder(request, context);
    Records records;
    while (sink.wantsMore() && (records = source.next()) != null) {
      context.checkCancelled();
      Batch batch = decoder.decode(records);
      if (batch.size() > 0) {
        sink.accept(batch);
      }
    }
  }

  @Override
  public FileStatistics statistics(FileEntry file, ReadRequest request, TaskContext context) {
    return input.seeksCheaply(file) && splittable(file, request.storage(), context.settings())
        ? Sample.spread(this, file, request, context)
        : Sample.head(this, file, request, context);
  }

  @Override
  public String extension(StorageFormat storage, Settings settings) {
    return output.extension(settings);
  }

  @Override
  public BatchSink write(
      String path, StorageFormat storage, List<Field> schema, TaskContext context) {
    OutputStream out = context.closeAtEnd(Volume.of(path, context.settings()).create(path));
    try {
      return encode(
          output.create(out, storage, context.settings()), path, storage, schema, context);
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  /** A sink that writes records to anywhere, which messages call {@code name}. */
  public BatchSink encode(
      RecordTarget target,
      String name,
      StorageFormat storage,
      List<Field> schema,
      TaskContext context) {
    SerDe.Encoder encoder = Transcoding.around(serDe, storage).encoder(storage, schema, context);
    return new BatchSink() {
      @Override
      public void accept(Batch batch) {
        try {
          for (int row = 0; row < batch.size(); row++) {
            encoder.encode(batch, row, target.buffer());
            target.endRecord();
          }
        } catch (IOException e) {
          throw FileErrors.unwritable(name, e);
        }
      }

      @Override
      public void finish() {
        try {
          target.close();
        } catch (IOException e) {
          throw FileErrors.unwritable(name, e);
        }
      }
    };
  }
}
