package dev.skep.semantic.ddl.data;

import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.ddl.clause.DdlClauses;
import dev.skep.semantic.ddl.clause.Definitions;

/**
 * ANALYZE TABLE counts files, bytes and rows. With NOSCAN or FOR COLUMNS it only checks its names,
 * because the optimizer takes sizes and column statistics from the files themselves.
 */
public final class AnalyzeTable implements SemanticAnalyzer {
  private static final String OPERATION = "ANALYZE_TABLE";

  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    Table table = Definitions.stored(context.table(statement.child(0).child(0)), statement);
    PartitionSpec spec = PartitionSpec.in(statement.child(0), table, context);
    statement
        .find(AstKind.TOK_TABCOLNAME)
        .ifPresent(names -> DdlClauses.columnNames(names, table.allColumns()));
    if (statement.has(AstKind.KW_NOSCAN) || statement.has(AstKind.KW_COLUMNS)) {
      return Commands.nothing(OPERATION);
    }
    return Commands.altering(OPERATION, table, effects -> effects.data(table).count(spec));
  }
}
