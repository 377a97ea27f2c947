package dev.skep.hive.metastore;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.CheckLockRequest;
import org.apache.hadoop.hive.metastore.api.DataOperationType;
import org.apache.hadoop.hive.metastore.api.HeartbeatRequest;
import org.apache.hadoop.hive.metastore.api.LockComponent;
import org.apache.hadoop.hive.metastore.api.LockLevel;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.LockResponse;
import org.apache.hadoop.hive.metastore.api.LockState;
import org.apache.hadoop.hive.metastore.api.LockType;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchLockException;
import org.apache.hadoop.hive.metastore.api.ShowLocksRequest;
import org.apache.hadoop.hive.metastore.api.ShowLocksResponseElement;
import org.apache.hadoop.hive.metastore.api.UnlockRequest;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * Compares and swaps an Iceberg table's record as Iceberg's HiveCatalog does. Some of its writers
 * take the Metastore's lock on the table and others make their change conditional, so this does
 * both. Only a Metastore of 2.3.10, 4.0 or later heeds the condition.
 */
record TableSwap(Connection connection) {
  private static final String LOCKING_PROPERTY = "engine.hive.lock-enabled";
  private static final long LONGEST_WAIT_NANOS = TimeUnit.MINUTES.toNanos(3);
  private static final long LONGEST_PAUSE_MILLIS = 500;

  /** Time for the Metastore to finish the last call of a process that has just been killed. */
  private static final long LAST_CALL_NANOS = TimeUnit.SECONDS.toNanos(3);

  static boolean locks(Map<String, String> properties) {
    return !"false".equalsIgnoreCase(properties.get(LOCKING_PROPERTY));
  }

  /** The condition needs direct SQL, and a database that compares CLOBs, which Derby does not. */
  static boolean cannotCompare(MetaException failure) {
    String message = String.valueOf(failure.getMessage());
    return message.contains("Cannot update parameter with JDO")
        || (message.contains("update \"TABLE_PARAMS\"") && message.contains("CLOB"));
  }

  boolean swap(@Nullable Table expected, Table next) {
    Supplier<Boolean> swap = () -> connection.ask(client -> send(client, expected, next));
    return expected == null ? swap.get() : whileLocked(next, swap);
  }

  /** For any other change of the record, which would undo a commit that came in between. */
  void tellLocked(Table table, Connection.Command command) {
    whileLocked(
        table,
        () -> {
          connection.tell(command);
          return true;
        });
  }

  /** Keeps out writers that lock, from the reading of a record to the writing of another. */
  private <T> T whileLocked(Table table, Supplier<T> work) {
    if (!locks(table.properties())) {
      return work.get();
    }
    LockResponse lock = certainly(() -> connection.ask(client -> request(client, table.name())));
    try {
      certainly(() -> await(lock, table.name()));
      return work.get();
    } finally {
      try {
        connection.tell(client -> client.thrift().unlock(new UnlockRequest(lock.getLockid())));
      } catch (SkepException timesOutByItself) {
        // The outcome of the work counts.
      }
    }
  }

  private static boolean send(Client client, @Nullable Table expected, Table next)
      throws TException {
    var stored = Tables.find(client, next.name());
    if (stored.isPresent() != (expected != null)
        || (expected != null
            && !Objects.equals(
                stored.get().getParameters().get(IcebergRecord.METADATA_LOCATION),
                expected.properties().get(IcebergRecord.METADATA_LOCATION)))) {
      return false;
    }
    try {
      Tables.put(client, next, stored);
      return true;
    } catch (AlreadyExistsException e) {
      return false;
    } catch (MetaException e) {
      if (Objects.toString(e.getMessage()).contains("The table has been modified")) {
        return false;
      }
      throw e;
    }
  }

  private LockResponse request(Client client, TableName name) throws TException {
    LockComponent table = new LockComponent(LockType.EXCLUSIVE, LockLevel.TABLE, name.database());
    table.setTablename(name.table());
    table.setOperationType(DataOperationType.NO_TXN);
    LockRequest request = new LockRequest(List.of(table), connection.settings().user(), "skep");
    request.setAgentInfo(LockHolder.name(ProcessHandle.current().pid()));
    return client.thrift().lock(request);
  }

  private boolean await(LockResponse lock, TableName name) {
    long start = System.nanoTime();
    LockState state = lock.getState();
    for (long pause = 10; state == LockState.WAITING; pause *= 2) {
      if (System.nanoTime() - start > LONGEST_WAIT_NANOS) {
        break;
      }
      pause = Math.min(pause, LONGEST_PAUSE_MILLIS);
      Connection.pause(Duration.ofMillis(pause));
      if (System.nanoTime() - start > LAST_CALL_NANOS) {
        connection.tell(client -> unlockForTheDead(client, name));
      }
      state =
          connection
              .ask(client -> client.thrift().check_lock(new CheckLockRequest(lock.getLockid())))
              .getState();
    }
    if (state != LockState.ACQUIRED) {
      throw ErrorCode.COMMIT_FAILED.raise("another writer keeps the Metastore's lock on " + name);
    }
    HeartbeatRequest alive = new HeartbeatRequest();
    alive.setLockid(lock.getLockid());
    connection.tell(client -> client.thrift().heartbeat(alive));
    return true;
  }

  /** The Metastore would keep a killed process's lock for longer than anyone waits for it. */
  private static void unlockForTheDead(Client client, TableName name) throws TException {
    ShowLocksRequest request = new ShowLocksRequest();
    request.setDbname(name.database());
    request.setTablename(name.table());
    for (ShowLocksResponseElement lock : client.thrift().show_locks(request).getLocks()) {
      if (LockHolder.isDead(lock.getAgentInfo())) {
        try {
          client.thrift().unlock(new UnlockRequest(lock.getLockid()));
        } catch (NoSuchLockException anotherWasQuicker) {
          // It is gone either way.
        }
      }
    }
  }

  /** A failure before the swap is sent leaves no doubt about its outcome. */
  private static <T> T certainly(Supplier<T> locking) {
    try {
      return locking.get();
    } catch (SkepException e) {
      throw e.code() == ErrorCode.CATALOG_FAILED
          ? ErrorCode.COMMIT_FAILED.raise("cannot lock the table in " + e.detail()).causedBy(e)
          : e;
    }
  }
}
