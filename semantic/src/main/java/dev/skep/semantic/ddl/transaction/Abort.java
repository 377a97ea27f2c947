package dev.skep.semantic.ddl.transaction;

import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.ddl.clause.Commands;
import java.util.List;

/** ABORT TRANSACTIONS and ABORT COMPACTIONS. */
public final class Abort implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    List<Long> ids = statement.children().stream().map(StoreCommands::number).toList();
    if (statement.is(AstKind.TOK_ABORT_TRANSACTIONS)) {
      return Commands.local(
          "ABORT TRANSACTIONS",
          effects -> effects.transactions().ifPresent(store -> store.abort(ids)));
    }
    return StoreCommands.table(
        context,
        "ABORT COMPACTIONS",
        "compactionid,status,message",
        "CompactionId,Status,Message",
        store ->
            store.compactions().abort(ids).stream()
                .map(each -> List.of(Long.toString(each.id()), each.status(), each.message())));
  }
}
