package dev.skep.semantic.ddl.data;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.HiddenPartitions;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Materialization;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.ddl.clause.DdlClauses;
import dev.skep.semantic.ddl.clause.Definitions;
import dev.skep.semantic.ddl.clause.Rewrite;
import dev.skep.semantic.query.ChangeAnalyzer;
import java.util.List;
import java.util.Optional;

/**
 * TRUNCATE deletes the rows of a table or of partitions, or with COLUMNS makes some columns NULL.
 */
public final class TruncateTable implements SemanticAnalyzer {
  private static final String OPERATION = "TRUNCATETABLE";

  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    AstNode name = statement.child(0).child(0);
    Table table = Definitions.stored(context.target(name), statement);
    Materialization.refuseWrite(table, name.position());
    // An Iceberg table keeps its files, in its earlier snapshots.
    if (!table.ownsFiles() && !IcebergRecord.is(table) && !statement.has(AstKind.KW_FORCE)) {
      throw ErrorCode.INVALID_STATEMENT.at(
          name.position(), "Cannot truncate non-managed table " + table.name() + " without FORCE");
    }
    List<AstNode> partitions = statement.child(0).all(AstKind.TOK_PARTSPEC);
    if (HiddenPartitions.exist(table)
        && !partitions.isEmpty()
        && !statement.has(AstKind.TOK_TABCOLNAME)) {
      return ChangeAnalyzer.deletePartitions(OPERATION, name, partitions, context);
    }
    PartitionSpec spec = PartitionSpec.in(statement.child(0), table, context);
    Optional<AstNode> columns = statement.find(AstKind.TOK_TABCOLNAME);
    if (columns.isPresent()) {
      List<String> emptied = DdlClauses.columnNames(columns.get(), table.storage().columns());
      return Rewrite.inPlace(OPERATION, table, spec, emptied, context);
    }
    return Commands.altering(OPERATION, table, effects -> effects.data(table).truncate(spec));
  }
}
