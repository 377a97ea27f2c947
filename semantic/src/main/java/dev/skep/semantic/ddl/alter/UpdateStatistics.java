package dev.skep.semantic.ddl.alter;

import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.FormatClauses;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.ddl.clause.DdlClauses;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * UPDATE STATISTICS. Row counts are kept in the catalog; column statistics come from the files
 * alone.
 */
final class UpdateStatistics {
  private UpdateStatistics() {}

  static AnalyzedStatement ofRows(Alteration alter) {
    Map<String, String> given = FormatClauses.propertiesIn(alter.change(), alter.settings());
    UnaryOperator<Map<String, String>> merge =
        properties -> {
          Map<String, String> merged = new TreeMap<>(properties);
          merged.putAll(given);
          return merged;
        };
    Table table = alter.table();
    if (alter.spec().isAbsent()) {
      return alter.define(
          "ALTERTABLE_UPDATETABLESTATS", table.withProperties(merge.apply(table.properties())));
    }
    return alter.run(
        "ALTERTABLE_UPDATEPARTSTATS",
        effects -> {
          Partition old = alter.spec().partition(alter.catalog());
          effects.change(
              new CatalogChange.PutPartitions(
                  table.name(), List.of(old.withProperties(merge.apply(old.properties())))));
        });
  }

  static AnalyzedStatement ofColumn(Alteration alter) {
    DdlClauses.indexOf(alter.change().child(0), alter.table().allColumns());
    return alter.run("ALTERTABLE_UPDATETABLESTATS", effects -> {});
  }
}
