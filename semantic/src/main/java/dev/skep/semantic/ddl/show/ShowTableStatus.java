package dev.skep.semantic.ddl.show;

import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.type.DataType;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.analyzer.TableData;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.ddl.clause.NamePatterns;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** SHOW TABLE EXTENDED: each table's format and what its files add up to. */
public final class ShowTableStatus implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    Optional<AstNode> named =
        statement.from(1).stream().filter(child -> child.is(AstKind.Identifier)).findFirst();
    String database = new ShowFilter(named, Optional.empty()).database(context);
    Predicate<String> pattern =
        NamePatterns.stars(statement.child(0).stringValue().toLowerCase(Locale.ROOT));
    return new AnalyzedStatement.Command(
        "SHOW_TABLESTATUS",
        List.of(Entity.database(database)),
        List.of(),
        List.of("tab_name"),
        effects ->
            context.catalog().tableNames(database).stream()
                .filter(pattern)
                .flatMap(
                    name -> context.catalog().findTable(new TableName(database, name)).stream())
                .flatMap(
                    table ->
                        lines(
                            table,
                            PartitionSpec.in(statement, table, context),
                            context.catalog(),
                            effects.data(table)))
                .forEach(line -> effects.print(List.of(line))));
  }

  private static Stream<String> lines(
      Table table, PartitionSpec spec, Catalog catalog, TableData data) {
    Storage storage = spec.isAbsent() ? table.storage() : spec.partition(catalog).storage();
    List<FileEntry> files = data.files(spec);
    LongSummaryStatistics sizes = files.stream().mapToLong(FileEntry::length).summaryStatistics();
    return Stream.of(
        "tableName:" + table.name().table(),
        "owner:" + table.owner(),
        "location:" + storage.location(),
        "inputformat:" + storage.format().inputFormat(),
        "outputformat:" + storage.format().outputFormat(),
        "columns:" + struct("columns", storage.columns()),
        "partitioned:" + table.isPartitioned(),
        "partitionColumns:"
            + (table.isPartitioned() ? struct("partition_columns", table.partitionColumns()) : ""),
        "totalNumberFiles:" + files.size(),
        "totalFileSize:" + sizes.getSum(),
        "maxFileSize:" + (files.isEmpty() ? 0 : sizes.getMax()),
        "minFileSize:" + (files.isEmpty() ? 0 : sizes.getMin()),
        "lastAccessTime:0",
        "lastUpdateTime:"
            + files.stream()
                .mapToLong(FileEntry::modifiedMillis)
                .max()
                .orElse(table.created().toEpochMilli()),
        "");
  }

  private static String struct(String name, List<TableColumn> columns) {
    return columns.stream()
        .map(column -> thriftName(column.type()) + " " + column.name())
        .collect(Collectors.joining(", ", "struct " + name + " { ", "}"));
  }

  private static String thriftName(DataType type) {
    String name = type.toString();
    Map<String, String> words =
        Map.of(
            "boolean",
            "bool",
            "tinyint",
            "byte",
            "smallint",
            "i16",
            "int",
            "i32",
            "bigint",
            "i64",
            "array",
            "list");
    for (Map.Entry<String, String> word : words.entrySet()) {
      name = name.replaceAll("\\b" + word.getKey() + "\\b(?!:)", word.getValue());
    }
    return name;
  }
}
