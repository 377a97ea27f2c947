package dev.skep.tables.warehouse;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Warning;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.commit.Commit;
import dev.skep.tables.commit.Locks;
import dev.skep.tables.files.FilePlan;
import dev.skep.tables.layout.PartitionFiles;
import dev.skep.tables.layout.PendingChanges;
import dev.skep.tables.layout.RowChanges;
import dev.skep.tables.layout.TableWriter;
import dev.skep.tables.transaction.CompactionRun;
import dev.skep.tables.transaction.StatementTransaction;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A transaction on the real warehouse. */
final class LockedTransaction implements Transaction {
  private final Committer committer;
  private final Catalog catalog;
  private final AnalyzedStatement statement;
  private final TaskEnvironment environment;
  private final Runnable beforePublishing;
  private final Receipt receipt;
  private final Settings settings;
  private final BooleanSupplier cancelled;
  private final LockPlan locks;
  private final Locks writerLocks;
  private final Locks dataLocks;
  private final Locks snapshotLocks;
  private final StatementTransaction recorded;
  private final Commit commit;
  private final FilePlan files;
  private final TableLayouts layouts;
  private final Map<Target, TableWriter> writers = new LinkedHashMap<>();
  private final Warnings warnings = new Warnings(false);
  private boolean closed;

  LockedTransaction(
      Committer committer,
      AnalyzedStatement statement,
      TaskEnvironment environment,
      Runnable beforePublishing,
      Runnable whileLockedOut,
      Receipts receipts) {
    this.receipt = new Receipt(receipts);
    this.committer = committer;
    this.catalog = committer.catalog();
    this.statement = statement;
    this.environment = environment;
    this.beforePublishing = beforePublishing;
    this.settings = environment.settings();
    this.cancelled = environment.cancelled();
    BooleanSupplier stopsWaiting =
        () -> {
          whileLockedOut.run();
          return environment.cancelled().getAsBoolean();
        };
    this.commit = committer.journal().begin(settings);
    this.recorded = committer.transactionFor(statement, commit, settings, stopsWaiting);
    this.layouts = new TableLayouts(catalog, settings, recorded, receipt, committer.overlay());
    this.locks = LockPlan.of(statement);
    this.writerLocks = committer.journal().locks("writer", settings, stopsWaiting);
    this.dataLocks = committer.journal().locks("data", settings, stopsWaiting);
    this.snapshotLocks = committer.journal().locks("snapshot", settings, stopsWaiting);
    List<String> tables =
        statement.outputs().stream()
            .flatMap(output -> Stream.ofNullable(output.table()))
            .filter(table -> table.kind() != Table.Kind.VIEW)
            .map(table -> table.storage().location())
            .toList();
    Set<String> databases =
        Stream.concat(statement.outputs().stream(), statement.inputs().stream())
            .flatMap(entity -> Stream.ofNullable(entity.table()))
            .map(table -> table.name().database())
            .collect(Collectors.toCollection(LinkedHashSet::new));
    this.files =
        new FilePlan(
            commit,
            tables,
            settings,
            cancelled,
            committer.protectedDirectories(databases, settings),
            warnings);
  }

  /** Takes the locks, and tells whether the tables are still as the analysis found them. */
  boolean lock() {
    recorded.begin();
    writerLocks.replaceWith(locks.writing());
    dataLocks.replaceWith(locks.reading());
    snapshotLocks.replaceWith(locks.snapshotting());
    if (committer.recoverFor(locks)
        || !statement.inputs().stream().map(Entity::table).allMatch(this::isCurrent)) {
      return false;
    }
    recorded.takeSnapshots();
    snapshotLocks.close();
    for (Target.Stored target : statement.targets()) {
      if (target instanceof Target.Changes) {
        continue;
      } else if (target instanceof Target.IntoTable into) {
        if (into.mode() == Target.Mode.CREATE) {
          checkCanCreate(into.table());
        } else if (!isCurrent(into.recorded())) {
          return false;
        }
      }
      writers.put(target, layouts.writer(target, writers.size(), files));
    }
    return true;
  }

  @Override
  public TableLayouts layouts() {
    return layouts;
  }

  @Override
  public CommandResult run(AnalyzedStatement.Command command) {
    PendingChanges changes = new PendingChanges(cancelled);
    CommandEffects effects =
        new CommandEffects(layouts, changes, () -> Optional.of(recorded.store()));
    command.action().accept(effects);
    effects.compaction().ifPresent(this::compact);
    changes.doLongWork(environment);
    if (!changes.isEmpty()) {
      changes.stageFiles(files);
      lockForPublishing();
      changes.planFiles(files);
      beginReceipt(changes.catalogChanges(), !changes.catalogChanges().isEmpty());
      changes.ownCommits().forEach(Runnable::run);
      if (command.operation().equals("ALTERTABLE_RENAMEPART")) {
        upkeep().beforeRenaming(changes.catalogChanges());
      }
      publish(changes.catalogChanges(), () -> {});
    }
    recorded.commit();
    return effects.result();
  }

  @Override
  public void beginChanges(Target.Changes target, List<PartitionFiles> scanned) {
    writers.put(target, layouts.changes(target).writer(target, scanned, writers.size(), files));
  }

  @Override
  public Step writer(Target target) {
    Step step = Objects.requireNonNull(writers.get(target), "not this statement's target").step();
    return target instanceof Target.Changes changes ? RowChanges.checked(changes, step) : step;
  }

  @Override
  public void commit(List<Serializable> notes) {
    if (writers.isEmpty()) {
      recorded.commit();
      return;
    }
    dataLocks.close();
    Map<Target, TableWriter.Staged> staged = new LinkedHashMap<>();
    writers.forEach((target, writer) -> staged.put(target, writer.stage(notes, environment)));
    lockForPublishing();
    List<CatalogChange> changes = new ArrayList<>();
    staged.values().forEach(each -> changes.addAll(each.plan(warnings)));
    beginReceipt(changes, !changes.isEmpty() || !files.changes().isEmpty());
    staged.forEach(
        (target, each) -> {
          if (!(target instanceof Target.IntoTable into
              && receipt.alreadyCommitted().contains(into.table().name()))) {
            each.commit();
          }
        });
    MaterializedWrite.of(statement, catalog, layouts)
        .ifPresent(view -> view.complete(changes, files));
    publish(changes, () -> {});
  }

  @Override
  public long rowsDeletedUnread() {
    return writers.values().stream().mapToLong(TableWriter::rowsDeletedUnread).sum();
  }

  @Override
  public List<Warning> warnings() {
    return warnings.list();
  }

  /** The commit goes first: whoever gets the locks next must find an unfinished one abandoned. */
  @Override
  public void close() {
    if (!closed) {
      closed = true;
      try (writerLocks;
          dataLocks;
          snapshotLocks;
          recorded;
          commit) {
        writers.values().forEach(TableWriter::close);
      }
    }
  }

  private void compact(CompactionRun compaction) {
    upkeep().beforeCompacting(compaction);
    compaction.run(
        recorded,
        files,
        environment,
        beforeCommit -> {
          lockForPublishing();
          beginReceipt(List.of(), true);
          publish(List.of(), beforeCommit);
        });
  }

  private Upkeep upkeep() {
    return new Upkeep(statement, recorded, layouts, catalog, dataLocks, settings, warnings);
  }

  private void lockForPublishing() {
    beforePublishing.run();
    dataLocks.replaceWith(locks.publishing());
    snapshotLocks.replaceWith(locks.appending());
    committer.recoverFor(locks);
    createdTransactionalTable().ifPresent(this::checkCanCreate);
    if (cancelled.getAsBoolean()) {
      throw ErrorCode.CANCELLED.raise();
    }
  }

  /** Of a command that also edits the catalog, no part counts by itself: it can be run anew. */
  private void beginReceipt(List<CatalogChange> changes, boolean journaled) {
    receipt.begin(
        statement,
        journaled && writers.isEmpty() ? Set.of() : TableLayouts.committingOnTheirOwn(statement),
        journaled,
        committer.temporaryTables().changedBy(statement, changes));
  }

  private void publish(List<CatalogChange> changes, Runnable beforeCommit) {
    InsertEvents events = InsertEvents.of(changes, files, catalog, settings);
    recorded.prepare();
    if (createdTransactionalTable().isPresent()) {
      // Nobody sees the write before the table, which a crash thus cannot leave without its rows.
      recorded.commit();
    }
    Set<String> resources = locks.published();
    Runnable afterEdit = beforeCommit;
    if (recorded.hasWrites()) {
      recorded.pending().ifPresent(pending -> resources.add(pending.resource()));
      afterEdit =
          () -> {
            beforeCommit.run();
            recorded.commit();
          };
    }
    committer.publish(commit, resources, files, changes, afterEdit, receipt, warnings);
    recorded.close();
    if (!locks.appending().isEmpty()) {
      upkeep().afterCommit();
    }
    snapshotLocks.close();
    events.announce(warnings);
  }

  private Optional<Table> createdTransactionalTable() {
    for (Target target : statement.targets()) {
      if (target instanceof Target.IntoTable into && into.mode() == Target.Mode.CREATE) {
        return Optional.of(into.table()).filter(Table::isTransactional);
      }
    }
    return Optional.empty();
  }

  private void checkCanCreate(Table table) {
    catalog.database(table.name().database(), null);
    if (catalog.findTable(table.name()).filter(table::clashesWith).isPresent()) {
      throw ErrorCode.ALREADY_EXISTS.raise("Table " + table.name());
    }
  }

  /**
   * Estimates and the time of the last change do not count: every concurrent insert changes them.
   */
  private boolean isCurrent(@Nullable Table analyzed) {
    return analyzed == null
        || catalog
            .findTable(analyzed.name())
            .filter(now -> withoutEstimates(now).equals(withoutEstimates(analyzed)))
            .isPresent();
  }

  private static Table withoutEstimates(Table table) {
    Map<String, String> rest = Estimates.removeFrom(table.properties());
    rest.remove(Table.LAST_CHANGE);
    return IcebergRecord.withoutVersion(table.withProperties(rest));
  }
}
