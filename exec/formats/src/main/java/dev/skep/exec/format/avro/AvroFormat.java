package dev.skep.exec.format.avro;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.FileFormat;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.FileStatistics;
import dev.skep.exec.format.MeasuredWriter;
import dev.skep.exec.format.NumberedSchema;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.record.Sample;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.BatchSink;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;

/** Avro container files. */
public final class AvroFormat implements FileFormat {
  @Override
  public boolean splittable(FileEntry file, StorageFormat storage, Settings settings) {
    return true;
  }

  @Override
  public boolean locatesRows() {
    return true;
  }

  @Override
  public void read(FileSplit split, ReadRequest request, TaskContext context, BatchSink sink) {
    if (split.file().length() == 0) {
      return;
    }
    Schema declared = AvroSchemas.ofTable(request.storage(), context.settings());
    try (AvroFile file = new AvroFile(split.file(), context)) {
      file.push(split, request, declared, sink);
    } catch (IOException | AvroRuntimeException e) {
      throw FileErrors.unreadable(split.file().path(), e);
    }
  }

  @Override
  public FileStatistics statistics(FileEntry file, ReadRequest request, TaskContext context) {
    return Sample.head(this, file, request, context);
  }

  @Override
  public List<Field> schemaOf(FileEntry entry, TaskContext context) {
    try (AvroFile file = new AvroFile(entry, context)) {
      return AvroSchemas.columns(file.schema());
    } catch (IOException | AvroRuntimeException e) {
      throw FileErrors.unreadable(entry.path(), e);
    }
  }

  @Override
  public String extension(StorageFormat storage, Settings settings) {
    return "";
  }

  @Override
  public BatchSink write(
      String path, StorageFormat storage, List<Field> schema, TaskContext context) {
    Schema declared = AvroSchemas.ofTable(storage, context.settings());
    if (declared == null) {
      return AvroWriter.likeHive(path, AvroSchemas.ofColumns(schema), storage, context);
    } else if (!types(AvroSchemas.columns(declared)).equals(types(schema))) {
      throw ErrorCode.UNWRITABLE_FILE.raise(
          path, "the table's Avro schema no longer has its columns " + schema);
    }
    return AvroWriter.likeHive(path, declared, storage, context);
  }

  @Override
  public MeasuredWriter write(
      String path, StorageFormat storage, NumberedSchema schema, TaskContext context) {
    return AvroWriter.withIds(path, schema, storage, context);
  }

  private static List<String> types(List<Field> columns) {
    return columns.stream()
        .map(column -> column.type().toString().toLowerCase(Locale.ROOT))
        .toList();
  }
}
