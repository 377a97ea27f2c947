package dev.skep.exec.change;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.RowAction;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Stands before every layout's writer, which therefore sees each row id at most once and no {@link
 * RowAction#KEEP}. The changes of one row must come one after the other.
 *
 * @param notNull the indexes of the columns that must hold a value
 * @param checksCardinality whether a row's second match is an error. If not, the row is removed
 *     once and each of its updates adds a row, as in Hive.
 */
public record CheckedChanges(
    String table,
    ChangeColumns columns,
    List<Integer> notNull,
    boolean checksCardinality,
    Step writer)
    implements Step {
  /** The counter of rows that were inserted, updated or deleted. */
  public static final String ROWS_CHANGED = "rows changed";

  @Override
  public BatchSink open(TaskContext context) {
    return new Checker(writer.open(context), context);
  }

  @Override
  public List<String> locations() {
    return writer.locations();
  }

  private final class Checker implements BatchSink {
    private final BatchSink next;
    private final TaskContext context;

    /** The row id of the last change of an existing row in earlier batches. */
    private @Nullable Batch carried;

    Checker(BatchSink next, TaskContext context) {
      this.next = next;
      this.context = context;
    }

    @Override
    public void accept(Batch changes) {
      Batch ids = changes.pick(columns.rowIdColumns());
      int[] kept = new int[changes.size()];
      int count = 0;
      List<Integer> repeatedUpdates = new ArrayList<>();
      int previous = -1;
      for (int row = 0; row < changes.size(); row++) {
        RowAction action = columns.actionOf(changes, row);
        boolean repeated = false;
        if (action != RowAction.INSERT) {
          repeated =
              previous >= 0
                  ? equal(ids, row, ids, previous)
                  : carried != null && equal(ids, row, carried, 0);
          previous = row;
        }
        if (repeated && checksCardinality) {
          throw ErrorCode.MERGE_CARDINALITY.raise(table, describe(ids, row));
        }
        if (action == RowAction.INSERT || action == RowAction.UPDATE) {
          checkNotNull(changes, row);
          if (repeated) {
            repeatedUpdates.add(count);
          }
          kept[count++] = row;
        } else if (action == RowAction.DELETE && !repeated) {
          kept[count++] = row;
        }
      }
      if (previous >= 0) {
        carried = ids.copy(null, previous, 1);
      }
      context.count(ROWS_CHANGED, count);
      if (count == changes.size() && repeatedUpdates.isEmpty()) {
        next.accept(changes);
      } else if (count > 0) {
        Batch copy = changes.copy(kept, 0, count);
        repeatedUpdates.forEach(row -> makeInsert(copy, row));
        next.accept(copy);
      }
    }

    @Override
    public void finish() {
      next.finish();
    }
  }

  private void makeInsert(Batch changes, int row) {
    ((LongVector) changes.column(columns.action())).values[row] = RowAction.INSERT.ordinal();
    columns.rowIdColumns().forEach(column -> changes.column(column).setNull(row));
  }

  private void checkNotNull(Batch changes, int row) {
    for (int column : notNull) {
      if (changes.column(column).isNull(row)) {
        throw ErrorCode.CONSTRAINT_VIOLATED.raise(
            "the column %s of %s is NOT NULL, but a row has NULL in it"
                .formatted(columns.data().get(column).name(), table));
      }
    }
  }

  /** From the last part on, which differs most often. */
  private static boolean equal(Batch ids, int row, Batch others, int otherRow) {
    for (int part = ids.width() - 1; part >= 0; part--) {
      Vector id = ids.column(part);
      Vector other = others.column(part);
      if (id.isNull(row) != other.isNull(otherRow)
          || (!id.isNull(row) && id.compare(row, other, otherRow) != 0)) {
        return false;
      }
    }
    return true;
  }

  private String describe(Batch ids, int row) {
    return IntStream.range(0, ids.width())
        .mapToObj(part -> columns.rowId().get(part).name() + "=" + ids.column(part).get(row))
        .collect(Collectors.joining(", "));
  }
}
