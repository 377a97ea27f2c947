package dev.skep.semantic.ddl.data;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.scan.LooseFiles;
import dev.skep.exec.storage.Locations;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Effects;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.catalog.TableExport;
import dev.skep.semantic.ddl.clause.DdlClauses;
import dev.skep.semantic.ddl.clause.Definitions;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.Sink;
import dev.skep.semantic.plan.TableHandle;
import dev.skep.semantic.plan.Target;
import dev.skep.semantic.storage.EffectiveStorage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * EXPORT. A plain table's files are copied. Those of a transactional table mean nothing without its
 * write ids, so a query writes its rows as plain files, as in Hive.
 */
public final class ExportTable implements SemanticAnalyzer {
  private static final String OPERATION = "EXPORT";

  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    AstNode source = statement.child(0);
    Table table = Definitions.stored(context.table(source.child(0)), statement);
    checkExchangeable(table, source.position());
    PartitionSpec spec = PartitionSpec.in(source, table, context);
    AstNode literal = statement.child(1);
    String folder = DdlClauses.location(literal, context.settings());
    if (Locations.isWithin(folder, table.storage().location())) {
      throw ErrorCode.INVALID_PATH.at(literal.position(), folder, "it lies in the table itself");
    }
    LooseFiles loose = new LooseFiles(context.settings());
    loose.checkEmpty(folder, TableExport.METADATA, literal.position());
    if (table.isTransactional()) {
      return rewrite(table, partitions(table, spec, context), folder, context);
    }
    return new AnalyzedStatement.Command(
        OPERATION,
        List.of(Entity.of(table)),
        List.of(Entity.directory(folder)),
        List.of(),
        effects -> {
          loose.checkEmpty(folder, TableExport.METADATA, literal.position());
          copy(new TableExport(table, partitions(table, spec, context)), folder, loose, effects);
        });
  }

  /** Refuses what Hive neither exports nor imports. */
  static void checkExchangeable(Table table, Position position) {
    if (table.view() != null || table.materialization() != null) {
      throw ErrorCode.UNSUPPORTED.at(position, "EXPORT or IMPORT of the view " + table.name());
    } else if (IcebergRecord.is(table)) {
      throw ErrorCode.UNSUPPORTED.at(
          position, "EXPORT or IMPORT of the Iceberg table " + table.name());
    }
  }

  private static List<Partition> partitions(
      Table table, PartitionSpec spec, AnalysisContext context) {
    return table.isPartitioned() ? spec.partitions(context.catalog()) : List.of();
  }

  private static void copy(TableExport export, String folder, LooseFiles loose, Effects effects) {
    Table table = export.table();
    List<Partition> parts =
        table.isPartitioned()
            ? export.partitions()
            : List.of(new Partition(List.of(), table.storage(), Map.of()));
    for (Partition part : parts) {
      effects.copyFiles(
          loose.dataFiles(part.storage().location()),
          TableExport.dataFolder(folder, table, part.values()));
    }
    effects.writeFile(
        Locations.child(folder, TableExport.METADATA), TableExport.codec().encode(export));
  }

  /** Written files have no header or footer, so an import that skipped one would lose rows. */
  private static Table withoutMargins(Table table) {
    StorageFormat format = table.storage().format();
    return table
        .withProperties(withoutMargins(table.properties()))
        .withStorage(
            table.storage().withFormat(format.withProperties(withoutMargins(format.properties()))));
  }

  private static Map<String, String> withoutMargins(Map<String, String> properties) {
    Map<String, String> rest = new TreeMap<>(properties);
    rest.keySet().removeAll(List.of("skip.header.line.count", "skip.footer.line.count"));
    return rest;
  }

  private static AnalyzedStatement rewrite(
      Table recorded, List<Partition> partitions, String folder, AnalysisContext context) {
    Table table = EffectiveStorage.toWrite(recorded, context.settings());
    List<ScanField> fields = new ArrayList<>();
    for (TableColumn column : table.allColumns()) {
      int data = table.storage().columns().size();
      fields.add(
          fields.size() < data
              ? new ScanField(ScanField.Source.DATA, fields.size(), column.field())
              : new ScanField(ScanField.Source.PARTITION, fields.size() - data, column.field()));
    }
    Scan scan =
        new Scan(
            new TableHandle(table, Map.of(), table.isPartitioned() ? partitions : null),
            fields.stream()
                .map(each -> Column.fresh(each.field().name(), each.field().type()))
                .toList(),
            fields);
    Target target =
        new Target.IntoExport(folder, new TableExport(withoutMargins(table), partitions));
    return new AnalyzedStatement.Query(
        OPERATION,
        new QueryPlan(List.of(), List.of(new Sink(target, scan.output(), scan))),
        List.of(Entity.of(recorded)),
        List.of(Entity.directory(folder)));
  }
}
