package dev.skep.exec.change;

import dev.skep.exec.block.BatchBuffer;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.RowAction;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.format.TableSplit;
import dev.skep.exec.scan.TableReader;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** The updates and deletes of one file's rows, by rising position. */
public record FileChanges(TableSplit file, ChangeColumns columns, BatchBuffer changes) {
  /**
   * Reads the file, gives its rows as changed to a sink, and finishes that. The values of deleted
   * rows are not decoded.
   *
   * @param overwritten the columns that every update sets, whose old values are not decoded either
   * @return how many rows were deleted
   */
  public long apply(BatchSink sink, Set<Integer> overwritten, TaskContext context) {
    List<ScanField> fields = new ArrayList<>();
    for (int i = 0; i < columns.data().size(); i++) {
      fields.add(new ScanField(ScanField.Source.DATA, i, columns.data().get(i)));
    }
    for (int i = 0; i < columns.partition().size(); i++) {
      fields.add(new ScanField(ScanField.Source.PARTITION, i, columns.partition().get(i)));
    }
    fields.add(RewriteStep.ROW_ID.get(1));
    Merger merger = new Merger(sink, overwritten, context.batchBytes());
    TableReader.read(file, fields, List.of(), context, merger);
    merger.finish();
    return merger.deleted;
  }

  private final class Merger implements BatchSink {
    private final BatchSink sink;
    private final Set<Integer> overwritten;
    private final long batchBytes;
    private final List<Integer> valueColumns = columns.values();
    private final Batch merged = Batch.allocate(columns.valueTypes(), 0);
    private long mergedBytes;
    private long deleted;

    /** The number of the next change, its page, and the number of that page's first. */
    private long next;

    private Batch page = changes.page(0);
    private long pageStart;

    Merger(BatchSink sink, Set<Integer> overwritten, long batchBytes) {
      this.overwritten = overwritten;
      this.sink = sink;
      this.batchBytes = batchBytes;
    }

    @Override
    public void accept(Batch stored) {
      int size = stored.size();
      long[] positions = ((LongVector) stored.column(stored.width() - 1)).values;
      if (size == 0) {
        return;
      } else if (position(next) > positions[size - 1]) {
        flush();
        sink.accept(stored.pick(valueColumns));
        return;
      }
      int[] live = remaining(positions, size, true);
      int[] unchanged = overwritten.isEmpty() ? live : remaining(positions, size, false);
      deleted += size - live.length;
      for (int column : valueColumns) {
        int[] rows = overwritten.contains(column) ? unchanged : live;
        if (rows.length > 0) {
          stored.column(column, rows, rows.length);
        }
      }
      int unchangedFrom = 0;
      for (int row = 0; row < size; row++) {
        if (position(next) == positions[row]) {
          append(stored, unchangedFrom, row - unchangedFrom);
          unchangedFrom = row + 1;
          if (action(next) == RowAction.UPDATE) {
            append(page, (int) (next - pageStart), 1);
          }
          next++;
        }
      }
      append(stored, unchangedFrom, size - unchangedFrom);
    }

    @Override
    public void finish() {
      if (next < changes.rows()) {
        throw ErrorCode.UNREADABLE_FILE.raise(
            file.split().file().path(), "it changed during the statement");
      }
      flush();
      sink.finish();
    }

    private int[] remaining(long[] positions, int size, boolean withUpdated) {
      int[] live = new int[size];
      int count = 0;
      long change = next;
      for (int row = 0; row < size; row++) {
        if (position(change) != positions[row]
            || (action(change++) == RowAction.UPDATE && withUpdated)) {
          live[count++] = row;
        }
      }
      return Arrays.copyOf(live, count);
    }

    /** Stored rows and change rows both begin with the table's columns. */
    private void append(Batch source, int from, int count) {
      if (count > 0) {
        Batch values = source.pick(valueColumns);
        values.forEachSlice(
            null,
            from,
            count,
            batchBytes,
            (start, length, bytes) -> {
              if (merged.size() + length > Batch.ROWS || mergedBytes + bytes > batchBytes) {
                flush();
              }
              merged.append(values, null, start, length);
              mergedBytes += bytes;
            });
      }
    }

    private void flush() {
      if (merged.size() > 0) {
        sink.accept(merged);
        merged.reset();
        mergedBytes = 0;
      }
    }

    private long position(long change) {
      if (change == changes.rows()) {
        return Long.MAX_VALUE;
      }
      int row = seek(change);
      return ((LongVector) page.column(columns.rowId(1))).values[row];
    }

    private RowAction action(long change) {
      int row = seek(change);
      return columns.actionOf(page, row);
    }

    /** Turns to a change's page, and returns its row there. */
    private int seek(long change) {
      if (change < pageStart || change >= pageStart + page.size()) {
        int number = changes.pageOf(change);
        page = changes.page(number);
        pageStart = changes.firstRow(number);
      }
      return (int) (change - pageStart);
    }
  }
}
