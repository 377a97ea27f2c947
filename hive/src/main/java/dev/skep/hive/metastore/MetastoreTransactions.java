package dev.skep.hive.metastore;

import dev.skep.exec.scan.ValidWriteIds;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.transaction.CompactionQueue;
import dev.skep.semantic.transaction.LockMode;
import dev.skep.semantic.transaction.LockStatus;
import dev.skep.semantic.transaction.OpenTransaction;
import dev.skep.semantic.transaction.TableLock;
import dev.skep.semantic.transaction.TransactionRequest;
import dev.skep.semantic.transaction.TransactionStatus;
import dev.skep.semantic.transaction.TransactionStore;
import dev.skep.semantic.transaction.WriteKind;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.AbortTxnsRequest;
import org.apache.hadoop.hive.metastore.api.ShowLocksRequest;
import org.apache.hadoop.hive.metastore.api.ShowLocksResponseElement;
import org.apache.hadoop.hive.metastore.api.TxnState;

/** The transactions and locks of a Metastore, which Skep shares with Hive. */
record MetastoreTransactions(Connection connection) implements TransactionStore {
  /**
   * A Metastore orders writes by when their ids were given out, which is before they lock. One that
   * has been overtaken while it waited therefore starts again, as Hive's do: a later overwrite's
   * base would hide its rows, and its own changes would count as conflicts.
   */
  @Override
  public OpenTransaction begin(TransactionRequest request) {
    long start = System.nanoTime();
    Set<TableName> written = tablesWritten(request, Set.of(WriteKind.values()));
    Set<TableName> changed = tablesWritten(request, Set.of(WriteKind.UPDATE, WriteKind.DELETE));
    while (true) {
      Map<TableName, ValidWriteIds> before = snapshots(changed);
      MetastoreTransaction transaction = MetastoreTransaction.open(connection, request);
      boolean current = false;
      try {
        request.opened().accept(transaction.id());
        written.forEach(transaction::writeId);
        new LockWait(connection, request, start).acquire(transaction.id());
        current =
            snapshots(written).entrySet().stream()
                .noneMatch(
                    now ->
                        isOvertaken(
                            transaction.writeId(now.getKey()),
                            now.getValue(),
                            before.getOrDefault(now.getKey(), now.getValue())));
        if (current) {
          return transaction;
        }
        new LockWait(connection, request, start).checkPatience();
      } finally {
        if (!current) {
          transaction.close();
        }
      }
    }
  }

  @Override
  public boolean grantsLocks() {
    return true;
  }

  @Override
  public Map<TableName, ValidWriteIds> snapshots(Set<TableName> tables) {
    return tables.isEmpty() ? Map.of() : connection.ask(client -> WriteIdLists.of(client, tables));
  }

  @Override
  public List<TransactionStatus> transactions() {
    return connection.ask(client -> client.thrift().get_open_txns_info()).getOpen_txns().stream()
        .map(
            each ->
                new TransactionStatus(
                    each.getId(),
                    each.getState() == TxnState.ABORTED,
                    each.getStartedTime(),
                    each.getLastHeartbeatTime(),
                    each.getUser(),
                    each.getHostname()))
        .toList();
  }

  @Override
  public List<LockStatus> locks() {
    List<ShowLocksResponseElement> locks =
        connection.ask(client -> client.thrift().show_locks(new ShowLocksRequest())).getLocks();
    return Objects.requireNonNullElse(locks, List.<ShowLocksResponseElement>of()).stream()
        .sorted(
            Comparator.comparingLong(ShowLocksResponseElement::getLockid)
                .thenComparingLong(ShowLocksResponseElement::getLockIdInternal))
        .map(MetastoreTransactions::status)
        .toList();
  }

  @Override
  public CompactionQueue compactions() {
    return new MetastoreCompactions(connection);
  }

  @Override
  public void abort(List<Long> ids) {
    connection.tell(client -> client.thrift().abort_txns(new AbortTxnsRequest(ids)));
  }

  private static boolean isOvertaken(long writeId, ValidWriteIds now, ValidWriteIds before) {
    return now.anyValid(writeId, Long.MAX_VALUE) || now.seesMoreThan(before);
  }

  private static Set<TableName> tablesWritten(TransactionRequest request, Set<WriteKind> kinds) {
    return request.locks().stream()
        .filter(lock -> lock.write() != null && kinds.contains(lock.write()))
        .map(TableLock::tableName)
        .collect(Collectors.toSet());
  }

  private static LockStatus status(ShowLocksResponseElement lock) {
    return new LockStatus(
        lock.getLockid() + (lock.isSetLockIdInternal() ? "." + lock.getLockIdInternal() : ""),
        lock.getDbname(),
        lock.getTablename(),
        lock.getPartname(),
        lock.isSetBlockedByExtId()
            ? lock.getBlockedByExtId() + "." + lock.getBlockedByIntId()
            : null,
        LockMode.valueOf(lock.getType().name()),
        lock.getTxnid(),
        lock.getLastheartbeat(),
        lock.getAcquiredat(),
        lock.getUser(),
        lock.getHostname(),
        lock.getAgentInfo());
  }
}
