package dev.skep.session;

import static dev.skep.session.EngineRule.rows;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.memory.MemoryBudget;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Future;
import javax.tools.ToolProvider;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.Timeout;

public class EngineTest {
  @Rule public final EngineRule skep = new EngineRule();
  @Rule public final Timeout timeout = Timeout.seconds(120);

  @Test
  public void twoSessionsRunAtOnceOnOneBudgetAndTheSameKernels() throws Exception {
    Session ann = skep.open("ann");
    Session bob = skep.open("bob");
    skep.createNumbers(ann, 100_000);
    ann.set("skep.task.bytes", "0");
    String query =
        GateFunctions.DECLARATION
            + "SELECT count(*), sum(n) FROM (SELECT n FROM numbers"
            + " GROUP BY n, CASE WHEN n = 99999 THEN gate(n, '%s') END) t";
    List<String> expected = List.of("100000\t4999950000");
    GateFunctions.open(skep.path("warm"));
    assertEquals(expected, rows(ann, query.formatted(skep.path("warm"))));
    int kernels = skep.engine.kernels().size();
    assertTrue(kernels > 0);

    Future<?> first =
        skep.inBackground(() -> assertEquals(expected, rows(ann, query.formatted(skep.path("a")))));
    GateFunctions.awaitReached(skep.path("a"));
    long heldByOne = skep.engine.memory().reserved();
    Future<?> second =
        skep.inBackground(() -> assertEquals(expected, rows(bob, query.formatted(skep.path("b")))));
    GateFunctions.awaitReached(skep.path("b"));
    assertTrue(heldByOne > 0);
    assertTrue(skep.engine.memory().reserved() > heldByOne);

    GateFunctions.open(skep.path("a"));
    GateFunctions.open(skep.path("b"));
    first.get();
    second.get();
    assertEquals(kernels, skep.engine.kernels().size());
    assertEquals(0, skep.engine.memory().reserved());
  }

  @Test
  public void aSecondSessionCompilesNothingThatTheFirstHas() throws IOException {
    Session ann = skep.open("ann");
    skep.createNumbers(ann, 10);
    rows(ann, "SELECT n * 2 FROM numbers WHERE n = 3");
    ann.close();
    assertEquals(1, skep.engine.kernels().size());
    assertEquals(List.of("20"), rows(skep.open("bob"), "SELECT n * 5 FROM numbers WHERE n = 4"));
    assertEquals(1, skep.engine.kernels().size());
  }

  @Test
  public void sessionsKeepTheirOwnClassesOfOneName() throws IOException {
    Session ann = skep.open("ann");
    Session bob = skep.open("bob");
    skep.createNumbers(ann, 1);
    String query =
        "ADD JAR %s; CREATE TEMPORARY FUNCTION plus AS 'example.Plus'; SELECT plus(n) FROM numbers";
    assertEquals(List.of("1"), rows(ann, query.formatted(classesAdding(1))));
    assertEquals(List.of("2"), rows(bob, query.formatted(classesAdding(2))));
    assertEquals(List.of("3"), rows(ann, "DELETE JAR;" + query.formatted(classesAdding(3))));
    assertEquals(0, skep.engine.kernels().size());
  }

  @Test
  public void aShortQueryDoesNotWaitForAnothersTasks() throws Exception {
    Session ann = skep.open("ann");
    skep.createNumbers(ann, 100_000);
    Path gate = skep.path("gate");
    Future<?> slow =
        skep.inBackground(
            () ->
                rows(
                    ann,
                    GateFunctions.DECLARATION
                        + "SELECT sum(gate(n, '"
                        + gate
                        + "')) FROM numbers"));
    GateFunctions.awaitReached(gate);
    assertEquals(List.of("99999"), rows(skep.open("bob"), "SELECT max(n) FROM numbers"));
    assertFalse(slow.isDone());
    GateFunctions.open(gate);
    slow.get();
  }

  @Test
  public void statementsThatHoldMemoryShareItEvenly() {
    MemoryBudget whole = new MemoryBudget(1000);
    MemoryBudget first = whole.share();
    MemoryBudget second = whole.share();
    MemoryBudget.Reservation early = first.reservation();
    MemoryBudget.Reservation late = second.reservation();
    assertTrue(early.tryResize(1000));
    assertTrue("a newcomer gets a little at once", late.tryResize(100));
    assertFalse(late.tryResize(500));
    early.close();
    assertTrue(early.tryResize(500));
    assertFalse(early.tryResize(501));
    assertTrue(late.tryResize(500));

    second.close();
    late.resize(700);
    assertEquals(500, whole.reserved());
    assertTrue(early.tryResize(1000));
  }

  @Test
  public void eachSessionHasItsOwnUser() {
    Session ann = skep.open("ann");
    rows(ann, "SET skep.statement.user=root; CREATE DATABASE d; CREATE TABLE d.t (a INT)");
    Session bob = skep.open("bob");
    assertEquals(List.of("ann"), rows(ann, "SELECT current_user()"));
    assertEquals(List.of("bob"), rows(bob, "SELECT current_user()"));
    assertTrue(rows(bob, "DESCRIBE DATABASE d").get(0).contains("\tann\t"));
    assertTrue(rows(bob, "SHOW TABLE EXTENDED IN d LIKE 't'").contains("owner:ann"));
  }

  @Test
  public void dfsPrintsToItsOwnSessionWhileAnotherDfsRuns() throws Exception {
    Path file = Files.writeString(skep.path("log"), "x".repeat(2000) + "\nlast\n");
    Session ann = skep.open("ann");
    Session bob = skep.open("bob");
    PrintStream standardOutput = System.out;
    Path gate = skep.path("gate");
    Future<?> following =
        skep.inBackground(
            () ->
                EngineRule.stream(
                    ann, "dfs -tail -f " + file, row -> GateFunctions.gate(0, gate.toString())));
    GateFunctions.awaitReached(gate);
    assertSame(standardOutput, System.out);
    assertEquals(List.of("x".repeat(1024)), rows(bob, "dfs -head " + file));
    assertEquals(List.of("x".repeat(1018), "last"), rows(bob, "dfs -tail " + file));
    assertTrue(rows(bob, "dfs -usage mv").get(0).startsWith("-mv <src>"));
    assertTrue(rows(bob, "dfs -help").contains("-head <file>"));
    for (String wrong : List.of("dfs", "dfs ls", "dfs -mv a", "dfs -head " + skep.getRoot())) {
      assertTrue(
          assertThrows(SkepException.class, () -> rows(bob, wrong)).detail().startsWith("dfs"));
    }
    GateFunctions.open(gate);
    ann.cancel();
    assertThrows(Exception.class, following::get);
  }

  private Path classesAdding(int amount) throws IOException {
    Path folder = skep.newFolder("plus" + amount).toPath();
    Path source =
        Files.writeString(
            folder.resolve("Plus.java"),
            """
            package example;
            public class Plus {
              @dev.skep.exec.function.declare.Scalar(name = "plus", doc = "Adds.")
              public static int plus(int n) { return n + %d; }
            }"""
                .formatted(amount));
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, "-proc:none", "-d", folder.toString(), source.toString());
    assertEquals(0, status);
    return folder;
  }
}
