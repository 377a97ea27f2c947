package dev.skep.session;

import static dev.skep.session.EngineRule.rows;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.vector.Batch;
import dev.skep.session.client.RunningStatement;
import dev.skep.session.client.StatementLimits;
import dev.skep.session.client.StatementListener;
import dev.skep.session.client.StatementStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.Timeout;

public class RunningStatementTest {
  private static final int ROWS = 50_000;
  private static final List<Integer> IN_ORDER = IntStream.range(0, ROWS).boxed().toList();
  private static final String ALL = "SELECT n FROM numbers";
  private static final String ENDLESS = "SELECT a.n FROM numbers a, numbers b, numbers c";
  private static final String INCOMPRESSIBLE = "SELECT hash(rand()) FROM numbers a, numbers b";

  @Rule public final EngineRule skep = new EngineRule();
  @Rule public final Timeout timeout = Timeout.seconds(120);
  private Session session;

  @Before
  public void createTable() throws IOException {
    session = skep.open("ann");
    skep.createNumbers(session, ROWS);
  }

  @Test
  public void theReaderSetsThePace() throws Exception {
    try (RunningStatement run = start("SELECT 1; SET a=b; " + ALL, StatementLimits.NONE)) {
      assertEquals(StatementStatus.STREAMING, run.state());
      assertEquals(IN_ORDER, fetch(run));
      assertEquals(StatementStatus.FINISHED, run.state());
      assertEquals(-1, run.updateCount());
      assertFalse(Files.exists(skep.path("scratch")));
    }
  }

  @Test
  public void releasedRowsOutliveTheirTable() throws Exception {
    try (RunningStatement run = start(ALL, StatementLimits.NONE)) {
      run.release();
      run.awaitEnd();
      rows(session, "DROP TABLE numbers");
      assertEquals(IN_ORDER, fetch(run));
    }
    assertEquals(List.of(), List.of(skep.path("scratch").toFile().list()));
  }

  @Test
  public void anAbsentReaderIsNotWaitedForAndItsFileIsBounded() throws Exception {
    StatementLimits limits = StatementLimits.NONE.withPatience(Duration.ofMillis(1));
    try (RunningStatement run = start(INCOMPRESSIBLE, limits.withSpillBytes(100_000))) {
      run.awaitEnd();
      assertEquals(StatementStatus.FAILED, run.state());
      assertEquals(
          ErrorCode.LIMIT_EXCEEDED, assertThrows(SkepException.class, () -> fetch(run)).code());
    }
  }

  @Test
  public void aReaderThatTricklesCannotKeepAStatementWhoseFileIsFull() throws Exception {
    StatementLimits limits = StatementLimits.NONE.withPatience(Duration.ofMillis(200));
    try (RunningStatement run = start(INCOMPRESSIBLE, limits.withSpillBytes(1_000_000))) {
      while (!run.state().hasEnded()) {
        assertEquals(1, run.next(1).size());
        Thread.sleep(10);
      }
      assertEquals(ErrorCode.LIMIT_EXCEEDED, run.failure().orElseThrow().code());
    }
  }

  @Test
  public void aSourcedScriptGivesItsLastResult() throws Exception {
    Path script = Files.writeString(skep.path("script"), "SELECT -n FROM numbers; " + ALL);
    try (RunningStatement run = start("source " + script, StatementLimits.NONE)) {
      assertEquals(IN_ORDER, fetch(run));
    }
  }

  @Test
  public void aCancelledResultDoesNotPassForWholeAndSparesTheNextStatement() throws Exception {
    try (RunningStatement run = start(ENDLESS, StatementLimits.NONE)) {
      run.cancel();
      assertThrows(SkepException.class, () -> fetch(run));
      assertEquals(StatementStatus.CANCELLED, run.state());
      try (RunningStatement next = start(ALL, StatementLimits.NONE)) {
        run.cancel();
        assertEquals(IN_ORDER, fetch(next));
      }
    }
  }

  @Test
  public void oneCancelledInTheQueueNeverRuns() {
    RunningStatement run =
        new RunningStatement(
            session, "DROP TABLE numbers", StatementLimits.NONE, StatementListener.NONE);
    run.cancel();
    run.run();
    assertEquals(StatementStatus.CANCELLED, run.state());
    assertEquals(List.of("numbers"), rows(session, "SHOW TABLES"));
  }

  @Test
  public void aClosedSessionDoesNotPretendToRunIt() throws Exception {
    session.close();
    assertEquals(
        StatementStatus.CANCELLED, start("DROP TABLE numbers", StatementLimits.NONE).state());
  }

  @Test
  public void aTimeOutStopsIt() throws Exception {
    String query = "SELECT max(a.n * b.n + c.n) FROM numbers a, numbers b, numbers c";
    try (RunningStatement run = start(query, new StatementLimits(Duration.ofMillis(100), 0))) {
      assertEquals(StatementStatus.TIMED_OUT, run.state());
      assertTrue(run.header().isEmpty());
    }
  }

  @Test
  public void theMostRowsEndAQueryAndNoInsert() throws Exception {
    StatementLimits three = new StatementLimits(Duration.ZERO, 3);
    assertEquals(3, fetch(start(ENDLESS, three)).size());
    assertEquals(List.of(49_999, 49_998, 49_997), fetch(start(ALL + " ORDER BY n DESC", three)));
    assertEquals(3, start("SHOW FUNCTIONS", three).next(100).size());
    assertEquals(ROWS, start("CREATE TABLE copy AS " + ALL, three).updateCount());
    assertEquals(2, start("INSERT INTO copy VALUES (1), (2)", three).updateCount());
    assertEquals(0, start("DROP TABLE copy", three).updateCount());
  }

  private RunningStatement start(String script, StatementLimits limits) throws Exception {
    RunningStatement run = new RunningStatement(session, script, limits, StatementListener.NONE);
    Future<?> unused = skep.inBackground(run);
    run.awaitResult();
    return run;
  }

  private static List<Integer> fetch(RunningStatement run) throws InterruptedException {
    List<Integer> values = new ArrayList<>();
    for (Batch batch = run.next(700); batch != null; batch = run.next(700)) {
      assertTrue(batch.size() <= 700);
      for (int row = 0; row < batch.size(); row++) {
        values.add((Integer) batch.column(0).get(row));
      }
    }
    return values;
  }
}
