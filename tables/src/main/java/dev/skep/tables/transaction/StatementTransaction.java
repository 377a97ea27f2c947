package dev.skep.tables.transaction;

import dev.skep.exec.scan.ValidWriteIds;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.transaction.CompactionRequest;
import dev.skep.semantic.transaction.LockMode;
import dev.skep.semantic.transaction.OpenTransaction;
import dev.skep.semantic.transaction.PartitionWrites;
import dev.skep.semantic.transaction.TableLock;
import dev.skep.semantic.transaction.TransactionRequest;
import dev.skep.semantic.transaction.TransactionRequest.Purpose;
import dev.skep.semantic.transaction.TransactionStore;
import dev.skep.semantic.transaction.WriteKind;
import dev.skep.tables.commit.Commit;
import dev.skep.tables.commit.CommitSettings;
import dev.skep.tables.commit.PendingTransaction;
import dev.skep.tables.layout.WriteIds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One statement's transaction in the catalog. A statement on plain tables has none, unless it is to
 * take a Metastore's locks. The steps are {@link #begin}, {@link #takeSnapshots}, {@link #prepare}
 * before the journal publishes the files, and {@link #commit} as its last step.
 */
public final class StatementTransaction implements WriteIds, AutoCloseable {
  private final Supplier<TransactionStore> store;
  private final TemporaryWriteIds temporary;
  private final Commit commit;
  private final AnalyzedStatement statement;
  private final Settings settings;
  private final BooleanSupplier cancelled;
  private final Map<TableName, ValidWriteIds> snapshots = new HashMap<>();
  private final Map<TableName, Long> writeIds = new HashMap<>();
  private final Map<TableName, Integer> writers = new HashMap<>();
  private final Map<TableName, Set<List<String>>> written = new HashMap<>();
  private final List<PartitionWrites> writes = new ArrayList<>();
  private boolean lockedToWrite;
  private volatile boolean ended;
  private volatile @Nullable OpenTransaction open;

  public StatementTransaction(
      Supplier<TransactionStore> store,
      TemporaryWriteIds temporary,
      Commit commit,
      AnalyzedStatement statement,
      Settings settings,
      BooleanSupplier cancelled) {
    this.store = store;
    this.temporary = temporary;
    this.commit = commit;
    this.statement = statement;
    this.settings = settings;
    this.cancelled = cancelled;
  }

  /** Waits for the catalog's locks. They come before those of the operating system. */
  public void begin() {
    boolean plainTablesToo =
        settings.get(TransactionSettings.CONCURRENCY) && store.get().grantsLocks();
    if (!plainTablesToo && transactionalTables().findAny().isEmpty()) {
      return;
    }
    List<TableLock> locks = TableLocks.of(statement, plainTablesToo, settings);
    if (!locks.isEmpty()) {
      lockedToWrite = locks.stream().anyMatch(lock -> lock.write() != null);
      open(purpose(locks), locks);
    }
  }

  /** No commit on the statement's tables may be under way on this machine. */
  public void takeSnapshots() {
    Set<TableName> shared =
        transactionalTables()
            .filter(table -> !table.temporary())
            .map(Table::name)
            .collect(Collectors.toSet());
    OpenTransaction transaction = open;
    if (!shared.isEmpty() && transaction != null) {
      snapshots.putAll(transaction.snapshots(shared));
    }
  }

  @Override
  public synchronized ValidWriteIds snapshot(Table table) {
    return snapshots.computeIfAbsent(table.name(), name -> latest(table));
  }

  @Override
  public synchronized long writeId(Table table) {
    snapshot(table);
    return writeIds.computeIfAbsent(
        table.name(), name -> table.temporary() ? temporary.next(name) : writing().writeId(name));
  }

  @Override
  public synchronized int nextStatementId(Table table) {
    return writers.merge(table.name(), 1, Integer::sum) - 1;
  }

  @Override
  public synchronized void wrote(Table table, List<List<String>> partitionValues, WriteKind kind) {
    written.computeIfAbsent(table.name(), name -> new HashSet<>()).addAll(partitionValues);
    if (table.isPartitioned() && !table.temporary() && !partitionValues.isEmpty()) {
      List<String> names =
          partitionValues.stream().map(values -> PartitionNames.of(table, values)).toList();
      writes.add(new PartitionWrites(table.name(), writeId(table), kind, names));
    }
  }

  /** Throws if the transaction has been aborted, and may have lost its locks. */
  public void prepare() {
    OpenTransaction transaction = open;
    if (transaction != null) {
      transaction.prepare(writes);
    }
  }

  public void commit() {
    OpenTransaction transaction = open;
    if (transaction != null) {
      transaction.commit();
      ended = true;
    }
  }

  @Override
  public void close() {
    OpenTransaction transaction = open;
    if (transaction != null) {
      transaction.close();
    }
  }

  /** The values of the partitions that the statement has written. */
  public synchronized Set<List<String>> written(Table table) {
    return written.getOrDefault(table.name(), Set.of());
  }

  /** The transaction, if it would keep its locks for a while after this process died. */
  public Optional<PendingTransaction> pending() {
    return Optional.ofNullable(open)
        .filter(transaction -> store.get().grantsLocks())
        .map(transaction -> new PendingTransaction(transaction.id()));
  }

  /** Whether files count only once it commits. Otherwise it is there just for its locks. */
  public synchronized boolean hasWrites() {
    return open != null && !ended && (compacts() || lockedToWrite || !writeIds.isEmpty());
  }

  public TransactionStore store() {
    return store.get();
  }

  long id() {
    return writing().id();
  }

  /** What has been committed by now. */
  ValidWriteIds latest(Table table) {
    TableName name = table.name();
    return table.temporary()
        ? ValidWriteIds.upTo(temporary.last(name))
        : Objects.requireNonNull(store.get().snapshots(Set.of(name)).get(name));
  }

  /** Whether the catalog knows of no other open transaction. */
  boolean isAlone() {
    long own = id();
    return store.get().transactions().stream().allMatch(each -> each.aborted() || each.id() == own);
  }

  private Stream<Table> transactionalTables() {
    return Stream.concat(statement.inputs().stream(), statement.outputs().stream())
        .flatMap(entity -> Stream.ofNullable(entity.table()))
        .filter(Table::isTransactional);
  }

  private boolean compacts() {
    return statement.operation().equals(CompactionRequest.OPERATION);
  }

  private Purpose purpose(List<TableLock> locks) {
    if (compacts()) {
      return Purpose.COMPACT;
    }
    boolean reads =
        locks.stream()
            .allMatch(lock -> lock.type() == LockMode.SHARED_READ && lock.write() == null);
    return reads && !(statement instanceof AnalyzedStatement.Command)
        ? Purpose.READ
        : Purpose.WRITE;
  }

  /** A statement that converts a table has found none that is transactional. */
  private OpenTransaction writing() {
    OpenTransaction transaction = open;
    return transaction == null ? open(Purpose.WRITE, List.of()) : transaction;
  }

  private OpenTransaction open(Purpose purpose, List<TableLock> locks) {
    Duration patience = Duration.ofSeconds(settings.get(CommitSettings.LOCK_TIMEOUT));
    OpenTransaction transaction =
        store
            .get()
            .begin(
                new TransactionRequest(
                    purpose,
                    locks,
                    CoreSettings.user(settings),
                    patience,
                    cancelled,
                    id -> commit.belongsTo(new PendingTransaction(id))));
    open = transaction;
    return transaction;
  }
}
