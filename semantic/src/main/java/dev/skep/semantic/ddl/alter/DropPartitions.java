package dev.skep.semantic.ddl.alter;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.ddl.clause.DdlSettings;
import dev.skep.semantic.ddl.clause.PartitionFilter;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** DROP PARTITION, of all the partitions that pass any of the clauses. */
final class DropPartitions {
  private DropPartitions() {}

  static AnalyzedStatement analyze(Alteration alter) {
    Table table = alter.table();
    Map<AstNode, Predicate<List<String>>> filters = new LinkedHashMap<>();
    for (AstNode clause : alter.change().all(AstKind.TOK_PARTSPEC)) {
      filters.put(clause, PartitionFilter.parse(clause, table, alter.settings()));
    }
    return alter.run(
        "ALTERTABLE_DROPPARTS",
        effects -> {
          List<List<String>> all = alter.catalog().partitionValues(table);
          Set<List<String>> chosen = new LinkedHashSet<>();
          filters.forEach(
              (clause, filter) -> {
                List<List<String>> matches = all.stream().filter(filter).toList();
                if (matches.isEmpty()
                    && !DdlSettings.toleratesMissing(alter.change(), alter.settings())) {
                  throw ErrorCode.UNKNOWN_PARTITION.at(clause.position(), "in " + table.name());
                }
                chosen.addAll(matches);
              });
          effects
              .data(table)
              .dropPartitions(
                  alter.catalog().findPartitions(table, List.copyOf(chosen)),
                  alter.change().has(AstKind.KW_PURGE));
        });
  }
}
