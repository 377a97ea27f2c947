package dev.skep.tables.iceberg.commit;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.tables.iceberg.read.EachBatch;
import dev.skep.tables.layout.TableWriter;
import java.io.Serializable;
import java.util.List;

/** A DELETE of whole files, whose query has no rows. */
final class UnreadDelete implements TableWriter, TableWriter.Staged {
  private final WholeFileDeletes deletes;
  private long rows;

  UnreadDelete(WholeFileDeletes deletes) {
    this.deletes = deletes;
  }

  @Override
  public Step step() {
    return context -> new EachBatch(none -> {});
  }

  @Override
  public Staged stage(List<Serializable> notes, TaskEnvironment environment) {
    rows = deletes.countRows(environment);
    return this;
  }

  @Override
  public List<CatalogChange> plan(Warnings warnings) {
    return List.of();
  }

  @Override
  public void commit() {
    deletes.commit();
  }

  @Override
  public long rowsDeletedUnread() {
    return rows;
  }
}
