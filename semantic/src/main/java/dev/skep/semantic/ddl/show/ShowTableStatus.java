package dev.skep.semantic.ddl.show;

import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.type.DataType;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.ddl.clause.Commands;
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
    return Commands.listing(
        "SHOW_TABLESTATUS",
        List.of(Entity.database(database)),
        "tab_name",
        () ->
            context.catalog().tableNames(database).stream()
                .filter(pattern)
                .flatMap(
                    name -> context.catalog().findTable(new TableName(database, name)).stream())
                .flatMap(
                    table -> lines(table, PartitionSpec.in(statement, table, context), context)));
  }

  private static Stream<String> lines(Table table, PartitionSpec spec, AnalysisContext context) {
    Storage storage =
        spec.isAbsent() ? table.storage() : spec.partition(context.catalog()).storage();
    List<Storage> parts =
        table.isPartitioned()
            ? spec.partitions(context.catalog()).stream().map(Partition::storage).toList()
            : List.of(storage);
    List<FileEntry> files =
        parts.stream()
            .map(Storage::location)
            .filter(location -> !location.isEmpty())
            .flatMap(
                location -> Volume.of(location, context.settings()).dataFiles(location).stream())
            .toList();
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
