package dev.skep.session.footprint;

import dev.skep.exec.setting.Settings;
import dev.skep.semantic.analyzer.PartitionSettings;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The partitions to which a command's PARTITION clauses confine it. */
final class NamedPartitions {
  private static final Set<String> CONFINED_OPERATIONS =
      Set.of(
          "ALTERTABLE_ADDPARTS", "ALTERTABLE_DROPPARTS", "ANALYZE_TABLE", "LOAD", "TRUNCATETABLE");

  private NamedPartitions() {}

  /** Each clause's values of the leading columns. Empty if the command may touch any partition. */
  static List<List<String>> of(String operation, AstNode tree, Table table, Settings settings) {
    // Unchecked values may spell one partition in several ways.
    if (!CONFINED_OPERATIONS.contains(operation)
        || !table.isPartitioned()
        || !settings.get(PartitionSettings.CHECK_TYPES)) {
      return List.of();
    }
    List<List<String>> named = new ArrayList<>();
    tree.forEach(
        node -> {
          if (node.is(AstKind.TOK_PARTSPEC)) {
            named.add(leadingValues(node, table, settings));
          }
        });
    return named.contains(List.<String>of()) ? List.of() : named;
  }

  private static List<String> leadingValues(AstNode clause, Table table, Settings settings) {
    Map<TableColumn, String> fixed = new HashMap<>();
    for (AstNode item : clause.children()) {
      if (item.size() == 2 || (item.size() == 3 && item.child(1).is(AstKind.EQUAL))) {
        TableColumn column = PartitionSpec.column(item.child(0), table);
        fixed.put(column, PartitionSpec.value(item.last(), column, settings));
      }
    }
    return table.partitionColumns().stream().takeWhile(fixed::containsKey).map(fixed::get).toList();
  }
}
