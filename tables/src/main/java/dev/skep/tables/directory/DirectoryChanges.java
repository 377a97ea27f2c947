package dev.skep.tables.directory;

import dev.skep.exec.change.ChangeColumns;
import dev.skep.exec.change.ChangePartitioner;
import dev.skep.exec.change.FileReplacer;
import dev.skep.exec.change.RewriteStep;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.RowAction;
import dev.skep.exec.format.TableFile;
import dev.skep.exec.format.TableSplit;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.write.BucketLayout;
import dev.skep.semantic.analyzer.ChangeRules;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.Target;
import dev.skep.semantic.storage.SparkTable;
import dev.skep.tables.files.FilePlan;
import dev.skep.tables.layout.ChangeArrangement;
import dev.skep.tables.layout.PartitionFiles;
import dev.skep.tables.layout.RowChanges;
import dev.skep.tables.layout.TableWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** UPDATE, DELETE and MERGE on a plain table, which rewrite the files that hold changed rows. */
record DirectoryChanges(Table table, DirectoryLayout layout, Settings settings)
    implements RowChanges {
  @Override
  public ChangeRules rules(Set<RowAction> actions) {
    SparkTable.checkWritable(table);
    if (!actions.equals(Set.of(RowAction.INSERT))) {
      Immutability.checkChange(table);
      FileReplacer.checkRewritable(
          table.name().toString(), table.effectiveFormat(table.storage()), settings);
    }
    return new ChangeRules(RewriteStep.ROW_ID, ChangeRules.partitionAndBucketColumns(table));
  }

  @Override
  public ChangeArrangement arrangement(Target.Changes target) {
    ChangeColumns columns = RowChanges.columns(target);
    BucketLayout buckets = layout.arrangement(inserts(target)).buckets();
    // Without partitions or buckets any column will do, to spread the inserts over the tasks.
    List<Integer> keysOfInserts =
        buckets != null || table.isPartitioned() ? columns.partitionColumns() : List.of(0);
    return new ChangeArrangement(
        new ChangePartitioner(columns, List.of(columns.rowId(0)), keysOfInserts, buckets),
        columns.rowIdColumns(),
        !target.actions().equals(Set.of(RowAction.INSERT)));
  }

  @Override
  public TableWriter writer(
      Target.Changes target, List<PartitionFiles> scanned, int id, FilePlan files) {
    Map<String, TableSplit> byPath = new HashMap<>();
    for (PartitionFiles partition : scanned) {
      for (TableFile file : partition.files()) {
        FileSplit whole = new FileSplit(file.entry(), 0, file.entry().length());
        TableSplit split =
            new TableSplit(whole, partition.format(), partition.schema(), partition.values(), null);
        TableSplit other = byPath.putIfAbsent(file.entry().path(), split);
        if (other != null && !other.partitionValues().equals(split.partitionValues())) {
          throw ErrorCode.CANNOT_CHANGE.raise(
              table.name(), file.entry().path() + " belongs to two of its partitions");
        }
      }
    }
    return new RewriteWriter(target, byPath, layout.inserter(inserts(target), id, files), layout);
  }

  private static Target.IntoTable inserts(Target.Changes target) {
    return new Target.IntoTable(target.table(), target.recorded(), Target.Mode.APPEND, List.of());
  }
}
