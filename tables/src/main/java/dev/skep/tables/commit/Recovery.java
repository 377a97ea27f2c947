package dev.skep.tables.commit;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warning;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.transaction.TransactionStore;
import dev.skep.tables.commit.CatalogObject.ObjectName;
import dev.skep.tables.commit.FileChange.Action;
import dev.skep.tables.commit.JournalEntry.State;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Takes over one commit from a dead process, perhaps days later and after other engines have used
 * its tables. It looks at everything before it changes anything, and can itself die at any step.
 */
final class Recovery {
  private static final int FEW_STEPS = 200;

  private final JournalEntry entry;
  private final Commit commit;
  private final Catalog catalog;
  private final Supplier<TransactionStore> transactions;
  private final Settings settings;
  private final Consumer<String> notes;
  private final Warnings warnings;
  private final FirstFormat firstFormat;

  /** Whether old files may still lie among the new ones in an object store. */
  private boolean removing;

  Recovery(
      JournalEntry entry,
      Commit commit,
      Catalog catalog,
      Supplier<TransactionStore> transactions,
      RecoveryContext context) {
    this.transactions = transactions;
    this.entry = entry;
    this.commit = commit;
    this.catalog = catalog;
    this.settings = context.settings();
    this.notes = context.notes();
    this.warnings = context.warnings();
    this.firstFormat = new FirstFormat(entry, settings);
  }

  /** Whether it takes few steps, and only on file systems whose roots pass the test. */
  boolean isQuick(Predicate<String> reachable) {
    State state = entry.planState().orElse(State.STAGED);
    List<FileChange> changes = entry.exists(state) ? entry.read(state).changes() : List.of();
    return (state == State.STAGED || changes.size() <= FEW_STEPS)
        && changes.stream().allMatch(change -> reachable.test(Locations.root(change.path())));
  }

  /** Throws if the statement's tables are not whole afterwards. */
  void run() {
    State state = entry.planState().orElse(null);
    if (state != null) {
      String statement = describe(entry.resources().orElse(Set.of()));
      notes.accept("Recovering " + statement + ".");
      try {
        settle(state);
      } catch (SkepException e) {
        if (entry.exists(State.APPLIED) && !removing) {
          warnings.merge(new Warning("old files could not be deleted", 1, e.detail()));
        } else if (e.code() == ErrorCode.RECOVERY_STOPPED || e.code() == ErrorCode.CANCELLED) {
          throw e;
        } else {
          throw ErrorCode.COMMIT_FAILED
              .raise(statement + " cannot be recovered for now: " + e.detail())
              .causedBy(e);
        }
      }
    }
    try {
      if (entry.planState().isEmpty() && entry.exists(State.STAGED)) {
        if (state == null) {
          notes.accept("Deleting the files that an interrupted session had staged.");
        }
        CommitPlan staged = read(State.STAGED);
        PendingTransaction.in(staged).ifPresent(each -> each.abort(transactions.get()));
        commit.discard(staged.changes().stream().map(FileChange::path).toList());
      }
      entry.deleteDrafts();
    } catch (SkepException e) {
      warnings.merge(new Warning("old files could not be deleted", 1, e.detail()));
    }
  }

  static String describe(Set<String> resources) {
    return "an interrupted statement" + (resources.isEmpty() ? "" : " on " + names(resources));
  }

  /** The tables, or else the directories, that a statement had locked. */
  private static String names(Set<String> resources) {
    List<String> tables =
        resources.stream()
            .filter(each -> Locations.root(each).isEmpty() && !PendingTransaction.isResource(each))
            .toList();
    List<String> paths =
        resources.stream().filter(each -> !each.endsWith(PendingMark.SUFFIX)).toList();
    return String.join(", ", tables.isEmpty() ? paths : tables);
  }

  /** Undoes or finishes the plan, and adds a warning that says which. */
  private void settle(State found) {
    CommitPlan plan = read(found);
    State state = found;
    if (found == State.COMMITTED
        && PendingTransaction.in(plan).filter(each -> each.abort(transactions.get())).isPresent()) {
      commit.advance(State.COMMITTED, State.MOVING);
      state = State.MOVING;
    }
    boolean old = plan.catalogBefore() == null;
    MovedFiles files =
        old ? firstFormat.files(plan, state) : MovedFiles.byFingerprint(plan, entry, settings);
    String outcome;
    try {
      if (state == State.MOVING && !old && canResume(plan, files)) {
        commit.resume(plan);
        outcome = finish(plan, State.COMMITTED, files);
      } else {
        outcome = state == State.MOVING ? undo(plan, files) : finish(plan, state, files);
      }
    } catch (ConflictException conflict) {
      throw stop(plan, entry.planState().orElse(state), conflict);
    }
    warnings.merge(
        new Warning(
            "an interrupted statement was recovered",
            1,
            "its changes to " + names(plan.resources()) + " " + outcome));
  }

  /**
   * A store may carry out the dead process's last copies at any time, even after they were undone.
   * So there it is safer to go on, which makes them harmless.
   */
  private boolean canResume(CommitPlan plan, MovedFiles files) {
    // The folders of a Metastore's transaction, which is aborted by now, are seen by nobody.
    if (PendingTransaction.in(plan).isPresent() || !files.canResume()) {
      return false;
    }
    try {
      PendingEdit edit = compare(plan, State.MOVING);
      edit.remainder();
      return edit.replacedSince().isEmpty();
    } catch (ConflictException e) {
      return false;
    }
  }

  private String undo(CommitPlan plan, MovedFiles files) {
    Set<FileChange> takenBack = files.toTakeBack();
    Optional<ObjectName> replaced = compare(plan, State.MOVING).replacedSince();
    // Partitions are added before a transaction commits, and stay if it does not, as in Hive.
    boolean edited = PendingTransaction.in(plan).isPresent();
    if (replaced.isPresent() && !edited && (!takenBack.isEmpty() || files.anySetAside())) {
      throw new ConflictException(replaced.get() + " has been created, dropped or moved since");
    }
    files.checkNothingGained(takenBack);
    commit.undo(plan, takenBack, replaced.isEmpty());
    return "were undone";
  }

  private String finish(CommitPlan plan, State state, MovedFiles files) {
    if (state == State.COMMITTED) {
      try {
        PendingEdit edit = compare(plan, state);
        List<CatalogChange> remainder = edit.remainder();
        if (edit.isDue()) {
          files.checkInPlace(edit.removesAnything());
        }
        commit.editCatalog(() -> catalog.apply(remainder));
      } catch (ConflictException conflict) {
        if (files.anyRemain()) {
          throw conflict;
        }
        commit.finish(plan, false, warnings);
        return "were given up, as " + conflict.getMessage();
      }
    }
    removing = true;
    commit.inStores(plan).remove(/* late= */ true, warnings);
    removing = false;
    boolean ownsDirectories =
        plan.changes(Action.DELETE_IF_EMPTY).isEmpty()
            || compare(plan, entry.planState().orElse(state)).isStillRemoved();
    commit.finish(plan, ownsDirectories, warnings);
    return "were completed";
  }

  /** One of the entry's files, in today's terms. */
  private CommitPlan read(State state) {
    CommitPlan plan = entry.read(state);
    return plan.catalogBefore() == null ? firstFormat.upgrade(plan) : plan;
  }

  private PendingEdit compare(CommitPlan plan, State state) {
    List<CatalogChange> found = CatalogSnapshot.touchedBy(plan.catalogEdit(), catalog).asChanges();
    CatalogSnapshot now = CatalogSnapshot.of(entry.format().asStored(found));
    List<CatalogChange> before =
        Objects.requireNonNullElseGet(
            plan.catalogBefore(), () -> firstFormat.catalogBefore(plan, state, now));
    return new PendingEdit(plan.catalogEdit(), before, now);
  }

  private SkepException stop(CommitPlan plan, State state, ConflictException conflict) {
    Set<String> holding =
        plan.changes(Action.SET_ASIDE).stream()
            .flatMap(change -> entry.stagingDirectoryOf(change.destination()).stream())
            .collect(Collectors.toCollection(TreeSet::new));
    String verb = state == State.MOVING ? "undone" : "finished";
    return ErrorCode.RECOVERY_STOPPED.raise(
        describe(plan.resources()),
        verb,
        conflict.getMessage(),
        entry.pattern(),
        holding.isEmpty()
            ? ""
            : " The files that it replaced or dropped stay in "
                + String.join(" and ", holding)
                + " until you delete them.");
  }
}
