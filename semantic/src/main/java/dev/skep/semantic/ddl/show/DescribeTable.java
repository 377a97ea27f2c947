package dev.skep.semantic.ddl.show;

import dev.skep.exec.scan.SerDeDescriptor;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.StructType;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.ddl.clause.DdlClauses;
import dev.skep.semantic.ddl.clause.DdlSettings;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** DESCRIBE [EXTENDED | FORMATTED] of a table, view, partition or column. */
public final class DescribeTable implements SemanticAnalyzer {
  private static final String FROM_SERDE = "from deserializer";

  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    AstNode subject = statement.child(0);
    Table recorded = context.wholeTable(subject.child(0));
    Table table = context.shown(context.part(recorded, subject.child(0)));
    PartitionSpec spec = PartitionSpec.in(subject, table, context);
    Partition partition = spec.isAbsent() ? null : spec.partition(context.catalog());
    List<TableColumn> columns =
        (partition == null ? table.storage() : partition.storage()).columns();
    PaddedRows sheet = new PaddedRows(context.settings());
    boolean formatted = statement.has(AstKind.KW_FORMATTED);
    if (subject.size() > (spec.isAbsent() ? 1 : 2)) {
      describeColumn(
          resolve(subject.last(), table.withStorage(table.storage().withColumns(columns))),
          formatted,
          sheet);
      if (formatted && PaddedRows.isServed(context.settings())) {
        return Commands.printing(
            "DESCTABLE",
            List.of(Entity.of(recorded)),
            List.of("column_property", "value"),
            () -> sheet.rows().stream().map(row -> row.subList(0, 2)).toList());
      }
    } else {
      describeColumns(columns, table, formatted, context.settings(), sheet);
      IcebergText.describePartitioning(table, sheet);
      TableDetails details =
          new TableDetails(IcebergRecord.withoutNotes(table), partition, context, sheet);
      if (formatted) {
        details.formatted();
      } else if (statement.has(AstKind.KW_EXTENDED)) {
        details.extended();
      }
    }
    return Commands.printing(
        "DESCTABLE", List.of(Entity.of(recorded)), PaddedRows.COLUMN_NAMES, sheet::rows);
  }

  private static void describeColumns(
      List<TableColumn> columns,
      Table table,
      boolean formatted,
      Settings settings,
      PaddedRows sheet) {
    if (formatted && !PaddedRows.isServed(settings)) {
      sheet.columnHeader();
    }

    boolean fromSerDe = SerDeDescriptor.of(table.storage().format()).describesColumns();
    sheet.columns(
        columns.stream()
            .map(
                each ->
                    fromSerDe && each.comment() == null
                        ? new TableColumn(each.name(), each.declaredType(), FROM_SERDE)
                        : each)
            .toList());
    boolean apart = formatted || settings.get(DdlSettings.PARTITION_COLUMNS_APART);
    if (!formatted) {
      sheet.columns(table.partitionColumns());
    }
    if (apart && table.isPartitioned()) {
      sheet.heading("Partition Information");
      sheet.columnHeader();
      sheet.columns(table.partitionColumns());
    }
  }

  /** No statistics are kept of columns, so FORMATTED leaves their lines empty. */
  private static void describeColumn(Field column, boolean formatted, PaddedRows sheet) {
    if (formatted) {
      sheet.listed("col_name", column.name());
      sheet.listed("data_type", column.type().toString());
      Stream.of(
              "min max num_nulls distinct_count avg_col_len max_col_len num_trues num_falses bit_vector"
                  .split(" "))
          .forEach(statistic -> sheet.listed(statistic, ""));
      sheet.listed("comment", FROM_SERDE);
      return;
    }
    List<Field> fields =
        column.type() instanceof StructType struct ? struct.fields() : List.of(column);
    sheet.columns(
        fields.stream()
            .map(field -> new TableColumn(field.name(), field.type(), FROM_SERDE))
            .toList());
  }

  /** A column, or a part of it: a struct's field, $elem$, $key$ or $value$. */
  private static Field resolve(AstNode path, Table table) {
    if (!path.is(AstKind.DOT)) {
      TableColumn column = table.allColumns().get(DdlClauses.indexOf(path, table.allColumns()));
      return new Field(column.name(), column.declaredType());
    }
    DataType owner = resolve(path.child(0), table).type();
    List<Field> parts = List.of();
    if (owner instanceof StructType struct) {
      parts = struct.fields();
    } else if (owner instanceof ArrayType array) {
      parts = List.of(new Field("$elem$", array.element()));
    } else if (owner instanceof MapType map) {
      parts = List.of(new Field("$key$", map.key()), new Field("$value$", map.value()));
    }
    return parts.get(
        DdlClauses.indexOf(
            path.child(1),
            parts.stream()
                .map(
                    part ->
                        new TableColumn(part.name().toLowerCase(Locale.ROOT), part.type(), null))
                .toList()));
  }
}
