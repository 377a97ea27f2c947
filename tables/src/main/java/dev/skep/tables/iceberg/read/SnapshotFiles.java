package dev.skep.tables.iceberg.read;

import dev.skep.semantic.plan.ScanFilter;
import dev.skep.tables.iceberg.catalog.RecentValues;
import dev.skep.tables.iceberg.schema.IcebergFilters;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.expressions.Evaluator;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.InclusiveMetricsEvaluator;
import org.apache.iceberg.expressions.ManifestEvaluator;
import org.apache.iceberg.expressions.Projections;
import org.apache.iceberg.io.CloseableIterable;

/**
 * The files of one snapshot that may have rows for a filter. A small snapshot whose manifests must
 * all be read anyway is kept for the session's later scans, whatever their filters.
 */
final class SnapshotFiles {
  /** Files times columns, since each file has metrics for each column. */
  private static final long MOST_KEPT_METRICS = 10_000;

  private final Table table;
  private final Snapshot snapshot;
  private final boolean current;
  private final TableScan scan;
  private final Expression filter;

  /**
   * @param schema the one whose columns the filter numbers
   */
  SnapshotFiles(Table table, Snapshot snapshot, ScanFilter wanted, Schema schema) {
    this.table = table;
    this.snapshot = snapshot;
    this.current = snapshot.equals(table.currentSnapshot());
    TableScan latest = table.newScan().ignoreResiduals();
    this.scan = current ? latest : latest.useSnapshot(snapshot.snapshotId());
    // While the main branch is empty, the library looks names up in both schemas.
    boolean ambiguous =
        table.currentSnapshot() == null && !scan.schema().sameSchema(table.schema());
    this.filter =
        ambiguous
            ? Expressions.alwaysTrue()
            : IcebergFilters.inclusive(wanted, schema, scan.schema());
  }

  void withoutMetrics(Consumer<FileScanTask> action) {
    forEach(scan.filter(filter), action);
  }

  void withMetrics(RecentValues<String, List<FileScanTask>> recent, Consumer<FileScanTask> action) {
    boolean keepable = current && snapshot.manifestListLocation() != null;
    String key = snapshot.manifestListLocation() + " " + table.schema().schemaId();
    List<FileScanTask> all = keepable ? recent.find(key) : null;
    if (all == null && keepable && isSmallAndWhollyRead()) {
      all = new ArrayList<>();
      forEach(scan.includeColumnStats(), all::add);
      recent.keep(key, all);
    }
    if (all == null) {
      forEach(scan.filter(filter).includeColumnStats(), action);
      return;
    }
    InclusiveMetricsEvaluator metrics = new InclusiveMetricsEvaluator(scan.schema(), filter);
    Map<Integer, Evaluator> partitions = new HashMap<>();
    for (FileScanTask task : all) {
      Evaluator partition = partitions.computeIfAbsent(task.file().specId(), this::evaluator);
      if (partition.eval(task.file().partition()) && metrics.eval(task.file())) {
        action.accept(task);
      }
    }
  }

  static void forEach(TableScan scan, Consumer<FileScanTask> action) {
    try (CloseableIterable<FileScanTask> tasks = scan.planFiles()) {
      tasks.forEach(action);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean isSmallAndWhollyRead() {
    long files = 0;
    for (ManifestFile manifest : snapshot.allManifests(table.io())) {
      if (manifest.addedFilesCount() == null || manifest.existingFilesCount() == null) {
        return false;
      }
      long live = (long) manifest.addedFilesCount() + manifest.existingFilesCount();
      files += live;
      PartitionSpec spec = table.specs().get(manifest.partitionSpecId());
      if (files * scan.schema().columns().size() > MOST_KEPT_METRICS
          || (live > 0 && !ManifestEvaluator.forRowFilter(filter, spec, true).eval(manifest))) {
        return false;
      }
    }
    return true;
  }

  private Evaluator evaluator(int specId) {
    PartitionSpec spec = Objects.requireNonNull(table.specs().get(specId));
    return new Evaluator(spec.partitionType(), Projections.inclusive(spec).project(filter));
  }
}
