package dev.skep.tables.iceberg.commit;

import static java.util.stream.Collectors.partitioningBy;

import dev.skep.exec.format.TableSplit;
import dev.skep.exec.scan.TableReader;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.vector.BatchSink;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.ScanFilter;
import dev.skep.semantic.plan.TableHandle;
import dev.skep.tables.iceberg.catalog.IcebergTables;
import dev.skep.tables.iceberg.read.EachBatch;
import dev.skep.tables.iceberg.read.PlannedFiles;
import dev.skep.tables.iceberg.schema.IcebergFilters;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Evaluator;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Projections;
import org.apache.iceberg.expressions.StrictMetricsEvaluator;

/** Deletes rows by taking their files out of the manifests, so that no data is read. */
public record WholeFileDeletes(Table table, IcebergTables tables, ScanFilter filter) {
  /** Whether each file's partition or metrics show that all its rows pass the filter, or none. */
  public boolean suffice() {
    Schema schema = tables.schema(table);
    Optional<Expression> exact = IcebergFilters.exact(filter, schema);
    if (exact.isEmpty() || filter.equals(ScanFilter.EVERY_ROW)) {
      return exact.isPresent();
    }
    StrictMetricsEvaluator byMetrics = new StrictMetricsEvaluator(schema, exact.get());
    Map<Integer, Evaluator> byPartition = new HashMap<>();
    for (PartitionSpec spec : tables.pinned(table).specs().values()) {
      Expression strict = Projections.strict(spec).project(exact.get());
      byPartition.put(spec.specId(), new Evaluator(spec.partitionType(), strict));
    }
    AtomicBoolean whole = new AtomicBoolean(true);
    new PlannedFiles(tables)
        .forEachFile(
            handle(),
            file -> {
              Evaluator partition = Objects.requireNonNull(byPartition.get(file.specId()));
              if (!partition.eval(file.partition()) && !byMetrics.eval(file)) {
                whole.set(false);
              }
            });
    return whole.get();
  }

  /** Only files that have deletes are opened, to count what those have left. */
  long countRows(TaskEnvironment environment) {
    PlannedFiles planned = new PlannedFiles(tables);
    Map<Boolean, List<FileScanTask>> byIntact =
        planned.tasks(handle()).stream().collect(partitioningBy(task -> task.deletes().isEmpty()));
    LongAdder rows = new LongAdder();
    byIntact.getOrDefault(true, List.of()).forEach(task -> rows.add(task.file().recordCount()));
    for (TableSplit split :
        planned.splits(table, byIntact.getOrDefault(false, List.of())).values()) {
      try (TaskContext context = new TaskContext(environment, 0, "driver")) {
        BatchSink counter = new EachBatch(batch -> rows.add(batch.size()));
        TableReader.read(split, List.of(), List.of(), context, counter);
      }
    }
    return rows.sum();
  }

  private TableHandle handle() {
    return new TableHandle(table, Map.of(), null).withFilter(filter);
  }

  /** The library checks again, against the files that the table has by then. */
  public void commit() {
    Expression rows = IcebergFilters.exact(filter, tables.schema(table)).orElseThrow();
    new TableCommit(table)
        .run(
            tables.load(table).newTransaction(),
            transaction ->
                transaction
                    .newDelete()
                    .toBranch(TableCommit.branch(table))
                    .deleteFromRowFilter(rows)
                    .commit());
  }
}
