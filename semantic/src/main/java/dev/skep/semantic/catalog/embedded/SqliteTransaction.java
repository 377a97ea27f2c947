package dev.skep.semantic.catalog.embedded;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.scan.ValidWriteIds;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.transaction.OpenTransaction;
import dev.skep.semantic.transaction.PartitionWrites;
import dev.skep.semantic.transaction.Presence;
import dev.skep.semantic.transaction.TableLock;
import dev.skep.semantic.transaction.TransactionRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One of {@link SqliteTransactions}. Its locks are recorded only to be shown: the operating
 * system's keep writers from conflicting. A query is not recorded, so that it writes nothing.
 */
final class SqliteTransaction implements OpenTransaction {
  private final SqliteCatalog catalog;
  private final Presence presence;
  private final Map<TableName, Long> writeIds = new HashMap<>();
  private long id;
  private boolean present;

  private SqliteTransaction(SqliteCatalog catalog, Presence presence) {
    this.catalog = catalog;
    this.presence = presence;
  }

  static SqliteTransaction begin(
      SqliteCatalog catalog, Presence presence, TransactionRequest request) {
    SqliteTransaction transaction = new SqliteTransaction(catalog, presence);
    if (request.purpose() != TransactionRequest.Purpose.READ) {
      String host = TransactionRequest.host();
      try {
        catalog.writeTransactions(sql -> transaction.register(sql, request, host));
      } catch (RuntimeException e) {
        transaction.close();
        throw e;
      }
    }
    return transaction;
  }

  @Override
  public long id() {
    return id;
  }

  @Override
  public Map<TableName, ValidWriteIds> snapshots(Set<TableName> tables) {
    return new SqliteTransactions(catalog, presence).snapshots(tables);
  }

  @Override
  public long writeId(TableName table) {
    if (!writeIds.containsKey(table)) {
      catalog.writeTransactions(sql -> writeIds.put(table, allocate(sql, table)));
    }
    return writeIds.getOrDefault(table, 0L);
  }

  @Override
  public void prepare(List<PartitionWrites> writes) {
    if (id == 0) {
      return;
    }
    catalog.writeTransactions(
        sql -> {
          if (sql.numberOrZero("SELECT state = 'aborted' FROM transactions WHERE id = ?", id) > 0) {
            throw ErrorCode.TRANSACTION_ABORTED.raise(id, "ABORT TRANSACTIONS has ended it");
          }
          sql.update("UPDATE transactions SET state = 'committing' WHERE id = ?", id);
        });
  }

  @Override
  public void commit() {
    close();
  }

  @Override
  public synchronized void close() {
    if (present) {
      present = false;
      presence.leave(id);
    }
  }

  /** The transaction is present before anyone can read its row. */
  private void register(SqliteFile sql, TransactionRequest request, String host) {
    for (long other : sql.numbers("SELECT id FROM transactions")) {
      if (!presence.isPresent(other)) {
        sql.update("DELETE FROM transactions WHERE id = ?", other);
      }
    }
    id =
        sql.numberOrZero(
            "INSERT INTO transactions VALUES (NULL, 'open', ?, 0, ?, ?) RETURNING id",
            System.currentTimeMillis(),
            request.user(),
            host);
    int number = 1;
    for (TableLock lock : request.locks()) {
      sql.update(
          "INSERT INTO transaction_locks VALUES (?, ?, ?, ?, ?, ?)",
          id,
          number++,
          lock.database(),
          lock.table(),
          lock.partition(),
          lock.type().name());
    }
    presence.enter(id);
    present = true;
  }

  private long allocate(SqliteFile sql, TableName table) {
    long writeId = SqliteTransactions.lastWriteId(sql, table) + 1;
    SqliteTransactions.setLastWriteId(sql, table, writeId);
    sql.update(
        "INSERT INTO transaction_writes VALUES (?, ?, ?, ?)",
        id,
        table.database(),
        table.table(),
        writeId);
    noteLocksAcquired(sql, id);
    return writeId;
  }

  /** A statement begins its work only once it has its locks. */
  static void noteLocksAcquired(SqliteFile sql, long id) {
    sql.update(
        "UPDATE transactions SET acquired = ? WHERE id = ? AND acquired = 0",
        System.currentTimeMillis(),
        id);
  }
}
