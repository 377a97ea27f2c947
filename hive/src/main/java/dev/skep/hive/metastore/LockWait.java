package dev.skep.hive.metastore;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.transaction.LockMode;
import dev.skep.semantic.transaction.TableLock;
import dev.skep.semantic.transaction.TransactionRequest;
import dev.skep.semantic.transaction.WriteKind;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.CheckLockRequest;
import org.apache.hadoop.hive.metastore.api.DataOperationType;
import org.apache.hadoop.hive.metastore.api.LockComponent;
import org.apache.hadoop.hive.metastore.api.LockLevel;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.LockResponse;
import org.apache.hadoop.hive.metastore.api.LockState;
import org.apache.hadoop.hive.metastore.api.LockType;
import org.apache.hadoop.hive.metastore.api.NoSuchLockException;
import org.apache.hadoop.hive.metastore.api.TxnAbortedException;
import org.apache.thrift.TException;

/**
 * Asks a Metastore for all of a statement's locks in one request, and polls until it has them.
 *
 * @param start when the statement began to wait, by {@link System#nanoTime}
 */
record LockWait(Connection connection, TransactionRequest request, long start) {
  private static final long FIRST_PAUSE_MILLIS = 50;
  private static final long LONGEST_PAUSE_MILLIS = 2000;

  void acquire(long transaction) {
    if (request.locks().isEmpty()) {
      return;
    }
    LockResponse answer = connection.ask(client -> enqueue(client, transaction));
    CheckLockRequest check = new CheckLockRequest(answer.getLockid());
    long pause = FIRST_PAUSE_MILLIS;
    while (answer.getState() == LockState.WAITING) {
      for (long waited = 0; waited < pause; waited += FIRST_PAUSE_MILLIS) {
        checkPatience();
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(FIRST_PAUSE_MILLIS));
      }
      pause = Math.min(pause + pause / 2, LONGEST_PAUSE_MILLIS);
      answer = connection.ask(client -> check(client, check, transaction));
    }
    if (answer.getState() != LockState.ACQUIRED) {
      throw ErrorCode.CATALOG_FAILED.raise("the Metastore refused to lock " + names());
    }
  }

  void checkPatience() {
    if (request.cancelled().getAsBoolean() || Thread.currentThread().isInterrupted()) {
      throw ErrorCode.CANCELLED.raise();
    }
    if (TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start)
        >= request.patience().toSeconds()) {
      throw ErrorCode.LOCK_TIMEOUT.raise(
          "the Metastore's lock on " + names(), request.patience().toSeconds());
    }
  }

  private LockResponse enqueue(Client client, long transaction) throws TException {
    boolean before4 =
        request.locks().stream().anyMatch(lock -> type(lock, true) != type(lock, false))
            && client.probeBeforeVersion4();
    List<LockComponent> components =
        request.locks().stream().map(lock -> component(lock, before4)).toList();
    LockRequest locks = new LockRequest(components, request.user(), TransactionRequest.host());
    locks.setTxnid(transaction);
    locks.setAgentInfo(MetastoreTransaction.AGENT);
    return client.thrift().lock(locks);
  }

  private static LockResponse check(Client client, CheckLockRequest check, long transaction)
      throws TException {
    try {
      return client.thrift().check_lock(check);
    } catch (TxnAbortedException | NoSuchLockException e) {
      throw ErrorCode.TRANSACTION_ABORTED
          .raise(transaction, "that happened while it waited for its locks")
          .causedBy(e);
    }
  }

  private String names() {
    return request.locks().stream()
        .map(TableLock::toString)
        .distinct()
        .collect(Collectors.joining(" or "));
  }

  private static LockComponent component(TableLock lock, boolean before4) {
    LockLevel level =
        lock.table() == null
            ? LockLevel.DB
            : lock.partition() == null ? LockLevel.TABLE : LockLevel.PARTITION;
    LockComponent component = new LockComponent(type(lock, before4), level, lock.database());
    component.setTablename(lock.table());
    component.setPartitionname(lock.partition());
    component.setIsTransactional(lock.transactional());
    component.setIsDynamicPartitionWrite(lock.dynamic());
    WriteKind write = lock.write();
    if (write != null) {
      component.setOperationType(DataOperationType.valueOf(write.name()));
    } else {
      boolean reads = lock.type() == LockMode.SHARED_READ;
      component.setOperationType(reads ? DataOperationType.SELECT : DataOperationType.NO_TXN);
    }
    return component;
  }

  /** Before version 4, SHARED_WRITE meant what EXCL_WRITE does now, and inserts did not take it. */
  private static LockType type(TableLock lock, boolean before4) {
    return switch (lock.type()) {
      case SHARED_READ -> LockType.SHARED_READ;
      case SHARED_WRITE ->
          before4 && lock.write() == WriteKind.INSERT
              ? LockType.SHARED_READ
              : LockType.SHARED_WRITE;
      case EXCL_WRITE -> before4 ? LockType.SHARED_WRITE : LockType.EXCL_WRITE;
      case EXCLUSIVE -> LockType.EXCLUSIVE;
    };
  }
}
