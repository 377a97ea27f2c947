package dev.skep.exec.format.sequence;

import dev.skep.exec.format.FileFormat;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.FileStatistics;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.delimited.Dialect;
import dev.skep.exec.format.record.Origin;
import dev.skep.exec.format.record.Sample;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.BatchSink;
import java.io.IOException;
import java.util.List;

/**
 * RCFile. A row group starts with a key: its number of rows and, for each column, the sizes of its
 * bytes and the run-length encoded lengths of its cells. Each column's bytes follow, compressed
 * apart.
 */
public record RcFileFormat(CellEncoding encoding) implements FileFormat {
  static final String COLUMN_COUNT = "hive.io.rcfile.column.number";

  @Override
  public boolean splittable(FileEntry file, StorageFormat storage, Settings settings) {
    return true;
  }

  @Override
  public void read(FileSplit split, ReadRequest request, TaskContext context, BatchSink sink) {
    if (split.file().length() == 0) {
      return;
    }
    try (SyncedInput in = new SyncedInput(split, context)) {
      Origin origin = new Origin(split.file().path(), "row", split.start());
      new RcFileReader(in, origin, encoding, request, context).pushTo(sink);
    } catch (IOException e) {
      throw FileErrors.unreadable(split.file().path(), e);
    }
  }

  @Override
  public FileStatistics statistics(FileEntry file, ReadRequest request, TaskContext context) {
    return Sample.head(this, file, request, context);
  }

  @Override
  public String extension(StorageFormat storage, Settings settings) {
    return "";
  }

  @Override
  public BatchSink write(
      String path, StorageFormat storage, List<Field> schema, TaskContext context) {
    Dialect dialect = Dialect.of(storage, context.settings());
    return new RcFileWriter(
        path,
        schema.stream().map(field -> encoding.writer(field, dialect, context.warnings())).toList(),
        context);
  }
}
