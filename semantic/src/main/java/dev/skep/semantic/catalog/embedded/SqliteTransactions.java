package dev.skep.semantic.catalog.embedded;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.scan.ValidWriteIds;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.transaction.CompactionQueue;
import dev.skep.semantic.transaction.LockMode;
import dev.skep.semantic.transaction.LockStatus;
import dev.skep.semantic.transaction.OpenTransaction;
import dev.skep.semantic.transaction.Presence;
import dev.skep.semantic.transaction.TransactionRequest;
import dev.skep.semantic.transaction.TransactionStatus;
import dev.skep.semantic.transaction.TransactionStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The embedded catalog's transactions. Files reach a table only through the journal, so a write
 * that has ended has left all its files or none. Its id is valid either way, and no list of aborted
 * writes is kept. A transaction ends by leaving its {@link Presence}, as it does when its process
 * dies; the next one deletes its rows.
 */
record SqliteTransactions(SqliteCatalog catalog, Presence presence) implements TransactionStore {
  /** Hive leaves the ids up to this one to the files that a converted table had before. */
  private static final long LAST_ORIGINAL_WRITE_ID = 10_000_000;

  @Override
  public OpenTransaction begin(TransactionRequest request) {
    return SqliteTransaction.begin(catalog, presence, request);
  }

  @Override
  public boolean grantsLocks() {
    return false;
  }

  @Override
  public Map<TableName, ValidWriteIds> snapshots(Set<TableName> tables) {
    Map<TableName, ValidWriteIds> snapshots = new HashMap<>();
    tables.forEach(table -> snapshots.put(table, ValidWriteIds.upTo(0)));
    return catalog.readTransactions(
        snapshots,
        sql -> {
          List<Long> open =
              sql.numbers("SELECT id FROM transactions").stream()
                  .filter(presence::isPresent)
                  .toList();
          long last =
              sql.numberOrZero("SELECT seq FROM sqlite_sequence WHERE name = 'transactions'");
          for (TableName table : tables) {
            snapshots.put(
                table,
                new ValidWriteIds(
                    lastWriteId(sql, table), writeIds(sql, table, open), List.of(), last, open));
          }
          return snapshots;
        });
  }

  @Override
  public List<TransactionStatus> transactions() {
    long now = System.currentTimeMillis();
    List<TransactionStatus> recorded =
        catalog.readTransactions(
            List.of(),
            sql ->
                sql.query(
                    "SELECT id, state = 'aborted', started, user, host FROM transactions ORDER BY id",
                    row ->
                        new TransactionStatus(
                            row.getLong(1),
                            row.getBoolean(2),
                            row.getLong(3),
                            now,
                            row.getString(4),
                            row.getString(5))));
    return recorded.stream().filter(each -> presence.isPresent(each.id())).toList();
  }

  @Override
  public List<LockStatus> locks() {
    long now = System.currentTimeMillis();
    List<LockStatus> recorded =
        catalog.readTransactions(
            List.of(),
            sql ->
                sql.query(
                    """
                    SELECT id || '.' || number, database_name, table_name, partition_name, type,
                      id, acquired, user, host
                    FROM transactions JOIN transaction_locks ON transaction_id = id
                    ORDER BY id, number""",
                    row ->
                        new LockStatus(
                            row.getString(1),
                            row.getString(2),
                            row.getString(3),
                            row.getString(4),
                            null,
                            LockMode.valueOf(row.getString(5)),
                            row.getLong(6),
                            now,
                            row.getLong(7),
                            row.getString(8),
                            row.getString(9),
                            null)));
    return recorded.stream().filter(each -> presence.isPresent(each.transaction())).toList();
  }

  @Override
  public CompactionQueue compactions() {
    return new SqliteCompactions(catalog, presence);
  }

  @Override
  public void abort(List<Long> ids) {
    List<Long> open = ids.stream().filter(presence::isPresent).toList();
    if (!open.isEmpty()) {
      catalog.writeTransactions(sql -> open.forEach(id -> abort(sql, id)));
    }
  }

  static long lastWriteId(SqliteFile sql, TableName table) {
    return sql.numberOrZero(
        "SELECT last FROM write_ids WHERE database_name = ? AND table_name = ?",
        table.database(),
        table.table());
  }

  static void seedWriteIds(SqliteFile sql, TableName table) {
    setLastWriteId(sql, table, Math.max(lastWriteId(sql, table), LAST_ORIGINAL_WRITE_ID));
  }

  static void setLastWriteId(SqliteFile sql, TableName table, long writeId) {
    sql.update(
        "INSERT OR REPLACE INTO write_ids VALUES (?, ?, ?)",
        table.database(),
        table.table(),
        writeId);
  }

  static void renameWriteIds(SqliteFile sql, TableName from, TableName to) {
    if (sql.version() >= CatalogSchema.SECOND) {
      sql.update(
          """
          UPDATE OR REPLACE write_ids SET database_name = ?, table_name = ?
          WHERE database_name = ? AND table_name = ?""",
          to.database(),
          to.table(),
          from.database(),
          from.table());
    }
  }

  static void forgetWriteIds(SqliteFile sql, TableName table) {
    if (sql.version() >= CatalogSchema.SECOND) {
      sql.update(
          "DELETE FROM write_ids WHERE database_name = ? AND table_name = ?",
          table.database(),
          table.table());
    }
  }

  private static List<Long> writeIds(SqliteFile sql, TableName table, List<Long> transactions) {
    return transactions.stream()
        .flatMap(
            id ->
                sql
                    .numbers(
                        """
                        SELECT write_id FROM transaction_writes
                        WHERE transaction_id = ? AND database_name = ? AND table_name = ?""",
                        id,
                        table.database(),
                        table.table())
                    .stream())
        .toList();
  }

  private static void abort(SqliteFile sql, long id) {
    if (sql.numberOrZero("SELECT state = 'committing' FROM transactions WHERE id = ?", id) > 0) {
      throw ErrorCode.COMMAND_FAILED.raise(
          "ABORT TRANSACTIONS", "the transaction " + id + " is already committing");
    }
    sql.update("UPDATE transactions SET state = 'aborted' WHERE id = ?", id);
  }
}
