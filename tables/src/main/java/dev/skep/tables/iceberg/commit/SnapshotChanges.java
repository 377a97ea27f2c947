package dev.skep.tables.iceberg.commit;

import dev.skep.exec.change.ChangeColumns;
import dev.skep.exec.change.ChangePartitioner;
import dev.skep.exec.change.RewriteStep;
import dev.skep.exec.format.RowAction;
import dev.skep.semantic.analyzer.ChangeRules;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.PartitionTransform;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.files.FilePlan;
import dev.skep.tables.iceberg.catalog.IcebergErrors;
import dev.skep.tables.iceberg.catalog.IcebergTables;
import dev.skep.tables.layout.ChangeArrangement;
import dev.skep.tables.layout.PartitionFiles;
import dev.skep.tables.layout.RowChanges;
import dev.skep.tables.layout.TableWriter;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** UPDATE, DELETE and MERGE. A row is named by its file and position, and any column can be set. */
record SnapshotChanges(IcebergTables tables) implements RowChanges {
  /** So many columns spread inserted rows over the tasks well enough. */
  private static final int SPREADING_COLUMNS = 3;

  @Override
  public ChangeRules rules(Set<RowAction> actions) {
    return new ChangeRules(RewriteStep.ROW_ID, Set.of());
  }

  /** All changes of a data file reach one task, in the order of its rows. */
  @Override
  public ChangeArrangement arrangement(Target.Changes target) {
    ChangeColumns columns = RowChanges.columns(target);
    ChangeMode mode = ChangeMode.of(tables.pinned(target.table()), target.kind());
    return new ChangeArrangement(
        new ChangePartitioner(
            columns, List.of(columns.rowId(0)), keysOfInserts(target, columns), null),
        columns.rowIdColumns(),
        mode.method() == ChangeMode.Method.REWRITE);
  }

  private static List<Integer> keysOfInserts(Target.Changes target, ChangeColumns columns) {
    List<Integer> identities =
        IcebergRecord.partitioning(target.table()).stream()
            .filter(each -> each.kind() == PartitionTransform.Kind.IDENTITY)
            .map(each -> target.columnNames().indexOf(each.column()))
            .filter(index -> index >= 0)
            .toList();
    return !identities.isEmpty()
        ? identities
        : IntStream.range(0, columns.data().size())
            .filter(i -> !columns.data().get(i).type().isNested())
            .limit(SPREADING_COLUMNS)
            .boxed()
            .toList();
  }

  @Override
  public TableWriter writer(
      Target.Changes target, List<PartitionFiles> scanned, int id, FilePlan files) {
    if (target.wholeFiles() != null) {
      return new UnreadDelete(new WholeFileDeletes(target.table(), tables, target.wholeFiles()));
    }
    return IcebergErrors.translating(
        target.table(), () -> new SnapshotChange(target, scanned, id, tables));
  }
}
