package dev.skep.semantic.ddl.alter;

import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.ddl.clause.Constraints;
import dev.skep.semantic.ddl.clause.DdlClauses;
import dev.skep.semantic.storage.EffectiveStorage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** ADD, REPLACE and UPDATE COLUMNS, and PARTITION COLUMN. No file changes. */
final class AlterColumns {
  private AlterColumns() {}

  static AnalyzedStatement add(Alteration alter) {
    List<TableColumn> added = DdlClauses.columns(alter.change().child(0));
    return alter.changeColumns(
        "ALTERTABLE_ADDCOLS",
        storage ->
            storage.withColumns(Stream.concat(storage.columns().stream(), added.stream()).toList()),
        table -> Constraints.addFromList(table, alter.change().child(0), alter.context()));
  }

  static AnalyzedStatement replace(Alteration alter) {
    List<TableColumn> columns = DdlClauses.columns(alter.change().child(0));
    return alter.changeColumns(
        "ALTERTABLE_REPLACECOLS",
        storage -> storage.withColumns(columns),
        table -> Constraints.addFromList(table, alter.change().child(0), alter.context()));
  }

  /** Asks the SerDe for the columns again. */
  static AnalyzedStatement update(Alteration alter) {
    return alter.changeColumns(
        "ALTERTABLE_UPDATECOLUMNS",
        storage -> EffectiveStorage.described(alter.table(), storage, alter.settings()),
        table -> table);
  }

  static AnalyzedStatement retypePartitionColumn(Alteration alter) {
    AstNode column = alter.change().child(0);
    List<TableColumn> columns = new ArrayList<>(alter.table().partitionColumns());
    columns.set(
        columns.indexOf(PartitionSpec.column(column.child(0), alter.table())),
        DdlClauses.columns(alter.change()).get(0));
    return alter.define("ALTERTABLE_PARTCOLTYPE", alter.table().withPartitionColumns(columns));
  }
}
