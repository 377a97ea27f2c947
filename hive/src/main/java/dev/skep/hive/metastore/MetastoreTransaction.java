package dev.skep.hive.metastore;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.scan.ValidWriteIds;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.transaction.OpenTransaction;
import dev.skep.semantic.transaction.PartitionWrites;
import dev.skep.semantic.transaction.TableLock;
import dev.skep.semantic.transaction.TransactionRequest;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.metastore.api.AbortTxnRequest;
import org.apache.hadoop.hive.metastore.api.AddDynamicPartitions;
import org.apache.hadoop.hive.metastore.api.AllocateTableWriteIdsRequest;
import org.apache.hadoop.hive.metastore.api.CommitTxnRequest;
import org.apache.hadoop.hive.metastore.api.DataOperationType;
import org.apache.hadoop.hive.metastore.api.NoSuchTxnException;
import org.apache.hadoop.hive.metastore.api.OpenTxnRequest;
import org.apache.hadoop.hive.metastore.api.TxnAbortedException;
import org.apache.hadoop.hive.metastore.api.TxnType;
import org.apache.thrift.TException;

/** One of {@link MetastoreTransactions}. Its locks end with it. */
final class MetastoreTransaction implements OpenTransaction {
  static final String AGENT = "skep";

  private static final Pattern CONFLICT =
      Pattern.compile("write conflict on ([^/]+)/(.+) committed by");

  private final Connection connection;
  private final TransactionRequest request;
  private final long id;
  private final Heartbeat heartbeat;
  private final Map<TableName, Long> writeIds = new ConcurrentHashMap<>();
  private volatile boolean ended;

  private MetastoreTransaction(Connection connection, TransactionRequest request, long id) {
    this.connection = connection;
    this.request = request;
    this.id = id;
    this.heartbeat = Heartbeat.start(connection.settings(), id);
  }

  static MetastoreTransaction open(Connection connection, TransactionRequest request) {
    OpenTxnRequest open = new OpenTxnRequest(1, request.user(), TransactionRequest.host());
    open.setAgentInfo(AGENT);
    open.setTxn_type(
        switch (request.purpose()) {
          case READ -> TxnType.READ_ONLY;
          case WRITE -> TxnType.DEFAULT;
          case COMPACT -> TxnType.COMPACTION;
        });
    long id = connection.ask(client -> client.thrift().open_txns(open).getTxn_ids().get(0));
    return new MetastoreTransaction(connection, request, id);
  }

  @Override
  public long id() {
    return id;
  }

  @Override
  public Map<TableName, ValidWriteIds> snapshots(Set<TableName> tables) {
    Map<TableName, ValidWriteIds> snapshots = ask(client -> WriteIdLists.of(client, tables));
    tell(client -> WriteIdLists.register(client, id, snapshots));
    return snapshots;
  }

  @Override
  public long writeId(TableName table) {
    return writeIds.computeIfAbsent(table, name -> ask(client -> allocate(client, name)));
  }

  @Override
  public void prepare(List<PartitionWrites> writes) {
    tell(client -> Heartbeat.send(client, id));
    for (PartitionWrites write : writes) {
      if (isDynamic(write.table())) {
        tell(client -> addPartitions(client, write));
      }
    }
  }

  /** Committing twice is harmless, so the call may be repeated after a broken connection. */
  @Override
  public void commit() {
    if (ended) {
      return;
    }
    CommitTxnRequest commit = new CommitTxnRequest(id);
    // The Metastore would otherwise trust the locks, and look for no conflict.
    commit.setExclWriteEnabled(false);
    try {
      tell(client -> client.thrift().commit_txn(commit));
    } catch (SkepException e) {
      if (e.code() != ErrorCode.CATALOG_FAILED || writeIds.isEmpty()) {
        throw e;
      }
      throw ErrorCode.TRANSACTION_IN_DOUBT.raise(id, e.detail()).causedBy(e);
    }
    ended = true;
    heartbeat.close();
  }

  /** One that could leave no files is committed, as an aborted one lingers in every snapshot. */
  @Override
  public void close() {
    if (ended) {
      return;
    }
    ended = true;
    try (heartbeat) {
      if (writeIds.isEmpty() && request.purpose() != TransactionRequest.Purpose.COMPACT) {
        connection.tell(client -> client.thrift().commit_txn(new CommitTxnRequest(id)));
      } else {
        connection.tell(client -> client.thrift().abort_txn(new AbortTxnRequest(id)));
      }
    } catch (SkepException e) {
      // Without heartbeats the Metastore ends it.
    }
  }

  private long allocate(Client client, TableName table) throws TException {
    if (client.isVersion2()) {
      throw ErrorCode.UNSUPPORTED.raise("a transactional table in a Metastore 2");
    }
    var allocation = new AllocateTableWriteIdsRequest(table.database(), table.table());
    allocation.setTxnIds(List.of(id));
    return client
        .thrift()
        .allocate_table_write_ids(allocation)
        .getTxnToWriteIds()
        .get(0)
        .getWriteId();
  }

  /** A lock that names its partition has told the Metastore of it already. */
  private boolean isDynamic(TableName table) {
    return request.locks().stream()
        .filter(lock -> lock.write() != null && lock.tableName().equals(table))
        .map(TableLock::dynamic)
        .reduce(Boolean::logicalOr)
        .orElse(true);
  }

  private void addPartitions(Client client, PartitionWrites write) throws TException {
    AddDynamicPartitions partitions =
        new AddDynamicPartitions(
            id,
            write.writeId(),
            write.table().database(),
            write.table().table(),
            write.partitions());
    partitions.setOperationType(DataOperationType.valueOf(write.kind().name()));
    client.thrift().add_dynamic_partitions(partitions);
  }

  private void tell(Connection.Command command) {
    ask(
        client -> {
          command.send(client);
          return true;
        });
  }

  private <T> T ask(Connection.Request<T> call) {
    return connection.ask(
        client -> {
          try {
            return call.send(client);
          } catch (TxnAbortedException | NoSuchTxnException e) {
            throw aborted(e);
          }
        });
  }

  private SkepException aborted(TException cause) {
    Matcher conflict = CONFLICT.matcher(Objects.requireNonNullElse(cause.getMessage(), ""));
    SkepException failure =
        conflict.find()
            ? ErrorCode.WRITE_CONFLICT.raise(conflict.group(1) + "." + conflict.group(2))
            : ErrorCode.TRANSACTION_ABORTED.raise(
                id, "ABORT TRANSACTIONS has ended it, or the Metastore has missed its heartbeats");
    return failure.causedBy(cause);
  }
}
