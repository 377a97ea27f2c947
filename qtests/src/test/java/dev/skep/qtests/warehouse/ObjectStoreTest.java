package dev.skep.qtests.warehouse;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Volume;
import dev.skep.session.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** What differs on an object store. {@link CrashTest} breaks each step of its commits. */
public class ObjectStoreTest {
  private static final String PARTS =
      "CREATE TABLE t (a int) PARTITIONED BY (p int); INSERT INTO t VALUES (1, 1), (2, 2), (3, 3)";

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private TestWarehouse store;

  @Before
  public void open() throws IOException {
    store =
        new TestWarehouse(
            CopyingFileSystem.location(folder.newFolder()),
            folder.newFolder().toPath(),
            CopyingFileSystem.in(Settings.EMPTY));
  }

  @Test
  public void anOverwriteThatDiedBetweenACopyAndItsDeletionIsCompleted() {
    store.run(PARTS);
    dieInRename(2, "INSERT OVERWRITE TABLE t SELECT a * 10, p FROM t");
    assertEquals(List.of("10", "20", "30"), store.run("SELECT a FROM t ORDER BY a"));
    assertEquals(List.of("10", "20", "30"), List.copyOf(store.files("t").values()));
    assertEquals(List.of(), store.journal());
  }

  @Test
  public void soIsTheRenamingOfATable() {
    store.run(PARTS);
    dieInRename(2, "ALTER TABLE t RENAME TO u");
    assertEquals(List.of("1", "2", "3"), store.run("SELECT a FROM u ORDER BY a"));
    assertFalse(store.volume("t").exists(store.path("t")));
  }

  @Test
  public void whatCannotBeCompletedIsUndone() throws IOException {
    store.run(PARTS);
    dieInRename(1, "INSERT OVERWRITE TABLE t SELECT a * 10, p FROM t");
    store.write("t/p=3/from_hive", "4\n");
    assertEquals(List.of("1", "2", "3", "4"), store.run("SELECT a FROM t ORDER BY a"));
    assertEquals(4, store.files("t").size());
  }

  @Test
  public void aFailedCopyLeavesTheSourceOfALoad() throws IOException {
    store.run("CREATE TABLE t (a int); INSERT INTO t VALUES (1)");
    store.write("in/a", "2\n");
    store.write("in/b", "3\n");
    TestWarehouse failing = store.with("skep.store.requests", 1).with("skep.test.commit.fail", 3);
    assertThrows(
        SkepException.class,
        () -> failing.run("LOAD DATA INPATH '" + store.path("in") + "' OVERWRITE INTO TABLE t"));
    assertEquals(Map.of("a", "2", "b", "3"), store.files("in"));
    assertEquals(List.of("1"), List.copyOf(store.files("t").values()));
  }

  @Test
  public void noRowsAreReadWhileOldFilesRemainAndOthersFilesAreSpared() throws IOException {
    store.write("t/old", "1\n");
    store.write("t/reused", "2\n");
    store.run("CREATE TABLE t (a int)");
    TestWarehouse undeletable = store.with(CopyingFileSystem.DIES_IN_RENAME, 0);
    String message =
        assertThrows(SkepException.class, () -> undeletable.run("TRUNCATE TABLE t")).detail();
    assertTrue(message, message.contains("has taken effect"));
    message = assertThrows(SkepException.class, () -> undeletable.run("SELECT * FROM t")).detail();
    assertTrue(message, message.contains("cannot be recovered for now"));
    store.write("t/reused", "200\n");
    assertEquals(List.of("200"), store.run("SELECT * FROM t"));
  }

  @Test
  public void oldFilesGoToTheTrash() throws IOException {
    String home = System.getProperty("user.home");
    Path own = folder.newFolder().toPath();
    System.setProperty("user.home", own.toString());
    try {
      store.with("fs.trash.interval", 60).run(PARTS + "; DROP TABLE t");
    } finally {
      System.setProperty("user.home", home);
    }
    assertEquals(List.of("1", "2", "3"), List.copyOf(store.files("file:" + own).values()));
    assertEquals(Map.of(), store.files("t"));
  }

  @Test
  public void aTransactionalTablesPartitionsGetTheirOwnDeletes() {
    store.run(
        """
        CREATE TRANSACTIONAL TABLE t (a int) PARTITIONED BY (p int) STORED AS ORC;
        INSERT INTO t VALUES (1, 1), (2, 1), (3, 2), (4, 2), (5, 3);
        DELETE FROM t WHERE a IN (1, 4);
        UPDATE t SET a = a * 10 WHERE p > 1""");
    assertEquals(List.of("2", "30", "50"), store.run("SELECT a FROM t ORDER BY a"));
  }

  @Test
  public void namesAreUniqueAndKeepTheirBucket() {
    store.run(
        """
        CREATE TABLE t (a int, b int) CLUSTERED BY (a) INTO 2 BUCKETS TBLPROPERTIES ('bucketing_version' = '1');
        INSERT INTO t VALUES (1, 0); INSERT INTO t VALUES (3, 0); UPDATE t SET b = 1; UPDATE t SET b = 2""");
    Set<String> names = store.files("t").keySet();
    assertEquals(2, names.size());
    names.forEach(name -> assertTrue(name, name.matches("000001_\\d{6}_copy_\\d{6}")));
  }

  @Test
  public void oneListingServesAWholeTable() throws IOException {
    store.run(PARTS);
    store.write("t/p=1/_hidden/file", "7\n");
    store.write("t/p=11/unknown", "8\n");
    store.write("t/p=2/below/file", "10\n");
    assertEquals(
        List.of("list " + store.path("t")), requests("list", "SELECT sum(a) FROM t", "16"));
    assertEquals(
        List.of("list " + store.path("t/p=2"), "list " + store.path("t/p=3")),
        requests("list", "SELECT sum(a) FROM t WHERE p > 1", "15"));
  }

  @Test
  public void columnarFilesTakeFewRequests() {
    for (String format : List.of("parquet", "orc")) {
      store.run(
          """
          CREATE TABLE %1$s STORED AS %1$s AS SELECT n, -n AS m, md5(string(n)) AS s, sha1(string(n)) AS unread
          FROM (SELECT posexplode(split(space(59999), ' ')) AS (n, x)) numbers"""
              .formatted(format));
      List<String> opened =
          requests(
              "open",
              "SELECT sum(n + m + length(s)) FROM " + format,
              Integer.toString(60_000 * 32));
      assertTrue(opened.toString(), opened.size() <= 8);
    }
  }

  @Test
  public void transactionalTablesAreWrittenAndCompacted() {
    assertEquals(
        List.of("1\t5"),
        store.run(
            """
            CREATE TRANSACTIONAL TABLE t (a int, b int) STORED AS ORC;
            INSERT INTO t VALUES (1, 0), (2, 0); UPDATE t SET b = 5; DELETE FROM t WHERE a = 2;
            ALTER TABLE t COMPACT 'major' AND WAIT; SELECT * FROM t"""));
  }

  @Test
  public void whatNeedsLocksIsRefused() {
    Settings settings = store.settings().with("skep.catalog.dir", store.path("catalog"));
    String message =
        assertThrows(
                SkepException.class,
                () -> {
                  try (Session session = Session.open(settings)) {
                    Printed.by(session, "SHOW TABLES");
                  }
                })
            .detail();
    assertTrue(message, message.contains("an object store has no locks"));
    message =
        assertThrows(
                SkepException.class,
                () -> store.volume("x").createExclusively(store.path("x"), new byte[1]))
            .detail();
    assertTrue(message, message.contains("without conditional writes"));
  }

  /** The connector is on no test's class path. If it were, it would find nothing at this port. */
  @Test
  public void aMissingConnectorIsNamedWithItsCure() {
    Settings settings = new Settings(SeaweedServer.clientSettings(1));
    String message =
        assertThrows(SkepException.class, () -> Volume.of("s3a://bucket/t", settings)).detail();
    assertTrue(message, message.contains("bin/install-s3"));
  }

  private void dieInRename(int number, String statement) {
    TestWarehouse dying =
        store.with(CopyingFileSystem.DIES_IN_RENAME, number).with("skep.store.requests", 1);
    assertThrows(SkepException.class, () -> dying.run(statement));
    assertTrue(
        store.journal().toString(),
        store.journal().stream().anyMatch(name -> name.endsWith(".moving")));
  }

  private List<String> requests(String kind, String query, String expected) {
    CopyingFileSystem.REQUESTS.clear();
    assertEquals(List.of(expected), store.run(query));
    return CopyingFileSystem.REQUESTS.stream()
        .filter(each -> each.startsWith(kind))
        .sorted()
        .toList();
  }
}
