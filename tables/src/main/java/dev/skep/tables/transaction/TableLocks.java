package dev.skep.tables.transaction;

import dev.skep.exec.setting.Settings;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.Target;
import dev.skep.semantic.transaction.CompactionRequest;
import dev.skep.semantic.transaction.LockMode;
import dev.skep.semantic.transaction.TableLock;
import dev.skep.semantic.transaction.WriteKind;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The locks that Hive's DbTxnManager would take for a statement. They are taken before partitions
 * are pruned, so they cover whole tables, unless an insert names its partition.
 */
final class TableLocks {
  private final Settings settings;
  private final boolean plainTablesToo;
  private final Set<TableLock> locks = new LinkedHashSet<>();

  private TableLocks(Settings settings, boolean plainTablesToo) {
    this.settings = settings;
    this.plainTablesToo = plainTablesToo;
  }

  static List<TableLock> of(
      AnalyzedStatement statement, boolean plainTablesToo, Settings settings) {
    TableLocks plan = new TableLocks(settings, plainTablesToo);
    if (statement instanceof AnalyzedStatement.Command command) {
      if (command.outputs().isEmpty()) {
        return List.of();
      }
      command.outputs().forEach(output -> plan.change(output, command.operation()));
    }
    statement.targets().forEach(plan::write);
    for (Entity input : statement.inputs()) {
      Table table = input.table();
      if (table != null && !plan.covers(table)) {
        plan.add(table, null, LockMode.SHARED_READ, null);
      }
    }
    return List.copyOf(plan.locks);
  }

  private void write(Target.Stored target) {
    if (target instanceof Target.Changes changes) {
      boolean deletes = changes.kind() == Target.ChangeKind.DELETE;
      Table table = changes.recorded();
      add(
          table,
          null,
          table.isTransactional() ? updating() : LockMode.EXCLUSIVE,
          deletes ? WriteKind.DELETE : WriteKind.UPDATE);
    } else if (target instanceof Target.IntoTable into) {
      Table table = into.recorded();
      boolean named = table.isPartitioned() && into.dynamicColumns().isEmpty();
      add(
          table,
          named ? PartitionNames.of(table, into.staticValues()) : null,
          inserting(table, into.mode()),
          into.mode() == Target.Mode.OVERWRITE ? WriteKind.UPDATE : WriteKind.INSERT);
    }
  }

  private LockMode inserting(Table table, Target.Mode mode) {
    boolean exclusiveUpdates = settings.get(TransactionSettings.EXCLUSIVE_UPDATES);
    return switch (mode) {
      case CREATE -> LockMode.EXCLUSIVE;
      case OVERWRITE ->
          !table.isTransactional()
                  || (exclusiveUpdates && settings.get(TransactionSettings.EXCLUSIVE_OVERWRITES))
              ? LockMode.EXCLUSIVE
              : LockMode.EXCL_WRITE;
      case APPEND -> {
        if (table.isTransactional()) {
          yield exclusiveUpdates ? LockMode.SHARED_READ : LockMode.SHARED_WRITE;
        }
        yield settings.get(TransactionSettings.STRICT_LOCKING)
            ? LockMode.EXCLUSIVE
            : LockMode.SHARED_READ;
      }
    };
  }

  private LockMode updating() {
    return settings.get(TransactionSettings.EXCLUSIVE_UPDATES)
        ? LockMode.EXCL_WRITE
        : LockMode.SHARED_WRITE;
  }

  private void change(Entity output, String operation) {
    Table table = output.table();
    if (table != null) {
      switch (operation) {
        case "LOAD", "IMPORT" -> add(table, null, LockMode.EXCLUSIVE, WriteKind.INSERT);
        case "TRUNCATETABLE" -> add(table, null, LockMode.EXCLUSIVE, WriteKind.UPDATE);
        case CompactionRequest.OPERATION,
            "ANALYZE_TABLE",
            "ALTERTABLE_ADDPARTS",
            "ALTERTABLE_TOUCH" ->
            add(table, null, LockMode.SHARED_READ, null);
        default -> add(table, null, LockMode.EXCLUSIVE, null);
      }
    } else if (output.kind() == Entity.Kind.DATABASE && plainTablesToo) {
      locks.add(new TableLock(output.name(), null, null, LockMode.EXCLUSIVE, false, null, false));
    }
  }

  private boolean covers(Table table) {
    return locks.stream()
        .anyMatch(
            lock ->
                lock.table() != null
                    && lock.partition() == null
                    && lock.tableName().equals(table.name()));
  }

  private void add(
      Table table, @Nullable String partition, LockMode type, @Nullable WriteKind write) {
    boolean transactional = table.isTransactional();
    if (table.temporary() || !(transactional || locksPlain(table))) {
      return;
    }
    WriteKind recorded = transactional ? write : null;
    locks.add(
        new TableLock(
            table.name().database(),
            table.name().table(),
            partition,
            type,
            transactional,
            recorded,
            recorded != null && partition == null && table.isPartitioned()));
  }

  /**
   * An Iceberg table's commit takes the Metastore's lock by itself, and would wait for this one.
   */
  private boolean locksPlain(Table table) {
    return plainTablesToo
        && table.kind() != Table.Kind.VIEW
        && !IcebergRecord.is(table)
        && (table.kind() != Table.Kind.EXTERNAL || settings.get(TransactionSettings.LOCK_EXTERNAL));
  }
}
