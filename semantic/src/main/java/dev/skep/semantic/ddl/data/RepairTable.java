package dev.skep.semantic.ddl.data;

import dev.skep.exec.permission.Permissions;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Effects;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.analyzer.TableData;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.ddl.clause.Definitions;
import dev.skep.semantic.ddl.clause.PartitionFilter;
import java.util.List;
import java.util.function.Predicate;

/** MSCK compares a table's partitions with its directories, and with REPAIR mends the catalog. */
public final class RepairTable implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    Table table =
        Definitions.stored(
            context.table(statement.find(AstKind.TOK_TABNAME).orElseThrow()), statement);
    Predicate<List<String>> filter =
        statement
            .find(AstKind.TOK_PARTSPEC)
            .map(clause -> PartitionFilter.parse(clause, table, context.settings()))
            .orElse(values -> true);
    List<Entity> entity = List.of(Entity.of(table));
    return new AnalyzedStatement.Command(
        "MSCK",
        entity,
        statement.has(AstKind.KW_REPAIR) ? entity : List.of(),
        // HiveServer2 gives its clients no result.
        Permissions.areImposedOn(context.settings()) ? List.of() : List.of("result"),
        effects -> {
          if (table.isPartitioned()) {
            compare(statement, table, filter, context, effects);
          }
        });
  }

  private static void compare(
      AstNode statement,
      Table table,
      Predicate<List<String>> filter,
      AnalysisContext context,
      Effects effects) {
    TableData.Drift drift = effects.data(table).drift(filter, context.warnings());
    List<String> unknown = names(table, drift.unknown().stream().map(Partition::values).toList());
    List<List<String>> missing = drift.missing();
    report("Partitions not in metastore:", unknown, effects);
    report("Partitions missing from filesystem:", names(table, missing), effects);
    if (statement.has(AstKind.KW_REPAIR) && !statement.has(AstKind.KW_DROP)) {
      effects.change(new CatalogChange.PutPartitions(table.name(), drift.unknown()));
      unknown.forEach(
          name -> effects.print(List.of("Repair: Added partition to metastore " + name)));
    }
    if (statement.has(AstKind.KW_REPAIR)
        && (statement.has(AstKind.KW_DROP) || statement.has(AstKind.KW_SYNC))) {
      effects.change(new CatalogChange.DropPartitions(table.name(), missing));
      names(table, missing)
          .forEach(
              name -> effects.print(List.of("Repair: Dropped partition from metastore " + name)));
    }
  }

  private static void report(String heading, List<String> names, Effects effects) {
    if (!names.isEmpty()) {
      effects.print(List.of(heading + "\t" + String.join("\t", names)));
    }
  }

  private static List<String> names(Table table, List<List<String>> partitions) {
    return partitions.stream()
        .map(values -> table.name().table() + ":" + PartitionNames.of(table, values))
        .toList();
  }
}
