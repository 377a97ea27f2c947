package dev.skep.tables.acid;

import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.plan.Target;
import dev.skep.semantic.transaction.WriteKind;
import dev.skep.tables.directory.InsertWriter;
import dev.skep.tables.layout.TableWriter;
import dev.skep.tables.layout.WriteIds;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** An insert like any table's, which also tells the transaction where it has written. */
final class AcidInsertWriter implements TableWriter {
  private final Target.IntoTable into;
  private final TableWriter insert;
  private final WriteIds writeIds;

  AcidInsertWriter(
      Target.IntoTable into, AcidPlacement placement, Catalog catalog, WriteIds writeIds) {
    this.into = into;
    this.insert = new InsertWriter(into, placement, catalog);
    this.writeIds = writeIds;
  }

  @Override
  public Step step() {
    return insert.step();
  }

  @Override
  public Staged stage(List<Serializable> notes, TaskEnvironment environment) {
    Staged staged = insert.stage(notes, environment);
    return warnings -> {
      List<CatalogChange> changes = staged.plan(warnings);
      writeIds.wrote(
          into.table(),
          into.table().isPartitioned()
              ? partitionsIn(changes).stream().map(Partition::values).toList()
              : List.of(List.of()),
          into.mode() == Target.Mode.OVERWRITE ? WriteKind.UPDATE : WriteKind.INSERT);
      return changes;
    };
  }

  static List<Partition> partitionsIn(List<CatalogChange> changes) {
    return changes.stream()
        .flatMap(
            change ->
                change instanceof CatalogChange.PutPartitions put
                    ? put.partitions().stream()
                    : Stream.empty())
        .toList();
  }
}
