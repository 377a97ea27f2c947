package dev.skep.semantic.ddl.transaction;

import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.transaction.TransactionStatus;
import java.util.List;

/** SHOW TRANSACTIONS: those that are open or aborted. */
public final class ShowTransactions implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    return StoreCommands.table(
        context,
        "SHOW TRANSACTIONS",
        "txnid,state,startedtime,lastheartbeattime,user,host",
        "Transaction ID,Transaction State,Started Time,Last Heartbeat Time,User,Hostname",
        store -> store.transactions().stream().map(ShowTransactions::row));
  }

  private static List<String> row(TransactionStatus transaction) {
    return List.of(
        Long.toString(transaction.id()),
        transaction.aborted() ? "ABORTED" : "OPEN",
        Long.toString(transaction.started()),
        Long.toString(transaction.lastHeartbeat()),
        transaction.user(),
        transaction.host());
  }
}
