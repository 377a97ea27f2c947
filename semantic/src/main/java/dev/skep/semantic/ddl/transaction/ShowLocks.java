package dev.skep.semantic.ddl.transaction;

import static java.util.Objects.requireNonNullElse;

import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.transaction.LockStatus;
import java.util.List;

/** SHOW LOCKS, in the format of Hive's DbTxnManager, to which EXTENDED adds nothing. */
public final class ShowLocks implements SemanticAnalyzer {
  private static final String NONE = "NULL";
  private static final String NOT_BLOCKED = " ".repeat(12);

  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    ShownScope scope = ShownScope.of(statement, context);
    return StoreCommands.table(
        context,
        "SHOWLOCKS",
        "lockid,database,table,partition,lock_state,blocked_by,lock_type,transaction_id,"
            + "last_heartbeat,acquired_at,user,hostname,agent_info",
        "Lock ID,Database,Table,Partition,State,Blocked By,Type,Transaction ID,"
            + "Last Heartbeat,Acquired At,User,Hostname,Agent Info",
        store ->
            store.locks().stream()
                .filter(lock -> scope.holds(lock.database(), lock.table(), lock.partition()))
                .map(ShowLocks::row));
  }

  private static List<String> row(LockStatus lock) {
    return List.of(
        lock.id(),
        lock.database(),
        requireNonNullElse(lock.table(), NONE),
        requireNonNullElse(lock.partition(), NONE),
        lock.acquired() == 0 ? "WAITING" : "ACQUIRED",
        requireNonNullElse(lock.blockedBy(), NOT_BLOCKED),
        lock.type().name(),
        lock.transaction() == 0 ? NONE : Long.toString(lock.transaction()),
        Long.toString(lock.lastHeartbeat()),
        lock.acquired() == 0 ? NONE : Long.toString(lock.acquired()),
        lock.user(),
        lock.host(),
        requireNonNullElse(lock.agent(), NONE));
  }
}
