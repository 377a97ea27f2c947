package dev.skep.exec.acid;

import dev.skep.exec.format.ColumnSource;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.StoredRows;
import dev.skep.exec.format.orc.EventColumns;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.ResourceScope;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** Writes one file of events, which all have the same operation. */
public final class EventWriter implements BatchSink {
  private final String path;
  private final TaskContext context;
  private final ResourceScope resources;
  private final BatchSink file;
  private final ColumnSource operation;
  private long rows;

  /** Takes batches of the key's three parts, the event's write id, and the row if there is one. */
  public EventWriter(
      String path,
      EventColumns kind,
      StorageFormat storage,
      List<Field> schema,
      TaskContext context) {
    this.path = path;
    this.context = context;
    this.resources = new ResourceScope(path);
    this.file = context.openIn(resources, () -> kind.write(path, storage, schema, context));
    this.operation =
        ColumnSource.constant(
            PrimitiveType.INT,
            kind == EventColumns.DELETE_DELTA ? EventColumns.DELETE : EventColumns.INSERT);
  }

  @Override
  public void accept(Batch batch) {
    StoredRows stored = new StoredRows(batch, rows, rows);
    Vector[] columns = new Vector[batch.width() + 1];
    Arrays.setAll(
        columns, i -> i == 0 ? operation.load(stored, null, batch.size()) : batch.column(i - 1));
    file.accept(new Batch(columns, batch.size()));
    rows += batch.size();
  }

  /** The file then outlasts a power cut. */
  @Override
  public void finish() {
    file.finish();
    resources.close();
    Volume.of(path, context.settings()).sync(path);
  }

  public long rows() {
    return rows;
  }
}
