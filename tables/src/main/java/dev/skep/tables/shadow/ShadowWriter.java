package dev.skep.tables.shadow;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Table;
import dev.skep.tables.layout.TableWriter;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * Sees to it that a write hides inherited rows only if it replaces them. Which dynamic partitions
 * an append reaches is known only at its end, so it may have to run again after they are copied.
 */
record ShadowWriter(TableWriter below, Table table, boolean appends, ShadowFolders folders)
    implements TableWriter {
  @Override
  public Step step() {
    return below.step();
  }

  @Override
  public Staged stage(List<Serializable> notes, TaskEnvironment environment) {
    Staged staged = below.stage(notes, environment);
    return new Staged() {
      @Override
      public List<CatalogChange> plan(Warnings warnings) {
        return complete(new ArrayList<>(staged.plan(warnings)));
      }

      @Override
      public void commit() {
        staged.commit();
      }
    };
  }

  @Override
  public long rowsDeletedUnread() {
    return below.rowsDeletedUnread();
  }

  @Override
  public void close() {
    below.close();
  }

  private List<CatalogChange> complete(List<CatalogChange> changes) {
    for (CatalogChange change : changes) {
      if (change instanceof CatalogChange.PutPartitions put) {
        ShadowFolders.checkWithin(table, put.partitions());
        if (appends) {
          new Preparations(folders)
              .needRows(table, put.partitions().stream().map(Partition::values).toList());
        }
      }
    }
    if (appends || folders.view.inheritance(table).isNone()) {
      return changes;
    } else if (!table.isPartitioned()) {
      changes.replaceAll(
          change ->
              change instanceof CatalogChange.PutTable put
                  ? new CatalogChange.PutTable(Inheritance.ended(put.table()))
                  : change);
    } else if (table.materialization() != null) {
      // A rebuild also drops the partitions that get no rows.
      changes.add(
          new CatalogChange.PutTable(Inheritance.ended(folders.real.table(table.name(), null))));
    }
    return changes;
  }
}
