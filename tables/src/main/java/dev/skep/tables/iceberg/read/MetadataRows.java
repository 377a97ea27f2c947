package dev.skep.tables.iceberg.read;

import dev.skep.exec.format.ComputedRows;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.tables.iceberg.schema.IcebergValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.DataTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.exceptions.RuntimeIOException;
import org.apache.iceberg.io.CloseableIterable;
import org.jspecify.annotations.Nullable;

/** A part of a metadata table, such as one manifest's entries, as Iceberg's library reads it. */
record MetadataRows(DataTask task, Schema schema) implements ComputedRows {
  @Override
  public void push(List<ScanField> fields, TaskContext context, BatchSink sink) {
    Batch batch = Batch.allocate(fields.stream().map(each -> each.field().type()).toList(), 0);
    try (CloseableIterable<StructLike> rows = task.rows()) {
      for (StructLike row : rows) {
        if (!sink.wantsMore()) {
          return;
        }
        batch.appendRow(values(row, fields));
        if (batch.isFull(context.batchBytes())) {
          context.checkCancelled();
          sink.accept(batch);
          batch.reset();
        }
      }
    } catch (IOException | RuntimeIOException | NotFoundException e) {
      throw FileErrors.unreadable(task.file().location(), e);
    }
    if (batch.size() > 0) {
      sink.accept(batch);
    }
  }

  private List<@Nullable Object> values(StructLike row, List<ScanField> fields) {
    List<@Nullable Object> values = new ArrayList<>();
    for (ScanField field : fields) {
      values.add(
          field.source() == ScanField.Source.DATA
              ? IcebergValues.toSkep(
                  schema.columns().get(field.index()).type(), row.get(field.index(), Object.class))
              : null);
    }
    return values;
  }
}
