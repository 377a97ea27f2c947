package dev.skep.tables.iceberg.commit;

import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.ScanFilter;
import dev.skep.semantic.plan.TableHandle;
import dev.skep.tables.iceberg.catalog.IcebergTables;
import dev.skep.tables.iceberg.read.PlannedFiles;
import dev.skep.tables.iceberg.schema.IcebergFilters;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Evaluator;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Projections;
import org.apache.iceberg.expressions.StrictMetricsEvaluator;

/** Deletes rows by taking their files out of the manifests, so that no data is read. */
public record WholeFileDeletes(Table table, IcebergTables tables) {
  /** Whether each file's partition or metrics show that all its rows pass the filter, or none. */
  public boolean suffice(ScanFilter filter) {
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
            new TableHandle(table, Map.of(), null).withFilter(filter),
            file -> {
              Evaluator partition = Objects.requireNonNull(byPartition.get(file.specId()));
              if (!partition.eval(file.partition()) && !byMetrics.eval(file)) {
                whole.set(false);
              }
            });
    return whole.get();
  }

  /** The library checks again, against the files that the table has by then. */
  public void commit(ScanFilter filter) {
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
