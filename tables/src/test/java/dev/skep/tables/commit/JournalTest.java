package dev.skep.tables.commit;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.embedded.SqliteCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class JournalTest {
  private static final Settings IMPATIENT =
      Settings.EMPTY.with(CommitSettings.LOCK_TIMEOUT.key(), "0");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final SqliteCatalog catalog = SqliteCatalog.inMemory("file:/warehouse");
  private Journal journal;

  @Before
  public void open() throws IOException {
    journal = new Journal(folder.newFolder("home").toPath(), "file:/warehouse", catalog);
  }

  @After
  public void close() {
    journal.close();
    catalog.close();
  }

  @Test
  public void whileOneTableIsRecoveredOnlyItsUsersWait() throws IOException {
    Path table = crashAfterCreatingADirectory("t");
    Path other = crashAfterCreatingADirectory("other");
    Consumer<String> meanwhile =
        note -> {
          assertTrue(journal.recover("other"::equals, quietly()));
          journal.sweep(root -> true, quietly());
          assertFalse(Files.exists(other));
          assertTrue(Files.exists(table));
          assertEquals(
              ErrorCode.LOCK_TIMEOUT,
              assertThrows(SkepException.class, () -> journal.recover("t"::equals, quietly()))
                  .code());
        };
    journal.recover(
        "t"::equals, new RecoveryContext(IMPATIENT, () -> false, meanwhile, new Warnings(false)));
    assertFalse(Files.exists(table) || Files.exists(other));
  }

  @Test
  public void aSweepLeavesFileSystemsThatMightNotAnswer() throws IOException {
    Path table = crashAfterCreatingADirectory("t");
    journal.sweep(root -> false, quietly());
    assertTrue(Files.exists(table));
    journal.tryToRecover("t", quietly());
    assertFalse(Files.exists(table));
  }

  @Test
  public void recoveryLeavesALiveCommitAlone() throws IOException {
    Path staged = folder.newFile().toPath();
    try (Commit commit = journal.begin(Settings.EMPTY)) {
      commit.deleteAtEnd("file:" + staged);
      journal.sweep(root -> true, quietly());
      assertTrue(Files.exists(staged));
    }
    assertFalse(Files.exists(staged));
  }

  @Test
  public void anEntryThatNamesNoTablesHoldsBackAll() throws IOException {
    Path entry = folder.getRoot().toPath().resolve("home/journal/1f.moving");
    Files.write(entry, new byte[] {0, 0, 0, 4});
    String refusal =
        assertThrows(SkepException.class, () -> journal.recover("t"::equals, quietly())).detail();
    assertTrue(refusal, refusal.contains("version 4, which only a newer Skep"));
    assertTrue(Files.exists(entry));
  }

  @Test
  public void anExclusiveLockWaitsForTheLastSharer() {
    try (Locks first = lock(Locks.Mode.SHARED);
        Locks second = lock(Locks.Mode.SHARED)) {
      first.replaceWith(new TreeMap<>());
      assertEquals(
          ErrorCode.LOCK_TIMEOUT,
          assertThrows(SkepException.class, () -> lock(Locks.Mode.EXCLUSIVE)).code());
      second.replaceWith(new TreeMap<>(Map.of("t", Locks.Mode.EXCLUSIVE)));
      assertThrows(SkepException.class, () -> lock(Locks.Mode.SHARED));
    }
    lock(Locks.Mode.EXCLUSIVE).close();
  }

  private Locks lock(Locks.Mode mode) {
    Locks locks = journal.locks("data", IMPATIENT, () -> false);
    locks.replaceWith(new TreeMap<>(Map.of("t", mode)));
    return locks;
  }

  private Path crashAfterCreatingADirectory(String resource) {
    Path directory = folder.getRoot().toPath().resolve(resource);
    List<FileChange> changes = List.of(FileChange.createDirectory("file:" + directory));
    try (Commit commit = journal.begin(IMPATIENT.with(CommitSettings.CRASH_AT_STEP.key(), "3"))) {
      assertThrows(
          SkepException.class,
          () ->
              commit.publish(
                  Set.of(resource), changes, Set.of(), List.of(), () -> {}, new Warnings(false)));
    }
    assertTrue(Files.exists(directory));
    return directory;
  }

  private static RecoveryContext quietly() {
    return new RecoveryContext(IMPATIENT, () -> false, note -> {}, new Warnings(false));
  }
}
