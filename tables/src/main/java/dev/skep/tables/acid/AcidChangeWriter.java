package dev.skep.tables.acid;

import dev.skep.exec.acid.AcidChangeStep;
import dev.skep.exec.acid.AcidChangeStep.StagedDeletes;
import dev.skep.exec.acid.AcidColumn;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.RowAction;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.write.PartitionBucket;
import dev.skep.exec.write.StagedFile;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.Target;
import dev.skep.semantic.transaction.WriteKind;
import dev.skep.tables.layout.RowChanges;
import dev.skep.tables.layout.TableWriter;
import java.io.Serializable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Publishes what the tasks of one UPDATE, DELETE or MERGE have staged.
 *
 * @param into the insert that the new rows amount to
 */
record AcidChangeWriter(
    Target.Changes target, Target.IntoTable into, AcidPlacement placement, AcidLayout layout)
    implements TableWriter {
  @Override
  public Step step() {
    return new AcidChangeStep(RowChanges.columns(target), placement.writeId(), placement.sink());
  }

  @Override
  public Staged stage(List<Serializable> notes, TaskEnvironment environment) {
    Staged inserts =
        new AcidInsertWriter(into, placement, layout.catalog(), layout.writeIds())
            .stage(notes, environment);
    Map<Long, StagedDeletes> deletes = new TreeMap<>();
    for (Serializable note : notes) {
      if (note instanceof StagedDeletes file
          && file.sink() == placement.sink().id()
          && deletes.put(file.group(), file) != null) {
        throw ErrorCode.INTERNAL.raise("two tasks deleted from one bucket of " + target.name());
      }
    }
    return warnings -> withoutDeleted(inserts.plan(warnings), place(deletes.values()));
  }

  /** Returns the number of rows deleted, by partition. */
  private Map<List<String>, Long> place(Collection<StagedDeletes> deletes) {
    Map<List<String>, Long> counts = new LinkedHashMap<>();
    for (StagedDeletes file : deletes) {
      AcidLayout.Part part = layout.part(AcidColumn.partitionNumber(file.group()));
      AcidFolder folder =
          AcidFolder.written(
              part.location(),
              AcidFolder.Kind.DELETE_DELTA,
              placement.writeId(),
              placement.statement());
      if (!counts.containsKey(part.values())) {
        folder.checkIsNew(placement.settings());
      }
      int bucket = AcidColumn.bucket(file.group());
      StagedFile staged =
          new StagedFile(
              file.sink(),
              new PartitionBucket(part.values(), bucket),
              0,
              file.path(),
              file.rows(),
              0);
      placement.files().addStaged(staged, folder.path(), BucketFiles.eventsName(bucket));
      counts.merge(part.values(), file.rows(), Long::sum);
    }
    if (!counts.isEmpty()) {
      WriteKind kind =
          target.actions().contains(RowAction.UPDATE) ? WriteKind.UPDATE : WriteKind.DELETE;
      layout.writeIds().wrote(target.table(), List.copyOf(counts.keySet()), kind);
    }
    return counts;
  }

  /** Hive would otherwise answer queries from counts that still hold the deleted rows. */
  private List<CatalogChange> withoutDeleted(
      List<CatalogChange> changes, Map<List<String>, Long> counts) {
    Table table = target.recorded();
    if (counts.isEmpty()) {
      return changes;
    } else if (changes.get(0) instanceof CatalogChange.PutTable put) {
      long deleted = counts.getOrDefault(List.of(), 0L);
      return List.of(
          new CatalogChange.PutTable(
              put.table().withProperties(less(put.table().properties(), deleted))));
    }
    Map<List<String>, Partition> partitions = new LinkedHashMap<>();
    layout
        .catalog()
        .findPartitions(table, List.copyOf(counts.keySet()))
        .forEach(each -> partitions.put(each.values(), each));
    AcidInsertWriter.partitionsIn(changes).forEach(each -> partitions.put(each.values(), each));
    partitions.replaceAll(
        (values, each) ->
            each.withProperties(less(each.properties(), counts.getOrDefault(values, 0L))));
    return List.of(new CatalogChange.PutPartitions(table.name(), List.copyOf(partitions.values())));
  }

  private static Map<String, String> less(Map<String, String> properties, long rows) {
    return Estimates.in(properties)
        .filter(old -> old.rows() >= rows)
        .map(old -> old.plus(new Estimates(0, -rows, 0)).storeIn(properties))
        .orElseGet(() -> Estimates.removeFrom(properties));
  }
}
