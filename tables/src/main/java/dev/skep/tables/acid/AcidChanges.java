package dev.skep.tables.acid;

import dev.skep.exec.acid.AcidChangeStep;
import dev.skep.exec.acid.BucketGroupPartitioner;
import dev.skep.exec.change.ChangeColumns;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.RowAction;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.write.BucketLayout;
import dev.skep.semantic.analyzer.ChangeRules;
import dev.skep.semantic.catalog.Bucketing;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.files.FilePlan;
import dev.skep.tables.layout.ChangeArrangement;
import dev.skep.tables.layout.PartitionFiles;
import dev.skep.tables.layout.RowChanges;
import dev.skep.tables.layout.TableWriter;
import java.util.List;
import java.util.Set;

/** UPDATE, DELETE and MERGE: a delete delta for the old rows, and a delta for the new ones. */
record AcidChanges(Table table, AcidLayout layout) implements RowChanges {
  /** A MERGE that only inserts needs no more than to tell a row from none. */
  private static final ScanField ANY_ROW =
      new ScanField(ScanField.Source.POSITION, 0, new Field("position", PrimitiveType.BIGINT));

  @Override
  public ChangeRules rules(Set<RowAction> actions) {
    Bucketing bucketing = table.storage().bucketing();
    boolean sorted = bucketing != null && !bucketing.order().isEmpty();
    if (table.isInsertOnly() && (sorted || !actions.equals(Set.of(RowAction.INSERT)))) {
      throw ErrorCode.CANNOT_CHANGE.raise(table.name(), "it is an insert-only transactional table");
    }
    return new ChangeRules(
        table.isInsertOnly() ? List.of(ANY_ROW) : AcidChangeStep.ROW_ID,
        ChangeRules.partitionAndBucketColumns(table));
  }

  @Override
  public ChangeArrangement arrangement(Target.Changes target) {
    ChangeColumns columns = RowChanges.columns(target);
    BucketLayout buckets = layout.arrangement(asInsert(target)).buckets();
    return new ChangeArrangement(
        new BucketGroupPartitioner(columns, buckets), columns.rowIdColumns(), false);
  }

  @Override
  public TableWriter writer(
      Target.Changes target, List<PartitionFiles> scanned, int id, FilePlan files) {
    Target.IntoTable into = asInsert(target);
    return new AcidChangeWriter(target, into, layout.placement(into, id, files), layout);
  }

  private static Target.IntoTable asInsert(Target.Changes target) {
    return new Target.IntoTable(target.table(), target.recorded(), Target.Mode.APPEND, List.of());
  }
}
