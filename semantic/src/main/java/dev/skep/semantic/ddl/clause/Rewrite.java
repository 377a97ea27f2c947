package dev.skep.semantic.ddl.clause;

import dev.skep.exec.format.ScanField;
import dev.skep.exec.type.Field;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.ScanFilter;
import dev.skep.semantic.plan.Sink;
import dev.skep.semantic.plan.TableHandle;
import dev.skep.semantic.plan.Target;
import dev.skep.semantic.storage.EffectiveStorage;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds the plans of commands that read rows and write them again. */
public final class Rewrite {
  private Rewrite() {}

  /**
   * Replaces the files of a table or partition with new ones that hold the same rows.
   *
   * @param emptied the data columns that become NULL
   */
  public static AnalyzedStatement inPlace(
      String operation,
      Table recorded,
      PartitionSpec spec,
      List<String> emptied,
      AnalysisContext context) {
    Table table = EffectiveStorage.toWrite(recorded, context.settings());
    List<String> values = spec.completeValues();
    Scan scan =
        scan(table, table.isPartitioned() ? List.of(spec.partition(context.catalog())) : null);
    List<Assignment> assignments =
        scan.output().stream()
            .map(
                column ->
                    new Assignment(
                        column.renewed(),
                        emptied.contains(column.name()) ? Literal.nullOf(column.type()) : column))
            .toList();
    Target target =
        new Target.IntoTable(table, recorded, Target.Mode.OVERWRITE, values, ScanFilter.EVERY_ROW);
    return query(operation, new Project(assignments, scan), target, Entity.of(recorded), recorded);
  }

  /** Reads all data columns. */
  public static Scan scan(Table table, @Nullable List<Partition> partitions) {
    List<Field> schema = table.storage().schema();
    return new Scan(
        new TableHandle(table, Map.of(), partitions),
        schema.stream().map(field -> Column.fresh(field.name(), field.type())).toList(),
        IntStream.range(0, schema.size())
            .mapToObj(i -> new ScanField(ScanField.Source.DATA, i, schema.get(i)))
            .toList());
  }

  public static AnalyzedStatement query(
      String operation, Operator rows, Target target, Entity input, Table output) {
    QueryPlan plan = new QueryPlan(List.of(), List.of(new Sink(target, rows.output(), rows)));
    return new AnalyzedStatement.Query(operation, plan, List.of(input), List.of(Entity.of(output)));
  }
}
