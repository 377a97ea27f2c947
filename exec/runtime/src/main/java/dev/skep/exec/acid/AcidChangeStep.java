package dev.skep.exec.acid;

import dev.skep.exec.change.ChangeColumns;
import dev.skep.exec.change.ChangeSplitter;
import dev.skep.exec.format.ColumnSource;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.format.StoredRows;
import dev.skep.exec.format.orc.EventColumns;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.write.FileSink;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The end of a task of UPDATE, DELETE or MERGE. Old rows become delete events, and new ones go to a
 * sink like an INSERT's. Rows arrive in the order of {@link #ROW_ID}, so one delete file is open at
 * a time.
 */
public record AcidChangeStep(ChangeColumns columns, long writeId, FileSink inserts)
    implements Step {
  public static final List<ScanField> ROW_ID =
      Stream.of(AcidColumn.GROUP, AcidColumn.WRITE_ID, AcidColumn.BUCKET, AcidColumn.ROW_NUMBER)
          .map(AcidColumn::field)
          .toList();

  /** A finished file of the deletes of one {@link AcidColumn#GROUP}. */
  public record StagedDeletes(int sink, long group, String path, long rows)
      implements Serializable {}

  @Override
  public BatchSink open(TaskContext context) {
    return new ChangeSplitter(columns, new Deletes(context), inserts.open(context));
  }

  @Override
  public List<String> locations() {
    return inserts.locations();
  }

  private final class Deletes implements BatchSink {
    private final TaskContext context;
    private final ColumnSource deleter = ColumnSource.constant(PrimitiveType.BIGINT, writeId);
    private @Nullable EventWriter file;
    private long group = -1;
    private String path = "";

    Deletes(TaskContext context) {
      this.context = context;
    }

    @Override
    public void accept(Batch changes) {
      long[] groups = ((LongVector) changes.column(columns.rowId(0))).values;
      Vector[] keys = {
        changes.column(columns.rowId(1)),
        changes.column(columns.rowId(2)),
        changes.column(columns.rowId(3)),
        deleter.load(new StoredRows(changes, 0, 0), null, changes.size())
      };
      Batch events = new Batch(keys, changes.size());
      for (int from = 0, to = 0; from < changes.size(); from = to) {
        while (to < changes.size() && groups[to] == groups[from]) {
          to++;
        }
        fileFor(groups[from]).accept(events.copy(null, from, to - from));
      }
    }

    @Override
    public void finish() {
      if (file != null) {
        file.finish();
        context.report(new StagedDeletes(inserts.id(), group, path, file.rows()));
        file = null;
      }
    }

    private EventWriter fileFor(long next) {
      if (file == null || next != group) {
        finish();
        group = next;
        String name = inserts.id() + "-" + context.attemptName() + "-deletes-" + group;
        path = Locations.child(inserts.stagingDirectory(), name);
        file =
            new EventWriter(
                path, EventColumns.DELETE_DELTA, inserts.format(), inserts.schema(), context);
      }
      return file;
    }
  }
}
