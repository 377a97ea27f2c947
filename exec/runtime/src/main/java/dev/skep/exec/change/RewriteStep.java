package dev.skep.exec.change;

import dev.skep.exec.block.BatchBuffer;
import dev.skep.exec.format.RowAction;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.format.TableSplit;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.Vector;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Copy-on-write: writes each file that holds a changed row anew, and reports it as a {@link
 * RewrittenFile}. The row id must begin with the file's path and the row's position, and the
 * changes must be in that order.
 *
 * @param files by path, each as a whole
 */
public record RewriteStep(ChangeColumns columns, Map<String, TableSplit> files, Output output)
    implements Step {
  /** The row id's first parts. */
  public static final List<ScanField> ROW_ID =
      List.of(
          new ScanField(
              ScanField.Source.FILE_NAME, 0, new Field("input__file__name", PrimitiveType.STRING)),
          new ScanField(ScanField.Source.POSITION, 0, new Field("position", PrimitiveType.BIGINT)));

  /** Where new files come from. Its sinks take the table's data and partition columns. */
  public interface Output extends Serializable {
    BatchSink inserts(TaskContext context);

    /** Takes the rows that a file is left with, in their old order. There may be none. */
    BatchSink replacement(TableSplit file, TaskContext context);

    /** See {@link Step#locations}. Those of the old files are known. */
    default List<String> locations() {
      return List.of();
    }

    /** Does the work of one file, which an output may wrap in more. */
    default void rewrite(FileChanges changes, TaskContext context) {
      changes.apply(replacement(changes.file(), context), Set.of(), context);
    }
  }

  @Override
  public BatchSink open(TaskContext context) {
    return new Rewriter(context);
  }

  @Override
  public List<String> locations() {
    Map<String, String> byRoot = new HashMap<>();
    files.keySet().forEach(path -> byRoot.putIfAbsent(Locations.root(path), path));
    return Stream.concat(output.locations().stream(), byRoot.values().stream()).toList();
  }

  /** Readers push too, so the changes of one file are held until the next file's begin. */
  private final class Rewriter implements BatchSink {
    private final TaskContext context;
    private final BatchSink inserts;
    private final BatchBuffer held;
    private Text path = Text.EMPTY;

    Rewriter(TaskContext context) {
      this.context = context;
      this.inserts = output.inserts(context);
      this.held = new BatchBuffer(columns.types(), context);
    }

    @Override
    public void accept(Batch changes) {
      IntPredicate isInsert = row -> columns.actionOf(changes, row) == RowAction.INSERT;
      ChangeSplitter.pass(changes.pick(columns.values()), isInsert, inserts);
      int[] rows = IntStream.range(0, changes.size()).filter(isInsert.negate()).toArray();
      Vector paths = changes.column(columns.rowId(0));
      int start = 0;
      for (int i = 0; i < rows.length; i++) {
        Text next = (Text) Objects.requireNonNull(paths.get(rows[i]));
        if (!next.equals(path)) {
          held.add(changes, rows, start, i - start);
          start = i;
          rewriteHeld();
          path = Text.of(next.toByteArray());
        }
      }
      held.add(changes, rows, start, rows.length - start);
    }

    @Override
    public void finish() {
      rewriteHeld();
      inserts.finish();
    }

    private void rewriteHeld() {
      if (held.rows() > 0) {
        TableSplit file = Objects.requireNonNull(files.get(path.toString()), "not a scanned file");
        output.rewrite(new FileChanges(file, columns, held), context);
        context.report(new RewrittenFile(path.toString()));
        held.close();
      }
    }
  }
}
