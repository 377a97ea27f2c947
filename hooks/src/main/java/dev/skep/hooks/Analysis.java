package dev.skep.hooks;

import dev.skep.exec.api.PublicApi;
import dev.skep.exec.format.RowAction;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a statement reads and writes. */
@PublicApi
public final class Analysis {
  /** For a statement that failed before its names were resolved. */
  public static final Analysis UNKNOWN = new Analysis();

  private final String operation;
  private final List<Entity> inputs;
  private final List<Entity> outputs;
  private final List<Scan> scans;
  private final @Nullable QueryPlan plan;

  /**
   * @param scans those of the optimized plan, whose partitions are pruned
   */
  public Analysis(AnalyzedStatement statement, List<Scan> scans) {
    this.operation = statement.operation();
    this.inputs = statement.inputs();
    this.outputs = statement.outputs();
    this.scans = scans;
    this.plan = statement instanceof AnalyzedStatement.Query query ? query.plan() : null;
  }

  private Analysis() {
    this.operation = "UNKNOWN";
    this.inputs = List.of();
    this.outputs = List.of();
    this.scans = List.of();
    this.plan = null;
  }

  /** Hive's name for the kind of statement, such as QUERY, CREATETABLE or DROPTABLE. */
  public String operation() {
    return operation;
  }

  /** Whether the statement runs a query, as SELECT, INSERT and CREATE TABLE AS SELECT do. */
  public boolean isQuery() {
    return plan != null;
  }

  /**
   * Which of UPDATE, DELETE and MERGE the statement is or does; all have the operation QUERY. A
   * MERGE that has a clause to delete gives MERGE and DELETE.
   */
  public List<String> rowChanges() {
    List<String> names = new ArrayList<>();
    for (Target target : plan == null ? List.<Target>of() : plan.storedTargets()) {
      if (target instanceof Target.Changes changes) {
        names.add(changes.kind().name());
        Stream.of(RowAction.UPDATE, RowAction.DELETE)
            .filter(changes.actions()::contains)
            .forEach(action -> names.add(action.name()));
      }
    }
    return names.stream().distinct().toList();
  }

  /** The tables, views and folders that are read, and the partitions that a filter chose. */
  public List<Entity> inputs() {
    return Stream.concat(inputs.stream(), scans.stream().flatMap(Analysis::partitions))
        .distinct()
        .toList();
  }

  public List<Entity> outputs() {
    return outputs;
  }

  /** The partitioned tables that are read without a filter on their partition columns. */
  public List<Table> unprunedTables() {
    return scans.stream()
        .filter(scan -> scan.table().isPartitioned() && scan.partitions() == null)
        .map(Scan::table)
        .distinct()
        .toList();
  }

  /** Where each column that a query writes or returns comes from. */
  public List<ColumnLineage> lineage() {
    return plan == null ? List.of() : new LineageTracer(plan).trace();
  }

  private static Stream<Entity> partitions(Scan scan) {
    Table table = scan.table();
    return Objects.requireNonNullElse(scan.partitions(), List.<Partition>of()).stream()
        .map(partition -> Entity.partition(table, PartitionNames.of(table, partition.values())));
  }
}
