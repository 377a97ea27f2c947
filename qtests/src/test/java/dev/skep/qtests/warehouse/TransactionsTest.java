package dev.skep.qtests.warehouse;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.session.Session;
import dev.skep.tables.commit.CommitSettings;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.rules.Timeout;

/** Transactional tables in the embedded catalog: snapshots, write ids, crashes and cleaning. */
public class TransactionsTest {
  private static final String ACID = " STORED AS ORC TBLPROPERTIES ('transactional'='true')";
  private static final String SUM = "SELECT sum(a) FROM t";

  /** Where an SQLite file has its user_version. */
  private static final int VERSION_OFFSET = 60;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  @Rule public final Timeout timeout = Timeout.seconds(300);

  private Path directory;
  private TestWarehouse warehouse;

  @Before
  public void createTable() throws IOException {
    directory = folder.newFolder().toPath();
    warehouse = TestWarehouse.local(directory);
    warehouse.run("CREATE TABLE t (a int)" + ACID + "; INSERT INTO t VALUES (1), (2)");
  }

  @Test
  public void aCatalogOfTheFirstReleaseChangesVersionOnlyForATransactionalTable()
      throws IOException {
    FileUtil.unTar(
        new File("src/test/resources/journal-format-1/warehouse.tar.gz"), folder.getRoot());
    TestWarehouse old = TestWarehouse.local(folder.getRoot().toPath().resolve("warehouse"));
    old.run(
        """
        SET hive.support.concurrency=true;
        CREATE TABLE plain STORED AS ORC AS SELECT a FROM step7; UPDATE plain SET a = a + 1;
        ALTER TABLE plain RENAME TO later; DROP TABLE step6;
        SHOW TRANSACTIONS; SHOW LOCKS; SHOW COMPACTIONS; ABORT TRANSACTIONS 1""");
    assertEquals(1, version(old));
    List<String> tables = old.run("SHOW TABLES");

    old.run("ALTER TABLE later SET TBLPROPERTIES ('transactional'='true')");
    assertEquals(2, version(old));
    assertEquals(tables, old.run("SHOW TABLES"));
    assertEquals(
        List.of("2\t1", "2\t2", "0\t3", "10000001\t4"),
        old.run(
            """
            SELECT * FROM part ORDER BY p;
            INSERT INTO later VALUES (4);
            SELECT ROW__ID.writeid, a FROM later ORDER BY a"""));
  }

  @Test
  public void writeIdsFollowARenameAndEndWithADrop() {
    assertEquals(
        List.of("2", "1", "1", "2"),
        warehouse.run(
            """
            ALTER TABLE t RENAME TO u; INSERT INTO u VALUES (3); SELECT max(ROW__ID.writeid) FROM u;
            DROP TABLE u; CREATE TABLE u %1$s AS SELECT 1 AS a; SELECT ROW__ID.writeid FROM u;
            CREATE TEMPORARY TABLE u %1$s AS SELECT 1 AS a; SELECT ROW__ID.writeid FROM u;
            ALTER TABLE u RENAME TO v; UPDATE v SET a = 5; ALTER TABLE v COMPACT 'major';
            SELECT ROW__ID.writeid FROM v"""
                .formatted(ACID)));
  }

  @Test
  public void aQueryKeepsItsSnapshotAndItsFilesWhileOthersCommit() throws IOException {
    TestWarehouse impatient = warehouse.with(CommitSettings.LOCK_TIMEOUT.key(), 0);
    List<String> rows = new ArrayList<>();
    try (Session reader = Session.open(warehouse.settings())) {
      reader.execute(
          SUM,
          header -> {
            impatient.run(
                """
                UPDATE t SET a = a * 10; ALTER TABLE t COMPACT 'major';
                INSERT OVERWRITE TABLE t SELECT a + 1 FROM t""");
            assertEquals(List.of("32"), impatient.run(SUM));
            assertEquals(
                ErrorCode.LOCK_TIMEOUT,
                assertThrows(SkepException.class, () -> impatient.run("DROP TABLE t")).code());
            return Printed.into(rows);
          });
    }
    assertEquals(List.of("3"), rows);
    assertEquals(5, folders("t").size());
    assertEquals(List.of("ready for cleaning"), column("SHOW COMPACTIONS t", 5));

    warehouse.run("INSERT INTO t VALUES (8)");
    assertEquals(List.of("base_0000003", "delta_0000004_0000004_0000"), folders("t"));
    assertEquals(List.of("succeeded"), column("SHOW COMPACTIONS t", 5));
  }

  @Test
  public void anOverwriteCleansAfterItself() throws IOException {
    warehouse.run("INSERT OVERWRITE TABLE t VALUES (5)");
    assertEquals(List.of("base_0000002"), folders("t"));
  }

  @Test
  public void aCompactionStopsBelowAnOpenWrite() throws Exception {
    CompletableFuture<?> slow = startSlowInsert(10);
    warehouse.run("INSERT INTO t VALUES (100); ALTER TABLE t COMPACT 'major' AND WAIT");
    assertEquals(List.of("1"), column("SHOW COMPACTIONS", 19));
    assertEquals(List.of("103"), warehouse.run(SUM));
    letSlowInsertGoOn();
    slow.get();
    assertEquals(List.of("113"), warehouse.run(SUM));
  }

  @Test
  public void anAbortedTransactionFailsAndLeavesNothing() throws Exception {
    CompletableFuture<?> slow = startSlowInsert(10);
    String id = column("SHOW TRANSACTIONS", 0).get(0);
    assertTrue(
        warehouse
            .run("SHOW LOCKS t")
            .get(1)
            .matches(id + "\\.1\tdefault\tt\tNULL\tACQUIRED\t +\tSHARED_READ\t" + id + "\t.*"));
    assertEquals(List.of(), column("SHOW LOCKS DATABASE elsewhere", 0));
    warehouse.run("ABORT TRANSACTIONS " + id + " 999");
    assertEquals(List.of("ABORTED"), column("SHOW TRANSACTIONS", 1));
    letSlowInsertGoOn();
    Throwable failure = assertThrows(ExecutionException.class, slow::get).getCause();
    assertEquals(ErrorCode.TRANSACTION_ABORTED, ((SkepException) failure).code());
    assertEquals(List.of("delta_0000001_0000001_0000"), folders("t"));
    assertEquals(List.of(), column("SHOW TRANSACTIONS", 0));
  }

  @Test
  public void concurrentWritersAndCompactionsLoseNothing() throws Exception {
    warehouse.run("CREATE TABLE pairs (a int, n int) PARTITIONED BY (p int)" + ACID);
    warehouse.run("INSERT INTO pairs VALUES (0, 0, 1)");
    List<CompletableFuture<?>> writers = new ArrayList<>();
    for (String round :
        List.of(
            "INSERT INTO pairs VALUES (1, NULL, 1), (-1, NULL, 2);",
            "INSERT INTO pairs VALUES (2, NULL, 2), (-2, NULL, 3);",
            "UPDATE pairs SET n = n + 1 WHERE a = 0; ALTER TABLE pairs COMPACT 'minor';",
            "UPDATE pairs SET n = n + 1 WHERE a = 0; ALTER TABLE pairs COMPACT 'major';")) {
      writers.add(inBackground(round.repeat(5)));
    }
    while (!writers.stream().allMatch(CompletableFuture::isDone)) {
      assertEquals(List.of("0\t1"), warehouse.run("SELECT sum(a), count(n) FROM pairs"));
    }
    for (CompletableFuture<?> writer : writers) {
      writer.get();
    }
    assertEquals(List.of("21\t10"), warehouse.run("SELECT count(*), sum(n) FROM pairs"));
  }

  @Test
  public void aCrashAtAnyStepLeavesTheTableWhole() {
    warehouse.run("CREATE TABLE parts (a int) PARTITIONED BY (p int)" + ACID);
    warehouse.run("INSERT INTO parts VALUES (0, 1), (0, 2)");
    String read = "SELECT count(*), min(a) = max(a) FROM parts";
    for (String statement :
        List.of(
            "UPDATE parts SET a = a + 1",
            "UPDATE parts SET a = a + 1; SET %s=%d; ALTER TABLE parts COMPACT 'minor'",
            "SET %s=%d; ALTER TABLE parts COMPACT 'major'",
            "INSERT OVERWRITE TABLE parts SELECT a + 1, p FROM parts")) {
      String script = statement.contains("%") ? statement : "SET %s=%d;" + statement;
      long crashes =
          IntStream.iterate(1, step -> step + 1)
              .takeWhile(
                  step -> {
                    boolean failed =
                        fails(script.formatted(CommitSettings.CRASH_AT_STEP.key(), step));
                    assertEquals(statement + step, List.of("2\ttrue"), warehouse.run(read));
                    return failed;
                  })
              .count();
      assertTrue(statement, crashes > 3);
    }
    assertEquals(List.of(), warehouse.journal());
    assertFalse(column("SHOW COMPACTIONS", 5).contains("working"));
  }

  @Test
  public void compactionsAreShownByFilterAndOrder() {
    warehouse.run(
        """
        CREATE TABLE type (status int) PARTITIONED BY (pool int)%s;
        INSERT INTO type VALUES (1, 1), (1, 2);
        ALTER TABLE type COMPACT 'MINOR' POOL 'night';
        ALTER TABLE type PARTITION (pool = 2) CONCATENATE;
        ALTER TABLE t COMPACT 'major' AND WAIT WITH OVERWRITE TBLPROPERTIES ('orc.compress'='NONE')"""
            .formatted(ACID));
    assertEquals(List.of("4", "3", "2", "1"), column("SHOW COMPACTIONS DATABASE default", 0));
    assertEquals(List.of("3", "2"), column("SHOW COMPACTIONS type PARTITION (pool = 2)", 0));
    assertEquals(List.of("3"), column("SHOW COMPACTIONS type TYPE 'major' STATUS 'succeeded'", 0));
    assertEquals(
        List.of("1"), column("SHOW COMPACTIONS POOL 'night' ORDER BY partname LIMIT 1", 0));
    assertEquals(List.of("t"), column("SHOW COMPACTIONS COMPACTIONID = 4", 2));
    assertEquals(List.of("Error", "Error"), column("ABORT COMPACTIONS 4 5", 1));
  }

  @Test
  public void whatCannotBeCompactedIsRefused() {
    warehouse.run("CREATE TABLE plain (a int)");
    assertRefused("ALTER TABLE plain COMPACT 'major'", "COMPACT needs a transactional");
    assertRefused("ALTER TABLE t COMPACT 'most'", "'minor' or 'major'");
    assertRefused("ALTER TABLE t COMPACT 'rebalance'", "not supported");
    assertRefused("ALTER TABLE t COMPACT 'major' ORDER BY a", "not supported");
    assertRefused("SHOW COMPACTIONS ORDER BY stat", "did you mean 'state'");
    assertRefused("ABORT TRANSACTIONS 1.5", "no whole number");
    assertRefused("START TRANSACTION", "not supported");
    assertRefused("LOCK TABLE t SHARED", "not supported");
  }

  private void assertRefused(String statement, String reason) {
    String detail = assertThrows(SkepException.class, () -> warehouse.run(statement)).detail();
    assertTrue(detail, detail.contains(reason));
  }

  private boolean fails(String script) {
    try {
      warehouse.run(script);
      return false;
    } catch (SkepException e) {
      assertEquals(e.detail(), ErrorCode.COMMIT_FAILED, e.code());
      return true;
    }
  }

  /** Returns once the insert has its write id. */
  private CompletableFuture<?> startSlowInsert(int value) throws IOException, InterruptedException {
    Path started = folder.getRoot().toPath().resolve("started");
    Path script = folder.getRoot().toPath().resolve("wait.sh");
    Files.writeString(
        script, "touch %1$s; while [ -e %1$s ]; do sleep 0.02; done; cat".formatted(started));
    CompletableFuture<?> insert =
        inBackground(
            "INSERT INTO t SELECT TRANSFORM(%d) USING 'sh %s' AS (a int)".formatted(value, script));
    while (!Files.exists(started) && !insert.isDone()) {
      Thread.sleep(10);
    }
    return insert;
  }

  private void letSlowInsertGoOn() throws IOException {
    Files.delete(folder.getRoot().toPath().resolve("started"));
  }

  private CompletableFuture<?> inBackground(String script) {
    return CompletableFuture.runAsync(
        () -> warehouse.run(script), task -> new Thread(task).start());
  }

  /** One column of a SHOW, without its heading. */
  private List<String> column(String statement, int index) {
    return warehouse.run(statement).stream().skip(1).map(row -> row.split("\t")[index]).toList();
  }

  private List<String> folders(String table) throws IOException {
    try (Stream<Path> entries = Files.list(directory.resolve(table))) {
      return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
    }
  }

  private static int version(TestWarehouse warehouse) throws IOException {
    return ByteBuffer.wrap(Files.readAllBytes(warehouse.home().resolve("catalog.db")))
        .getInt(VERSION_OFFSET);
  }
}
