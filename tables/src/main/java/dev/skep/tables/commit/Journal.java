package dev.skep.tables.commit;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warning;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.semantic.transaction.TransactionStore;
import dev.skep.semantic.transaction.TransactionalCatalog;
import dev.skep.tables.commit.JournalEntry.State;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The locks and the commits' entries that the processes of one warehouse share, in a local
 * directory. Each commit holds a lock on its own id, so an entry whose lock is free has lost its
 * process. Whoever recovers it takes that lock, after one that tells others to wait for the result.
 */
public final class Journal implements AutoCloseable {
  private static final String RECOVERY = "recovery";

  private final String directory;
  private final JournalFormat format;
  private final TransactionalCatalog catalog;
  private final LockFile lockFile;

  /** The ids that {@link #sweep} has dealt with. A session looks at each only once. */
  private final Set<String> passedOver = ConcurrentHashMap.newKeySet();

  /** The same for {@link #tryToRecover}. */
  private final Set<String> tried = ConcurrentHashMap.newKeySet();

  /**
   * @param warehouse the location to which paths are relative
   * @param catalog the one that the processes share
   */
  public Journal(Path home, String warehouse, TransactionalCatalog catalog) {
    this.directory = Locations.local(home.resolve("journal").toString());
    Volume.of(directory, Settings.EMPTY).createDirectories(directory);
    this.format = new JournalFormat(warehouse);
    this.catalog = catalog;
    this.lockFile = LockFile.in(home);
  }

  /** An empty set of locks. Locks of different kinds on one resource are unrelated. */
  public Locks locks(String kind, Settings settings, BooleanSupplier cancelled) {
    return new Locks(lockFile, kind, settings, cancelled);
  }

  /** The catalog's, for which this journal's locks tell living processes from dead ones. */
  public TransactionStore transactions() {
    return catalog.transactions(new LockedPresence(lockFile));
  }

  public Commit begin(Settings settings) {
    while (true) {
      String id = Long.toHexString(new SplittableRandom().nextLong());
      if (lockFile.tryLock(id, false)) {
        return commit(new JournalEntry(directory, id, format), settings, () -> false);
      }
    }
  }

  /**
   * Finishes or undoes what dead processes left of some resources, or waits for whoever is at it,
   * or throws. Whoever has just taken locks calls this before looking at what they guard, which is
   * why recovery needs no locks on tables itself.
   *
   * @return whether files or the catalog may have changed
   */
  public boolean recover(Predicate<String> needed, RecoveryContext context) {
    boolean changed = false;
    for (JournalEntry entry : entries(JournalEntry::isPlan)) {
      Set<String> held = entry.resources().orElse(null);
      // An entry that does not say what it holds back may hold back anything.
      if (held == null || !(held.isEmpty() || held.stream().anyMatch(needed))) {
        continue;
      }
      boolean wasApplied = entry.exists(State.APPLIED);
      try (Locks turn = locks(RECOVERY, context.settings(), context.cancelled())) {
        turn.replaceWith(new TreeMap<>(Map.of(turnOf(entry), Locks.Mode.EXCLUSIVE)));
        if (lockFile.tryLock(entry.id(), false)) {
          try (Commit commit = commit(entry, context.settings(), context.cancelled())) {
            new Recovery(entry, commit, catalog, this::transactions, context).run();
          }
          changed |= !wasApplied;
        }
      }
    }
    return changed;
  }

  /** Like {@link #recover}, for a look at one resource without locks. It never waits or fails. */
  public void tryToRecover(String resource, RecoveryContext context) {
    for (JournalEntry entry : entries(JournalEntry::isPlan)) {
      if (entry.resources().filter(held -> held.contains(resource)).isPresent()
          && tried.add(entry.id())) {
        try {
          if (!ifAbandoned(entry, context, Recovery::run)) {
            tried.remove(entry.id());
          }
        } catch (SkepException e) {
          // A statement that goes on to lock the resource will meet the same failure.
        }
      }
    }
  }

  /**
   * Recovers in passing what nobody has asked for, so that other engines soon see whole tables. It
   * never waits or fails, and leaves what is large, or on a file system that might not answer.
   *
   * @param reachable tests the roots of file systems
   */
  public void sweep(Predicate<String> reachable, RecoveryContext context) {
    for (JournalEntry entry : entries(name -> true)) {
      if (passedOver.contains(entry.id())) {
        continue;
      }
      try {
        ifAbandoned(
            entry,
            context,
            recovery -> {
              if (recovery.isQuick(reachable)) {
                passedOver.add(entry.id());
                recovery.run();
              } else if (entry.planState().isPresent()) {
                passOver(
                    entry,
                    "the next statement that uses its tables will do that",
                    context.warnings());
              }
            });
      } catch (SkepException e) {
        tried.add(entry.id());
        boolean stopped = e.code() == ErrorCode.RECOVERY_STOPPED;
        passOver(
            entry,
            stopped ? "a query on its tables says what to do" : e.detail(),
            context.warnings());
      }
    }
  }

  @Override
  public void close() {
    lockFile.close();
  }

  /** Returns false at once if the entry's process lives, or if another is recovering it. */
  private boolean ifAbandoned(
      JournalEntry entry, RecoveryContext context, Consumer<Recovery> action) {
    try (Locks turn = locks(RECOVERY, context.settings(), context.cancelled())) {
      if (!turn.tryExclusive(turnOf(entry)) || !lockFile.tryLock(entry.id(), false)) {
        return false;
      }
      try (Commit commit = commit(entry, context.settings(), context.cancelled())) {
        action.accept(new Recovery(entry, commit, catalog, this::transactions, context));
      }
      return true;
    }
  }

  private void passOver(JournalEntry entry, String reason, Warnings warnings) {
    passedOver.add(entry.id());
    String statement = Recovery.describe(entry.resources().orElse(Set.of()));
    warnings.merge(new Warning(statement + " is yet to be recovered", 1, reason));
  }

  private static String turnOf(JournalEntry entry) {
    return "the journal entry " + entry.id();
  }

  /** Those with a file whose name passes the test. A draft's name has a dot before the id. */
  private List<JournalEntry> entries(Predicate<String> test) {
    return Volume.of(directory, Settings.EMPTY).list(directory).stream()
        .map(file -> file.name().substring(file.name().startsWith(".") ? 1 : 0))
        .filter(name -> name.indexOf('.') > 0 && test.test(name))
        .map(name -> name.substring(0, name.indexOf('.')))
        .distinct()
        .map(id -> new JournalEntry(directory, id, format))
        .toList();
  }

  private Commit commit(JournalEntry entry, Settings settings, BooleanSupplier abandoned) {
    return new Commit(entry, catalog, settings, abandoned, () -> lockFile.unlock(entry.id()));
  }
}
