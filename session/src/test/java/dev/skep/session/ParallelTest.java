package dev.skep.session;

import static dev.skep.session.EngineRule.rows;
import static dev.skep.session.GateFunctions.awaitReached;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertThrows;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.vector.BatchSink;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.Timeout;

/** Holds a script's statements at gates, to see which of them run at once. */
public class ParallelTest {
  @Rule public final EngineRule skep = new EngineRule();
  @Rule public final Timeout timeout = Timeout.seconds(120);
  private final List<String> given = Collections.synchronizedList(new ArrayList<>());
  private Session session;
  private Session other;

  /** Stands for a heap that is full at the first attempt. */
  public static final class Hungry {
    @Scalar(name = "hungry", doc = "Fails if it can make the file, and else gives the value.")
    public static int hungry(int value, String file) {
      if (new File(file).mkdir()) {
        throw ErrorCode.OUT_OF_MEMORY.raise("for a test");
      }
      return value;
    }
  }

  @Before
  public void createTables() {
    session = skep.open("ann");
    other = skep.open("bob");
    rows(
        session,
        GateFunctions.DECLARATION
            + """
            CREATE TABLE one AS SELECT 1 AS n; CREATE TABLE a (n INT); CREATE TABLE b (n INT);
            SET hive.exec.parallel=true; SET skep.parallel.safe.functions=gate,hungry
            """);
  }

  @Test
  public void independentStatementsComputeAtOnceAndCommitInOrder() throws Exception {
    Future<?> script =
        start(
            """
            INSERT INTO a SELECT gate(n, 'ROOT/first') FROM one;
            INSERT INTO a SELECT n + 1 FROM a;
            SET hivevar:step=10; USE default; DROP TABLE IF EXISTS c; ANALYZE TABLE a COMPUTE STATISTICS;
            CREATE TABLE c AS SELECT gate(n, 'ROOT/second') + ${step} AS n FROM one;
            SELECT * FROM a UNION ALL SELECT * FROM c ORDER BY n
            """);
    awaitBoth();
    open("second");
    assertEquals(List.of("a", "b", "one"), rows(other, "SHOW TABLES"));
    open("first");
    script.get();
    assertEquals(List.of("1", "2", "11"), given);
  }

  @Test
  public void differentPartitionsOfATableAreWrittenAtOnce() throws Exception {
    Future<?> script =
        start(
            """
            CREATE TABLE p (n INT) PARTITIONED BY (k INT);
            INSERT OVERWRITE TABLE p PARTITION (k=1) SELECT gate(n, 'ROOT/first') FROM one;
            INSERT OVERWRITE TABLE p PARTITION (k=2) SELECT gate(n, 'ROOT/second') FROM one;
            SELECT * FROM p ORDER BY k
            """);
    awaitBoth();
    open("first", "second");
    script.get();
    assertEquals(List.of("1\t1", "1\t2"), given);
  }

  @Test
  public void rowsWaitForTheirTurnWithoutPilingUp() throws Exception {
    skep.createNumbers(session, 200_000);
    Future<?> script =
        start(
            """
            SELECT gate(n, 'ROOT/first') FROM one;
            SELECT repeat('x', 200), IF(n = 0, gate(n, 'ROOT/second'), IF(n = 199999, gate(n, 'ROOT/last'), n))
            FROM numbers
            """);
    open("second", "last");
    awaitBoth();
    rows(other, "SELECT count(repeat('x', n % 200)) FROM numbers");
    assertEquals(List.of(), given);
    assertFalse(Files.exists(skep.path("last.reached")));
    open("first");
    script.get();
    assertEquals(200_001, given.size());
    assertEquals("1", given.get(0));
  }

  @Test
  public void whatFollowsAFailureLeavesNothingBehind() throws Exception {
    List<Path> before = files();
    Future<?> script =
        start(
            """
            INSERT INTO a SELECT n FROM one WHERE assert_true(gate(n, 'ROOT/first') = 0) IS NULL;
            CREATE TABLE c AS SELECT gate(n, 'ROOT/second') AS n FROM one
            """);
    awaitBoth();
    open("second", "first");
    assertEquals(1, failure(script).position().line());
    assertEquals(List.of("a", "b", "one"), rows(other, "SHOW TABLES"));
    assertEquals(before, files());
  }

  @Test
  public void aLaterFailureWaitsForTheStatementsBeforeIt() throws Exception {
    Future<?> script =
        start(
            """
            INSERT INTO a SELECT gate(n, 'ROOT/first') FROM one;
            INSERT INTO b SELECT n FROM one WHERE assert_true(gate(n, 'ROOT/second') = 0) IS NULL
            """);
    open("second");
    awaitBoth();
    open("first");
    assertEquals(2, failure(script).position().line());
    assertEquals(List.of("1"), rows(other, "SELECT * FROM a"));
  }

  @Test
  public void aFailureJustBeforeItsTurnIsNoCancellation() throws Exception {
    Output dawdling =
        new Output() {
          @Override
          public BatchSink rows(ResultHeader header) {
            throw new AssertionError("there is no query");
          }

          @Override
          public void starting(String statement) {
            if (statement.contains("second")) {
              open("second");
              LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(300));
            }
          }
        };
    String text =
        """
        INSERT INTO a SELECT gate(n, 'ROOT/first') FROM one;
        INSERT INTO b SELECT n FROM one WHERE assert_true(gate(n, 'ROOT/second') = 0) IS NULL
        """
            .replace("ROOT", skep.getRoot().toString());
    Future<?> script = skep.inBackground(() -> session.execute(text, dawdling));
    awaitBoth();
    open("first");
    assertNotEquals(ErrorCode.CANCELLED, failure(script).code());
  }

  @Test
  public void cancellingStopsThemAllEvenIfTheyAreStuck() throws Exception {
    Future<?> script = startTwoInserts();
    session.cancel();
    assertEquals(ErrorCode.CANCELLED, failure(script).code());
    assertEquals(0, skep.engine.memory().reserved());
    other.set("skep.lock.timeout", "0");
    rows(other, "ALTER TABLE a RENAME TO x; ALTER TABLE b RENAME TO y");
    open("first", "second");
    assertEquals(List.of(), rows(other, "SELECT * FROM x; SELECT * FROM y"));
  }

  @Test
  public void endingTheSessionFreesWhatRanAhead() throws Exception {
    List<Path> before = files();
    Future<?> script = startTwoInserts();
    open("second");
    session.end();
    assertEquals(before, files());
    open("first");
    assertEquals(ErrorCode.CANCELLED, failure(script).code());
  }

  @Test
  public void laterStatementsGiveUpTheirLocksWhenAnEarlierOneIsLockedOut() throws Exception {
    rows(session, "INSERT INTO b VALUES (5)");
    Future<?> script =
        start(
            """
            INSERT INTO a SELECT gate(n, 'ROOT/first') FROM one;
            SELECT gate(n, 'ROOT/second') FROM b ORDER BY 1
            """);
    open("second");
    awaitBoth();
    // Its commit takes a, and then waits for b, which the query keeps until the insert is done.
    Future<?> rival =
        skep.inBackground(
            () -> rows(other, "FROM one INSERT INTO a SELECT 7 INSERT INTO b SELECT 7"));
    Session probe = skep.open("cy");
    probe.set("skep.lock.timeout", "0");
    assertThrows(
        SkepException.class,
        () -> {
          while (true) {
            rows(probe, "SELECT * FROM a");
          }
        });
    open("first");
    rival.get();
    script.get();
    assertEquals(List.of("5", "7"), given);
  }

  @Test
  public void aStatementThatRunsOutOfMemoryBesideOthersRunsAgainAlone() throws Exception {
    rows(session, "CREATE TEMPORARY FUNCTION hungry AS '" + Hungry.class.getName() + "'");
    start(
            """
            INSERT INTO a SELECT hungry(n, 'ROOT/once') FROM one;
            INSERT INTO b SELECT n + 1 FROM one;
            SELECT * FROM a; SELECT * FROM b
            """)
        .get();
    assertEquals(List.of("1", "2"), given);
  }

  @Test
  public void nothingPassesABarrier() throws Exception {
    rows(session, "CREATE EXTERNAL TABLE e (n INT) LOCATION '" + skep.newFolder("e") + "'");
    String count = ";SELECT count(*) FROM e;";
    start(
            "SELECT 0; !sh -c 'sleep 0.1 && echo 1 > ROOT/e/1'"
                + count
                + "dfs -cp ROOT/e/1 ROOT/e/2"
                + count
                + "INSERT INTO a SELECT TRANSFORM (n) USING 'sh -c \"sleep 0.1 && cat > ROOT/e/3\"' AS n FROM one"
                + count)
        .get();
    assertEquals(List.of("0", "1", "2", "3"), given);
  }

  @Test
  public void aStatementThatReadsTheClockStartsInItsTurn() throws Exception {
    session.set("hive.local.time.zone", "UTC");
    Future<?> script =
        start(
            """
            INSERT INTO a SELECT gate(n, 'ROOT/first') FROM one;
            SELECT current_timestamp;
            INSERT INTO b SELECT gate(n, 'ROOT/second') FROM one
            """);
    awaitBoth();
    LocalDateTime opened = LocalDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MILLIS);
    open("first", "second");
    script.get();
    assertFalse(LocalDateTime.parse(given.get(0).replace(' ', 'T')).isBefore(opened));
  }

  private Future<?> startTwoInserts() throws InterruptedException {
    Future<?> script =
        start(
            """
            INSERT INTO a SELECT gate(n, 'ROOT/first') FROM one;
            INSERT INTO b SELECT gate(n, 'ROOT/second') FROM one
            """);
    awaitBoth();
    return script;
  }

  private Future<?> start(String script) {
    String text = script.replace("ROOT", skep.getRoot().toString());
    return skep.inBackground(() -> EngineRule.stream(session, text, given::add));
  }

  private void awaitBoth() throws InterruptedException {
    awaitReached(skep.path("first"));
    awaitReached(skep.path("second"));
  }

  private void open(String... gates) {
    Stream.of(gates).map(skep::path).forEach(GateFunctions::open);
  }

  private static SkepException failure(Future<?> script) {
    return (SkepException) assertThrows(ExecutionException.class, script::get).getCause();
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(skep.path("warehouse"))) {
      return all.sorted().toList();
    }
  }
}
