package dev.skep.tables.commit;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Volume;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class CommitLogTest {
  private static final Settings IMPATIENT =
      Settings.EMPTY.with(CommitSettings.LOCK_TIMEOUT.key(), "0");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private CommitLog log;
  private boolean catalogIsDown;
  private boolean edited;

  @Before
  public void open() throws IOException {
    log = new CommitLog(folder.newFolder("home").toPath(), edit -> editCatalog());
  }

  @After
  public void close() {
    log.close();
  }

  @Test
  public void recoveryCanItselfCrashAtAnyStep() throws IOException {
    Set<String> outcomes = new HashSet<>();
    for (int crash = 1; crash < 12; crash++) {
      for (int again = 1; again < 7; again++) {
        Path table = oldTable();
        replace(table, crashingAt(crash));
        log.recover(Set.of(), crashingAt(again));
        log.recover(Set.of("t"), Settings.EMPTY);
        assertEquals(edited ? "new" : "old", Files.readString(table.resolve("data")));
        assertEquals(List.of("data"), List.of(table.toFile().list()));
        assertEquals(0, folder.getRoot().toPath().resolve("home/journal").toFile().list().length);
        outcomes.add(Files.readString(table.resolve("data")));
      }
    }
    assertEquals(Set.of("old", "new"), outcomes);
  }

  @Test
  public void aCommitThatCannotBeRecoveredBlocksOnlyItsOwnResources() throws IOException {
    Path table = oldTable();
    replace(table, crashingAt(6));
    catalogIsDown = true;
    log.recover(Set.of("other"), Settings.EMPTY);
    assertThrows(SkepException.class, () -> log.recover(Set.of("t"), Settings.EMPTY));
    catalogIsDown = false;
    log.recover(Set.of("t"), Settings.EMPTY);
    assertTrue(edited);
  }

  @Test
  public void recoveryLeavesALiveCommitAlone() throws IOException {
    Path staged = folder.newFile().toPath();
    try (Commit commit = log.begin(Settings.EMPTY)) {
      commit.deleteAtEnd("file:" + staged);
      log.recover(Set.of(), Settings.EMPTY);
      assertTrue(Files.exists(staged));
    }
    assertFalse(Files.exists(staged));
  }

  @Test
  public void anEntryOfANewerVersionIsRefusedAndKept() throws IOException {
    Path entry = folder.getRoot().toPath().resolve("home/journal/1f.moving");
    Files.write(entry, new byte[] {0, 0, 0, 2});
    String refusal =
        assertThrows(SkepException.class, () -> log.recover(Set.of(), Settings.EMPTY)).detail();
    assertTrue(refusal, refusal.contains("version 2, which only a newer Skep"));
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
    Locks locks = log.locks("data", IMPATIENT, () -> false);
    locks.replaceWith(new TreeMap<>(Map.of("t", mode)));
    return locks;
  }

  private Path oldTable() throws IOException {
    edited = false;
    return Files.writeString(folder.newFolder().toPath().resolve("data"), "old").getParent();
  }

  @SuppressWarnings("MissingFail") // A late crash does not fail the statement.
  private void replace(Path table, Settings settings) {
    try (Commit commit = log.begin(settings)) {
      String data = "file:" + table.resolve("data");
      String staging = commit.stagingDirectory("file:" + table);
      Volume.of(staging, settings)
          .writeDurably(staging + "/new", "new".getBytes(StandardCharsets.UTF_8));
      List<FileChange> moves =
          List.of(FileChange.move(data, staging + "/old"), FileChange.move(staging + "/new", data));
      commit.publish(
          new CommitPlan(Set.of("t"), moves, new byte[0]), this::editCatalog, new Warnings(false));
    } catch (SkepException crash) {
      assertEquals(ErrorCode.COMMIT_FAILED, crash.code());
    }
  }

  private void editCatalog() {
    if (catalogIsDown) {
      throw ErrorCode.CATALOG_FAILED.raise("it is down");
    }
    edited = true;
  }

  private static Settings crashingAt(int step) {
    return Settings.EMPTY.with(CommitSettings.CRASH_AT_STEP.key(), Integer.toString(step));
  }
}
