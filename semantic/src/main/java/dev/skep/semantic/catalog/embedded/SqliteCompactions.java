package dev.skep.semantic.catalog.embedded;

import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.transaction.CompactionJob;
import dev.skep.semantic.transaction.CompactionKind;
import dev.skep.semantic.transaction.CompactionQueue;
import dev.skep.semantic.transaction.CompactionRequest;
import dev.skep.semantic.transaction.CompactionStatus;
import dev.skep.semantic.transaction.Presence;
import dev.skep.semantic.transaction.TransactionRequest;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The embedded catalog's compactions. No service works on them, so each statement does its own. */
record SqliteCompactions(SqliteCatalog catalog, Presence presence) implements CompactionQueue {
  /** For each partition, not counting those that are yet to be cleaned after. */
  private static final int HISTORY = 3;

  @Override
  public boolean leavesToClient(CompactionRequest request) {
    return true;
  }

  @Override
  public long enqueue(TableName table, @Nullable String partition, CompactionRequest request) {
    throw new IllegalStateException("the embedded catalog has no compactor");
  }

  @Override
  public CompactionJob start(
      TableName table,
      @Nullable String partition,
      CompactionRequest request,
      long transaction,
      long highestWriteId) {
    AtomicLong id = new AtomicLong();
    String host = TransactionRequest.host();
    catalog.writeTransactions(
        sql -> {
          long tableId = tableId(sql, table);
          forgetOldest(sql, tableId, partition);
          SqliteTransaction.noteLocksAcquired(sql, transaction);
          id.set(
              sql.numberOrZero(
                  "INSERT INTO compactions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, NULL, ?, ?, NULL) RETURNING id",
                  tableId,
                  partition,
                  request.kind().name(),
                  CompactionStatus.WORKING,
                  transaction,
                  highestWriteId,
                  System.currentTimeMillis(),
                  host,
                  request.pool()));
        });
    return new CompactionJob(id.get(), table, partition, request.kind(), highestWriteId);
  }

  @Override
  public void markCompacted(CompactionJob job) {
    mark(job, CompactionStatus.READY_FOR_CLEANING, null);
  }

  @Override
  public void markFailed(CompactionJob job, String reason) {
    mark(job, CompactionStatus.FAILED, reason);
  }

  @Override
  public void markCleaned(CompactionJob job) {
    mark(job, CompactionStatus.SUCCEEDED, null);
  }

  @Override
  public List<CompactionJob> readyForCleaning(TableName table) {
    return catalog.readTransactions(
        List.of(),
        sql ->
            sql.query(
                """
                SELECT id, partition_name, kind, highest_write_id FROM compactions
                WHERE table_id = ? AND state = ?""",
                row ->
                    new CompactionJob(
                        row.getLong(1),
                        table,
                        row.getString(2),
                        CompactionKind.valueOf(row.getString(3)),
                        row.getLong(4)),
                tableId(sql, table),
                CompactionStatus.READY_FOR_CLEANING));
  }

  @Override
  public List<CompactionStatus> list() {
    return catalog.readTransactions(
        List.of(),
        sql ->
            sql.query(
                """
                SELECT c.*, t.database_name, t.name FROM compactions c JOIN tables t ON t.id = table_id
                ORDER BY c.id DESC""",
                this::status));
  }

  @Override
  public List<AbortOutcome> abort(List<Long> ids) {
    List<CompactionStatus> known = list();
    return ids.stream()
        .map(
            id ->
                new AbortOutcome(
                    id,
                    "Error",
                    known.stream()
                        .filter(each -> each.id() == id)
                        .map(
                            each ->
                                "Error while aborting compaction as compaction is in state-"
                                    + each.state())
                        .findFirst()
                        .orElse("No Such Compaction Id Available")))
        .toList();
  }

  private CompactionStatus status(ResultSet row) throws SQLException {
    long transaction = row.getLong("transaction_id");
    String state = row.getString("state");
    boolean interrupted =
        state.equals(CompactionStatus.WORKING) && !presence.isPresent(transaction);
    long ended = row.getLong("ended");
    String host = row.getString("host");
    return new CompactionStatus(
        row.getLong("id"),
        new TableName(row.getString("database_name"), row.getString("name")),
        row.getString("partition_name"),
        row.getString("kind"),
        interrupted ? CompactionStatus.FAILED : state,
        host + "-skep",
        row.getLong("started"),
        row.getLong("started"),
        ended == 0 ? null : ended,
        null,
        interrupted ? "its process ended first" : row.getString("error"),
        host + "-manual",
        row.getString("pool"),
        transaction,
        null,
        null,
        row.getLong("highest_write_id"));
  }

  private void mark(CompactionJob job, String state, @Nullable String error) {
    catalog.writeTransactions(
        sql ->
            sql.update(
                "UPDATE compactions SET state = ?, error = ?, ended = coalesce(ended, ?) WHERE id = ?",
                state,
                error,
                System.currentTimeMillis(),
                job.id()));
  }

  private static void forgetOldest(SqliteFile sql, long table, @Nullable String partition) {
    sql.update(
        """
        DELETE FROM compactions WHERE id IN (
          SELECT id FROM compactions WHERE table_id = ? AND partition_name IS ? AND state <> ?
          ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        table,
        partition,
        CompactionStatus.READY_FOR_CLEANING,
        HISTORY - 1);
  }

  private static long tableId(SqliteFile sql, TableName table) {
    return sql.numberOrZero(
        "SELECT id FROM tables WHERE database_name = ? AND name = ?",
        table.database(),
        table.table());
  }
}
