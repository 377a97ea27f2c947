package dev.skep.session;

import static dev.skep.session.EngineRule.rows;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.Timeout;

/** Each statement here would run for ever. */
public class CancellationTest {
  private static final String ENDLESS_MATCH = "concat(repeat('a', 80), %s) RLIKE '(.*a){40}b'";

  @Rule public final EngineRule skep = new EngineRule();
  @Rule public final Timeout timeout = Timeout.seconds(120);
  private Session session;
  private Path gate;

  @Before
  public void createTables() throws IOException {
    session = skep.open("ann");
    gate = skep.path("gate");
    skep.createNumbers(session, 100_000);
    rows(session, GateFunctions.DECLARATION + "CREATE TABLE t AS SELECT 7 AS n");
  }

  @Test
  public void aRegularExpressionInATaskReallyStops() throws Exception {
    cancelIn(
        "java.util.regex",
        "INSERT OVERWRITE TABLE t SELECT n FROM numbers WHERE " + ENDLESS_MATCH.formatted("n"));
    awaitThreadsIn("java.util.regex", false);
  }

  @Test
  public void aRegularExpressionInTheOptimizerReallyStops() throws Exception {
    cancelIn(
        "java.util.regex",
        "INSERT OVERWRITE TABLE t SELECT 1 WHERE " + ENDLESS_MATCH.formatted("''"));
    awaitThreadsIn("java.util.regex", false);
  }

  @Test
  public void aDeafFunctionInATaskIsLeftBehindAndWritesNothing() throws Exception {
    cancelIn(
        GateFunctions.class.getName(),
        "INSERT OVERWRITE TABLE t SELECT if(n < 10000, n, gate(n, '" + gate + "')) FROM numbers");
    releaseAndCheck();
  }

  @Test
  public void aDeafFunctionInTheOptimizerIsLeftBehindAndCommitsNothing() throws Exception {
    cancelIn(
        GateFunctions.class.getName(), "INSERT OVERWRITE TABLE t SELECT gate(1, '" + gate + "')");
    releaseAndCheck();
  }

  @Test
  public void aWaitForALockEnds() throws Exception {
    Session other = skep.open("bob");
    Future<?> reading =
        skep.inBackground(
            () -> rows(other, GateFunctions.DECLARATION + "SELECT gate(n, '" + gate + "') FROM t"));
    GateFunctions.awaitReached(gate);
    Future<?> writing = expectCancelled("INSERT OVERWRITE TABLE t SELECT 1");
    awaitThreadsIn("dev.skep.tables.commit.Locks", true);
    session.cancel();
    writing.get();
    GateFunctions.open(gate);
    reading.get();
    assertUnchanged();
  }

  @Test
  public void aCommitThatHasBegunIsNotAbandoned() {
    StatementScope committing = new StatementScope(() -> false);
    committing.beginCommit();
    assertFalse(committing.tryAbandon());
    StatementScope abandoned = new StatementScope(() -> false);
    assertTrue(abandoned.tryAbandon());
    assertThrows(SkepException.class, abandoned::beginCommit);
  }

  private void cancelIn(String code, String statement) throws Exception {
    Future<?> running = expectCancelled(statement);
    awaitThreadsIn(code, true);
    session.cancel();
    running.get();
    assertUnchanged();
  }

  private Future<?> expectCancelled(String statement) {
    return skep.inBackground(
        () ->
            assertEquals(
                ErrorCode.CANCELLED,
                assertThrows(SkepException.class, () -> rows(session, statement)).code()));
  }

  private void releaseAndCheck() throws Exception {
    GateFunctions.open(gate);
    awaitThreadsIn("dev.skep.exec.local.LocalJob", false);
    awaitThreadsIn(SqlDriver.class.getName(), false);
    assertUnchanged();
  }

  /** The session also works on, and the table's locks are free. */
  private void assertUnchanged() throws IOException {
    assertEquals(0, skep.engine.memory().reserved());
    try (Stream<Path> files = Files.walk(skep.path("warehouse"))) {
      assertEquals(List.of(), files.filter(file -> file.toString().contains("staging")).toList());
    }
    assertEquals(
        List.of("7"), rows(session, "INSERT OVERWRITE TABLE t SELECT * FROM t; SELECT * FROM t"));
  }

  /** Waits until one of the engine's threads stays in the code, or none is in it. */
  private static void awaitThreadsIn(String code, boolean wanted) throws InterruptedException {
    for (int seen = 0; seen < 5; seen = isAnyThreadIn(code) == wanted ? seen + 1 : 0) {
      Thread.sleep(20);
    }
  }

  private static boolean isAnyThreadIn(String code) {
    return Thread.getAllStackTraces().entrySet().stream()
        .filter(thread -> thread.getKey().getName().startsWith("skep-"))
        .flatMap(thread -> Stream.of(thread.getValue()))
        .anyMatch(frame -> frame.getClassName().startsWith(code));
  }
}
