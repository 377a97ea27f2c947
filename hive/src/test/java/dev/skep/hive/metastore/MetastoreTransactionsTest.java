package dev.skep.hive.metastore;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeTrue;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.hive.metastore.server.TransactionSchema;
import dev.skep.hive.script.ScriptTrial;
import dev.skep.hive.shadow.EveryKind;
import dev.skep.hive.shadow.RandomWrites;
import dev.skep.hive.shadow.ShadowTrial;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.transaction.CompactionKind;
import dev.skep.semantic.transaction.CompactionRequest;
import dev.skep.semantic.transaction.LockMode;
import dev.skep.semantic.transaction.OpenTransaction;
import dev.skep.semantic.transaction.PartitionWrites;
import dev.skep.semantic.transaction.TableLock;
import dev.skep.semantic.transaction.TransactionRequest;
import dev.skep.semantic.transaction.TransactionRequest.Purpose;
import dev.skep.semantic.transaction.TransactionStatus;
import dev.skep.semantic.transaction.TransactionStore;
import dev.skep.semantic.transaction.WriteKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.rules.Timeout;

/**
 * Transactions and locks on a real Metastore. The store stands in for another engine. The tables
 * are insert-only text, since Hive's jar shadows ORC's classes on this module's class path.
 */
public class MetastoreTransactionsTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static final String INSERT_ONLY =
      " TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only')";

  @Rule public final Timeout timeout = Timeout.seconds(300);

  private static @Nullable MetastoreServer server;
  private static int port;
  private static Path warehouse;
  private static Settings settings;
  private static Connection connection;
  private static TransactionStore other;

  @BeforeClass
  public static void start() throws IOException, InterruptedException {
    assumeTrue(MetastoreServer.VERSION >= 3);
    server =
        new MetastoreServer(
            FOLDER.newFolder().toPath(),
            Map.of(
                TransactionSchema.WANTED,
                "true",
                "hive.metastore.warehouse.external.dir",
                FOLDER.newFolder().toString()));
    port = server.port();
    warehouse = server.warehouse();
    settings = server.clientSettings().with("skep.catalog.dir", FOLDER.newFolder().toString());
    connection = new Connection(settings);
    other = new MetastoreTransactions(connection);
  }

  @AfterClass
  public static void stop() {
    if (server != null) {
      connection.close();
      server.close();
    }
  }

  /** {@code -Dskep.shadow.all} adds every kind of statement, which takes minutes. */
  @Test
  public void aShadowRunLeavesProductionAlone() throws IOException {
    assumeTrue(MetastoreServer.VERSION >= 4);
    ShadowTrial trial = new ShadowTrial(settings, FOLDER.getRoot().toPath());
    RandomWrites.agreeWithProduction(trial, 0, 2);
    if (Boolean.getBoolean("skep.shadow.all")) {
      EveryKind.leavesProductionAlone(trial);
    }
  }

  /** {@code -Dskep.random.count} and {@code -Dskep.soak.kills} make a soak of it. */
  @Test
  public void randomScriptsThatAreBrokenOffAndResumedLeaveTheSameTables() throws Exception {
    assumeTrue(MetastoreServer.VERSION >= 4);
    for (int i = 0; i < Integer.getInteger("skep.random.count", 1); i++) {
      Settings failing = settings.with("hive.exec.parallel", String.valueOf(i % 2 == 0));
      Settings killed = settings.with("hive.exec.parallel", String.valueOf(i % 2 == 1));
      ScriptTrial trial = new ScriptTrial(FOLDER.newFolder().toPath(), failing.values(), 100 + i);
      trial.failAndResume();
      int kills = Integer.getInteger("skep.soak.kills", 1);
      new ScriptTrial(FOLDER.newFolder().toPath(), killed.values(), 200 + i).killAndResume(kills);
    }
  }

  /** With the Metastore's locks on plain tables too. */
  @Test
  public void randomScriptsDoInParallelWhatTheyDoSerially() throws Exception {
    assumeTrue(MetastoreServer.VERSION >= 4);
    Settings locking = settings.with("hive.support.concurrency", "true");
    int overlaps = 0;
    for (int i = 0; i < Integer.getInteger("skep.random.count", 1); i++) {
      overlaps +=
          new ScriptTrial(FOLDER.newFolder().toPath(), locking.values(), 1000 + i)
              .compareWithParallelRun();
    }
    assertTrue("nothing ran ahead", overlaps > 0);
  }

  @Test
  public void aTableIsCreatedWrittenRenamedAndDroppedInTheManagedWarehouse() throws IOException {
    run("CREATE TABLE life" + INSERT_ONLY + " AS SELECT 1 AS a; INSERT INTO life VALUES (2)");
    assertEquals(
        List.of("delta_0000001_0000001_0000", "delta_0000002_0000002_0000"), folders("life"));
    assertEquals(
        List.of("6"),
        run(
            """
            ALTER TABLE life RENAME TO afterlife;
            INSERT INTO afterlife VALUES (3);
            SELECT sum(a) FROM afterlife"""));
    assertTrue(folders("afterlife").contains("delta_0000003_0000003_0000"));
    run("DROP TABLE afterlife");
    assertFalse(Files.exists(warehouse.resolve("afterlife")));
    assertEquals(List.of(), other.locks());
  }

  @Test
  public void openAndAbortedWritesAreNotSeen() throws IOException {
    run("CREATE TABLE seen (a int)" + INSERT_ONLY);
    try (OpenTransaction committed = insertBehind("seen", 1);
        OpenTransaction aborted = insertBehind("seen", 10)) {
      assertEquals(List.of("100"), run("INSERT INTO seen VALUES (100); SELECT sum(a) FROM seen"));
      committed.commit();
      run("ABORT TRANSACTIONS " + aborted.id());
      assertEquals(List.of("101"), run("SELECT sum(a) FROM seen"));
      assertTrue(run("SHOW TRANSACTIONS").toString().contains(aborted.id() + "\tABORTED\t"));
      assertEquals(
          ErrorCode.TRANSACTION_ABORTED, assertThrows(SkepException.class, aborted::commit).code());
    }
  }

  @Test
  public void ofTwoUpdatesOfOnePartitionTheFirstToCommitWins() {
    assumeTrue("updates share no lock before", MetastoreServer.VERSION >= 4);
    try (OpenTransaction first = update("race", LockMode.SHARED_WRITE);
        OpenTransaction second = update("race", LockMode.SHARED_WRITE);
        OpenTransaction elsewhere = update("race", LockMode.SHARED_WRITE)) {
      commitUpdate(first, "race", "p=1");
      commitUpdate(elsewhere, "race", "p=2");
      SkepException lost =
          assertThrows(SkepException.class, () -> commitUpdate(second, "race", "p=1"));
      assertEquals(
          "another transaction changed default.race/p=1 first, so this one has changed nothing; run it again",
          lost.detail());
    }
  }

  /** The first commits between two polls: a Metastore on Derby can deadlock if they overlap. */
  @Test
  public void anUpdateThatHasWaitedSeesTheOneBeforeItAndDoesNotConflict() {
    TableName table = new TableName("default", "queue");
    TableLock lock =
        new TableLock("default", "queue", null, LockMode.EXCL_WRITE, true, WriteKind.UPDATE, true);
    try (OpenTransaction first = begin(Purpose.WRITE, lock)) {
      BooleanSupplier whileWaiting =
          () -> {
            if (run("SHOW LOCKS queue").toString().matches(".*ACQUIRED.*WAITING.*")) {
              commitUpdate(first, "queue", "p=1");
            }
            return false;
          };
      try (OpenTransaction second =
          other.begin(
              new TransactionRequest(
                  Purpose.WRITE,
                  List.of(lock),
                  "other",
                  Duration.ofMinutes(1),
                  whileWaiting,
                  id -> {}))) {
        assertTrue(second.snapshots(Set.of(table)).get(table).isValid(first.writeId(table)));
        commitUpdate(second, "queue", "p=1");
      }
    }
  }

  @Test
  public void insertsOnTwoMachinesMayAddTheSamePartitions() throws Exception {
    run("CREATE TABLE shared (a int) PARTITIONED BY (p int)" + INSERT_ONLY);
    String script =
        IntStream.range(0, 4)
            .mapToObj("INSERT INTO shared VALUES (1, %1$d), (1, 1%1$d);"::formatted)
            .collect(Collectors.joining());
    Settings elsewhere = settings.with("skep.catalog.dir", FOLDER.newFolder().toString());
    var beside = CompletableFuture.supplyAsync(() -> Scripts.run(script, elsewhere));
    run(script);
    beside.get();
    assertEquals(List.of("16\t8"), run("SELECT count(*), count(DISTINCT p) FROM shared"));
  }

  @Test
  public void plainTablesAreLockedWhereConcurrencyIsAskedFor() {
    run("CREATE TABLE plain AS SELECT 1 AS a");
    TableLock lock =
        new TableLock("default", "plain", null, LockMode.EXCLUSIVE, false, null, false);
    String locking = "SET hive.support.concurrency=true; SET skep.lock.timeout=0;";
    try (OpenTransaction unused = begin(Purpose.WRITE, lock)) {
      assertEquals(List.of("1"), run("SELECT * FROM plain"));
      for (String statement : List.of("SELECT * FROM plain", "DROP TABLE plain")) {
        SkepException kept = assertThrows(SkepException.class, () -> run(locking + statement));
        assertEquals(kept.detail(), ErrorCode.LOCK_TIMEOUT, kept.code());
      }
      assertEquals("the waiters have left", 1, other.locks().size());
    }
    assertEquals(
        List.of("3"), run(locking + "INSERT INTO plain VALUES (2); SELECT sum(a) FROM plain"));
  }

  @Test
  public void aLongTransactionSendsHeartbeats() throws InterruptedException {
    try (Connection eager = new Connection(settings.with("hive.txn.timeout", "1s"));
        OpenTransaction transaction =
            new MetastoreTransactions(eager).begin(request(Purpose.WRITE, List.of()))) {
      await(
          () ->
              other.transactions().stream()
                  .filter(each -> each.id() == transaction.id())
                  .anyMatch(each -> each.lastHeartbeat() > each.started() + 400));
    }
  }

  @Test
  public void aCrashAtAnyStepLeavesTheRowsWholeAndNoLockBehind() {
    run("CREATE TABLE torn (a int) PARTITIONED BY (p int)" + INSERT_ONLY);
    run("CREATE TABLE beside (a int)");
    String insert =
        "FROM (SELECT explode(array(1, 2)) AS p) s INSERT INTO torn SELECT 1, p INSERT INTO beside SELECT p";
    String count = "SELECT count(*) FROM torn; SELECT count(*) FROM beside";
    int failures = 0;
    for (int step = 4; ; step++) {
      try {
        run("SET skep.test.commit.crash=" + step + ";" + insert);
        break;
      } catch (SkepException e) {
        assertEquals(e.detail(), ErrorCode.COMMIT_FAILED, e.code());
        assertEquals(List.of("0", "0"), run(count));
        failures++;
      }
    }
    assertTrue(failures > 1);
    assertEquals(List.of("2", "2"), run(count));
    assertEquals(List.of(), other.locks());
  }

  @Test
  public void aCompactionIsLeftToHiveUnlessTheStatementWaits() throws IOException {
    run("CREATE TABLE left_alone (a int)" + INSERT_ONLY + "; INSERT INTO left_alone VALUES (1)");
    run("ALTER TABLE left_alone COMPACT 'major' WITH OVERWRITE TBLPROPERTIES ('k'='v')");
    String[] request = run("SHOW COMPACTIONS left_alone").get(1).split("\t");
    assertEquals(
        List.of("default", "left_alone", " --- ", "MAJOR", "initiated"),
        List.of(request).subList(1, 6));
    assertEquals(List.of("delta_0000001_0000001_0000"), folders("left_alone"));
    if (MetastoreServer.VERSION >= 4) {
      assertTrue(run("ABORT COMPACTIONS " + request[0]).get(1).contains("\tSuccess\t"));
    }
  }

  @Test
  public void aCompactionThatWaitsSparesReadersAndRemovesAbortedWrites() throws IOException {
    assumeTrue(MetastoreServer.VERSION >= 4);
    run("CREATE TABLE piled (a int)" + INSERT_ONLY + "; INSERT INTO piled VALUES (1)");
    insertBehind("piled", 10).close();
    run("INSERT INTO piled VALUES (2)");
    try (OpenTransaction unused = begin(Purpose.READ)) {
      run("ALTER TABLE piled COMPACT 'major' AND WAIT");
      assertEquals(4, folders("piled").size());
      assertEquals(2, run("SHOW COMPACTIONS piled STATUS 'ready for cleaning'").size());
      assertEquals(List.of("3"), run("SELECT sum(a) FROM piled"));
    }
    run("INSERT INTO piled VALUES (4); ALTER TABLE piled COMPACT 'major' AND WAIT");
    assertEquals(1, folders("piled").size());
    assertTrue(folders("piled").get(0).startsWith("base_0000004_v"));
    assertEquals(3, run("SHOW COMPACTIONS piled STATUS 'succeeded'").size());
    assertEquals(List.of("7"), run("SELECT sum(a) FROM piled"));
    assertTrue(other.transactions().stream().allMatch(TransactionStatus::aborted));
  }

  @Test
  public void aDeadCompactionBarsNoOtherAndItsHalfWrittenBaseGoes() throws IOException {
    assumeTrue(MetastoreServer.VERSION >= 4);
    run(
        "CREATE TABLE barred (a int)"
            + INSERT_ONLY
            + ";"
            + "INSERT INTO barred VALUES (1);".repeat(2));
    try (OpenTransaction dead = begin(Purpose.COMPACT)) {
      CompactionRequest major = new CompactionRequest(CompactionKind.MAJOR, true, null, Map.of());
      other.compactions().start(new TableName("default", "barred"), null, major, dead.id(), 2);
      Files.createDirectory(warehouse.resolve("barred/base_0000002_v%07d".formatted(dead.id())));
      String refusal =
          assertThrows(SkepException.class, () -> run("ALTER TABLE barred COMPACT 'minor'"))
              .detail();
      assertTrue(refusal, refusal.contains("already scheduled"));
    }
    run("ALTER TABLE barred COMPACT 'minor' AND WAIT");
    assertEquals(1, folders("barred").size());
    assertEquals(2, run("SHOW COMPACTIONS barred STATUS 'failed'").size());
    assertEquals(List.of("2"), run("SELECT sum(a) FROM barred"));
  }

  @Test
  public void aCommitWhoseAnswerIsLostIsNotTakenBack() throws IOException {
    run("CREATE TABLE doubt (a int)" + INSERT_ONLY);
    try (Relay relay = new Relay(port)) {
      Settings relayed = settings.with("hive.metastore.uris", relay.uri());
      relay.fragileCall = "commit_txn";
      relay.breaks.set(1);
      Scripts.run("INSERT INTO doubt VALUES (1)", relayed);
      relay.breaks.set(1);
      Settings once = relayed.with("hive.metastore.failure.retries", "0");
      assertEquals(
          ErrorCode.TRANSACTION_IN_DOUBT,
          assertThrows(SkepException.class, () -> Scripts.run("INSERT INTO doubt VALUES (2)", once))
              .code());
      assertEquals(List.of("3"), Scripts.run("SELECT sum(a) FROM doubt", relayed));
    }
    assertEquals(2, folders("doubt").size());
  }

  /** Writes a delta as Hive does: in its final place, before the commit. */
  private static OpenTransaction insertBehind(String table, int value) throws IOException {
    OpenTransaction transaction =
        begin(
            Purpose.WRITE,
            new TableLock(
                "default", table, null, LockMode.SHARED_READ, true, WriteKind.INSERT, false));
    long id = transaction.writeId(new TableName("default", table));
    Path delta = warehouse.resolve(table).resolve("delta_%07d_%07d_0000".formatted(id, id));
    Files.writeString(Files.createDirectories(delta).resolve("000000_0"), value + "\n");
    return transaction;
  }

  private static OpenTransaction update(String table, LockMode mode) {
    return begin(
        Purpose.WRITE, new TableLock("default", table, null, mode, true, WriteKind.UPDATE, true));
  }

  private static void commitUpdate(OpenTransaction transaction, String table, String partition) {
    TableName name = new TableName("default", table);
    transaction.prepare(
        List.of(
            new PartitionWrites(
                name, transaction.writeId(name), WriteKind.UPDATE, List.of(partition))));
    transaction.commit();
  }

  private static OpenTransaction begin(Purpose purpose, TableLock... locks) {
    return other.begin(request(purpose, List.of(locks)));
  }

  private static TransactionRequest request(Purpose purpose, List<TableLock> locks) {
    return new TransactionRequest(
        purpose, locks, "other", Duration.ofMinutes(1), () -> false, id -> {});
  }

  private static void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(50);
    }
  }

  private static List<String> folders(String table) throws IOException {
    try (Stream<Path> entries = Files.list(warehouse.resolve(table))) {
      return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
    }
  }

  private static List<String> run(String script) {
    return Scripts.run(script, settings);
  }
}
