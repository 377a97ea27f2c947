package dev.skep.session;

import static dev.skep.session.EngineRule.rows;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.SkepException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.Timeout;

public class StreamingTest {
  private static final int ROWS = 200_000;
  private static final List<String> IN_ORDER =
      IntStream.range(0, ROWS).mapToObj(Integer::toString).toList();

  @Rule public final EngineRule skep = new EngineRule();
  @Rule public final Timeout timeout = Timeout.seconds(120);
  private Session session;

  @Before
  public void createTable() throws IOException {
    session = skep.open("ann");
    skep.createNumbers(session, ROWS);
    rows(session, GateFunctions.DECLARATION);
  }

  @Test
  public void theFirstRowComesBeforeTheLastIsComputed() {
    Path gate = skep.path("gate");
    List<String> rows = new ArrayList<>();
    EngineRule.stream(
        session,
        "SELECT if(n = %d, gate(n, '%s'), n) FROM numbers".formatted(ROWS - 1, gate),
        row -> {
          if (rows.isEmpty()) {
            GateFunctions.open(gate);
          }
          rows.add(row);
        });
    assertEquals(IN_ORDER, rows);
  }

  @Test
  public void aRetriedTaskGivesItsRowsOnce() {
    session.set("skep.test.retry", "true");
    assertEquals(IN_ORDER, rows(session, "SELECT n FROM numbers"));
    assertEquals(IN_ORDER, rows(session, "SELECT n FROM numbers ORDER BY n"));
  }

  @Test
  public void aStalledReaderHoldsLittleMemoryNoDiskAndNoThread() throws Exception {
    Path gate = skep.path("gate");
    AtomicInteger next = new AtomicInteger();
    Future<?> stalled =
        skep.inBackground(
            () ->
                EngineRule.stream(
                    session,
                    "SELECT n, repeat(n, 100) FROM numbers",
                    row -> {
                      if (next.get() == 0) {
                        GateFunctions.gate(0, gate.toString());
                      }
                      assertTrue(row.startsWith(next.getAndIncrement() + "\t"));
                    }));
    GateFunctions.awaitReached(gate);
    assertEquals(
        List.of(String.valueOf(ROWS)), rows(skep.open("bob"), "SELECT count(n) FROM numbers"));
    assertTrue(skep.engine.memory().reserved() < EngineRule.BUDGET);
    assertFalse(Files.exists(skep.path("scratch")));
    GateFunctions.open(gate);
    stalled.get();
    assertEquals(ROWS, next.get());
  }

  @Test
  public void aSmallResultThatFailsShowsNoRow() {
    List<String> rows = new ArrayList<>();
    String query = "SELECT n, assert_true(n < 190000) FROM numbers WHERE n % 10000 = 0";
    assertThrows(SkepException.class, () -> EngineRule.stream(session, query, rows::add));
    assertEquals(List.of(), rows);
  }

  @Test
  public void aReaderThatFailsStopsTheTasks() {
    Path gate = skep.path("gate");
    SkepException failure =
        assertThrows(
            SkepException.class,
            () ->
                EngineRule.stream(
                    session,
                    "SELECT repeat(n, 100), if(n = %d, gate(n, '%s'), n) FROM numbers"
                        .formatted(ROWS - 1, gate),
                    row -> {
                      throw new IllegalStateException("enough");
                    }));
    assertTrue(failure.detail(), failure.detail().contains("enough"));
    assertFalse(Files.exists(Path.of(gate + ".reached")));
    assertEquals(0, skep.engine.memory().reserved());
  }
}
