package dev.skep.hive.metastore;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.transaction.CompactionJob;
import dev.skep.semantic.transaction.CompactionKind;
import dev.skep.semantic.transaction.CompactionQueue;
import dev.skep.semantic.transaction.CompactionRequest;
import dev.skep.semantic.transaction.CompactionStatus;
import dev.skep.semantic.transaction.TransactionRequest;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.hive.metastore.api.AbortCompactionRequest;
import org.apache.hadoop.hive.metastore.api.CompactionInfoStruct;
import org.apache.hadoop.hive.metastore.api.CompactionResponse;
import org.apache.hadoop.hive.metastore.api.CompactionType;
import org.apache.hadoop.hive.metastore.api.FindNextCompactRequest;
import org.apache.hadoop.hive.metastore.api.GetOpenTxnsResponse;
import org.apache.hadoop.hive.metastore.api.ShowCompactRequest;
import org.apache.hadoop.hive.metastore.api.ShowCompactResponseElement;
import org.jspecify.annotations.Nullable;

/**
 * A Metastore's queue of compactions. To do one itself, Skep enters it for a pool that no other
 * worker serves, and then acts as that pool's worker. Only a Metastore 4 lets a client do that.
 */
record MetastoreCompactions(Connection connection) implements CompactionQueue {
  /** The id of the transaction that does the work follows. */
  private static final String POOL_PREFIX = "skep-";

  @Override
  public boolean leavesToClient(CompactionRequest request) {
    return request.waits() && !connection.ask(Client::probeBeforeVersion4);
  }

  @Override
  public long enqueue(TableName table, @Nullable String partition, CompactionRequest request) {
    var entry =
        new org.apache.hadoop.hive.metastore.api.CompactionRequest(
            table.database(), table.table(), CompactionType.valueOf(request.kind().name()));
    entry.setPartitionname(partition);
    entry.setPoolName(request.pool());
    entry.setInitiatorId(TransactionRequest.host() + "-manual");
    if (!request.properties().isEmpty()) {
      entry.setProperties(request.properties());
    }
    CompactionResponse answer = connection.ask(client -> client.thrift().compact2(entry));
    if (answer.getId() <= 0 && failAbandoned(table)) {
      answer = connection.ask(client -> client.thrift().compact2(entry));
    }
    // A Metastore 3 answers with the id of a request that is there already, which will do.
    if (answer.getId() <= 0) {
      throw ErrorCode.COMMAND_FAILED.raise(
          "compacting " + table + (partition == null ? "" : "/" + partition),
          Objects.requireNonNullElse(answer.getErrormessage(), answer.getState()));
    }
    return answer.getId();
  }

  @Override
  public CompactionJob start(
      TableName table,
      @Nullable String partition,
      CompactionRequest request,
      long transaction,
      long highestWriteId) {
    String pool = POOL_PREFIX + transaction;
    long id =
        enqueue(
            table,
            partition,
            new CompactionRequest(request.kind(), true, pool, request.properties()));
    FindNextCompactRequest next = new FindNextCompactRequest();
    next.setWorkerId(TransactionRequest.host() + "-" + MetastoreTransaction.AGENT);
    next.setWorkerVersion(MetastoreTransaction.AGENT);
    next.setPoolName(pool);
    CompactionInfoStruct taken =
        connection.ask(client -> client.thrift().find_next_compact2(next)).getCi();
    if (taken == null || taken.getId() != id) {
      throw ErrorCode.COMMAND_FAILED.raise(
          "compacting " + table, "the request " + id + " was aborted, or taken by another worker");
    }
    CompactionJob job = new CompactionJob(id, table, partition, request.kind(), highestWriteId);
    connection.tell(client -> client.thrift().update_compactor_state(entry(job), transaction));
    return job;
  }

  @Override
  public void markCompacted(CompactionJob job) {
    connection.tell(client -> client.thrift().mark_compacted(entry(job)));
  }

  @Override
  public void markFailed(CompactionJob job, String reason) {
    CompactionInfoStruct entry = entry(job);
    entry.setErrorMessage(reason);
    connection.tell(client -> client.thrift().mark_failed(entry));
  }

  /** Those that Skep did. Hive's cleaner may get to them first, and has the others to itself. */
  @Override
  public List<CompactionJob> readyForCleaning(TableName table) {
    return entriesOf(table).stream()
        .filter(each -> each.getState().equals(CompactionStatus.READY_FOR_CLEANING))
        .filter(each -> owner(each) > 0 && !isTakenOver(each) && !isUncommitted(each))
        .map(MetastoreCompactions::job)
        .toList();
  }

  @Override
  public void markCleaned(CompactionJob job) {
    connection.tell(client -> client.thrift().mark_cleaned(entry(job)));
  }

  @Override
  public List<CompactionStatus> list() {
    return entries(new ShowCompactRequest()).stream().map(MetastoreCompactions::status).toList();
  }

  @Override
  public List<AbortOutcome> abort(List<Long> ids) {
    if (connection.ask(Client::probeBeforeVersion4)) {
      throw ErrorCode.UNSUPPORTED.raise("ABORT COMPACTIONS before Metastore 4");
    }
    return connection
        .ask(client -> client.thrift().abort_Compactions(new AbortCompactionRequest(ids)))
        .getAbortedcompacts()
        .values()
        .stream()
        .map(each -> new AbortOutcome(each.getCompactionId(), each.getStatus(), each.getMessage()))
        .sorted(Comparator.comparingLong(AbortOutcome::id))
        .toList();
  }

  /**
   * A killed statement's entries would bar their partitions until one of Hive's services gave up on
   * them, and there may be none. Returns whether it has found any.
   */
  private boolean failAbandoned(TableName table) {
    GetOpenTxnsResponse before = connection.ask(client -> client.thrift().get_open_txns());
    Set<Long> running = new HashSet<>(before.getOpen_txns());
    WriteIdLists.aborted(before).forEach(running::remove);
    boolean found = false;
    for (ShowCompactResponseElement entry : entriesOf(table)) {
      long owner = owner(entry);
      if (owner > 0
          && owner <= before.getTxn_high_water_mark()
          && !running.contains(owner)
          && isUncommitted(entry)) {
        markFailed(job(entry), "its transaction ended first");
        found = true;
      }
    }
    return found;
  }

  private static boolean isUncommitted(ShowCompactResponseElement entry) {
    return switch (entry.getState()) {
      case CompactionStatus.INITIATED, CompactionStatus.WORKING -> !isTakenOver(entry);
      case CompactionStatus.READY_FOR_CLEANING -> !isTakenOver(entry) && entry.getNextTxnId() <= 0;
      default -> false;
    };
  }

  /** Hive's workers take what has waited long in any pool. */
  private static boolean isTakenOver(ShowCompactResponseElement entry) {
    return entry.getState().equals(CompactionStatus.READY_FOR_CLEANING)
        ? entry.getTxnId() != owner(entry)
        : entry.isSetWorkerid() && !entry.getWorkerid().endsWith("-" + MetastoreTransaction.AGENT);
  }

  /** The transaction of the Skep statement that made the entry for itself, or else 0. */
  private static long owner(ShowCompactResponseElement entry) {
    String pool = Objects.requireNonNullElse(entry.getPoolName(), "");
    return pool.matches(POOL_PREFIX + "\\d{1,18}")
        ? Long.parseLong(pool.substring(POOL_PREFIX.length()))
        : 0;
  }

  private static CompactionJob job(ShowCompactResponseElement entry) {
    return new CompactionJob(
        entry.getId(),
        new TableName(entry.getDbname(), entry.getTablename()),
        entry.getPartitionname(),
        CompactionKind.valueOf(entry.getType().name()),
        entry.getHightestWriteId());
  }

  private List<ShowCompactResponseElement> entriesOf(TableName table) {
    ShowCompactRequest request = new ShowCompactRequest();
    request.setDbName(table.database());
    request.setTbName(table.table());
    return entries(request);
  }

  private List<ShowCompactResponseElement> entries(ShowCompactRequest request) {
    return connection.ask(client -> client.thrift().show_compact(request)).getCompacts();
  }

  private CompactionInfoStruct entry(CompactionJob job) {
    CompactionInfoStruct entry =
        new CompactionInfoStruct(
            job.id(),
            job.table().database(),
            job.table().table(),
            CompactionType.valueOf(job.kind().name()));
    entry.setPartitionname(job.partition());
    entry.setHighestWriteId(job.highestWriteId());
    entry.setRunas(connection.settings().user());
    return entry;
  }

  private static CompactionStatus status(ShowCompactResponseElement entry) {
    return new CompactionStatus(
        entry.getId(),
        new TableName(entry.getDbname(), entry.getTablename()),
        entry.getPartitionname(),
        entry.getType().name(),
        entry.getState(),
        entry.getWorkerid(),
        entry.isSetEnqueueTime() ? entry.getEnqueueTime() : null,
        entry.isSetStart() ? entry.getStart() : null,
        entry.isSetEndTime() ? entry.getEndTime() : null,
        entry.getHadoopJobId(),
        entry.getErrorMessage(),
        entry.getInitiatorId(),
        entry.getPoolName(),
        entry.isSetTxnId() ? entry.getTxnId() : null,
        entry.isSetNextTxnId() ? entry.getNextTxnId() : null,
        entry.isSetCommitTime() ? entry.getCommitTime() : null,
        entry.isSetHightestWriteId() ? entry.getHightestWriteId() : null);
  }
}
