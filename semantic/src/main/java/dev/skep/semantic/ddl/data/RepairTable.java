package dev.skep.semantic.ddl.data;

import dev.skep.exec.storage.Volume;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Effects;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.ddl.clause.Definitions;
import dev.skep.semantic.ddl.clause.PartitionFilter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
        List.of("result"),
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
    Map<List<String>, Partition> found = new PartitionDirectories(table, context).find();
    found.keySet().removeIf(filter.negate());
    List<List<String>> missing = new ArrayList<>();
    Set<String> registered = new HashSet<>();
    for (Partition partition : context.catalog().partitions(table, filter)) {
      String location = partition.storage().location();
      found.remove(partition.values());
      registered.add(location);
      if (!Volume.of(location, context.settings()).exists(location)) {
        missing.add(partition.values());
      }
    }
    found.values().removeIf(partition -> registered.contains(partition.storage().location()));
    report("Partitions not in metastore:", names(table, found.keySet()), effects);
    report("Partitions missing from filesystem:", names(table, missing), effects);
    if (statement.has(AstKind.KW_REPAIR) && !statement.has(AstKind.KW_DROP)) {
      effects.change(new CatalogChange.PutPartitions(table.name(), List.copyOf(found.values())));
      names(table, found.keySet())
          .forEach(name -> effects.print(List.of("Repair: Added partition to metastore " + name)));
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

  private static List<String> names(Table table, Collection<List<String>> partitions) {
    return partitions.stream()
        .map(values -> table.name().table() + ":" + PartitionNames.of(table, values))
        .toList();
  }
}
