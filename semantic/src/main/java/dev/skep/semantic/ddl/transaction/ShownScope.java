package dev.skep.semantic.ddl.transaction;

import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The database, table or partition to which a SHOW is confined. Null stands for any. */
record ShownScope(@Nullable String database, @Nullable String table, @Nullable String partition) {
  /** The table need not exist, unless a partition is named: it may be locked to be created. */
  static ShownScope of(AstNode statement, AnalysisContext context) {
    Optional<AstNode> clause = statement.find(AstKind.TOK_TABTYPE);
    if (clause.isEmpty()) {
      return new ShownScope(
          statement.find(AstKind.Identifier).map(AstNode::name).orElse(null), null, null);
    }
    TableName name = context.tableName(clause.get().child(0));
    String partition = null;
    if (clause.get().has(AstKind.TOK_PARTSPEC)) {
      Table table = context.table(clause.get().child(0));
      partition =
          PartitionNames.of(table, PartitionSpec.in(clause.get(), table, context).completeValues());
    }
    return new ShownScope(name.database(), name.table(), partition);
  }

  boolean holds(
      String otherDatabase, @Nullable String otherTable, @Nullable String otherPartition) {
    return (database == null || database.equals(otherDatabase))
        && (table == null || table.equals(otherTable))
        && (partition == null || partition.equals(otherPartition));
  }
}
