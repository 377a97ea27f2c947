package dev.skep.tables.iceberg.read;

import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.TableHandle;
import dev.skep.tables.iceberg.catalog.IcebergErrors;
import dev.skep.tables.iceberg.catalog.IcebergTables;
import dev.skep.tables.iceberg.schema.IcebergFilters;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.io.CloseableIterable;

/** The data files that a scan needs, each with its delete files. */
public record PlannedFiles(IcebergTables tables) {
  /** Oldest first. Manifests and files that the handle's filter rules out are not read. */
  public List<FileScanTask> tasks(TableHandle handle) {
    return IcebergErrors.translating(handle.table(), () -> plan(handle));
  }

  private List<FileScanTask> plan(TableHandle handle) {
    Table table = handle.table();
    Snapshot snapshot = tables.snapshot(table);
    if (snapshot == null) {
      return List.of();
    }
    BaseTable iceberg = tables.pinned(table);
    TableScan scan = iceberg.newScan();
    if (!snapshot.equals(iceberg.currentSnapshot())) {
      scan = scan.useSnapshot(snapshot.snapshotId());
    }
    scan =
        scan.filter(IcebergFilters.inclusive(handle.filter(), tables.schema(table), scan.schema()))
            .ignoreResiduals()
            .includeColumnStats();
    List<FileScanTask> tasks = new ArrayList<>();
    try (CloseableIterable<FileScanTask> planned = scan.planFiles()) {
      planned.forEach(tasks::add);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    tasks.sort(
        Comparator.comparing((FileScanTask task) -> task.file().dataSequenceNumber())
            .thenComparing(task -> task.file().location()));
    return tasks;
  }
}
