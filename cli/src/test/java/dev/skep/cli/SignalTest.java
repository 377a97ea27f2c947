package dev.skep.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeTrue;

import dev.skep.exec.function.declare.Scalar;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.ExternalResource;
import org.junit.rules.Timeout;

/** Real processes, signals and pipes. Left alone, each statement here would run for ever. */
public class SignalTest {
  /** Generous, for a busy machine. A process that waits for a stuck statement takes a minute. */
  private static final int PATIENCE_SECONDS = 20;

  private static final String ENDLESS_ROWS =
      "SELECT a.pos, b.pos, c.pos, d.pos FROM n a, n b, n c, n d";

  private final List<Process> started = new CopyOnWriteArrayList<>();

  @Rule(order = 0)
  public final CommandRule skep = new CommandRule();

  /** Outside the time-out, which leaves a test's thread blocked on its pipe. */
  @Rule(order = 1)
  public final ExternalResource processes =
      new ExternalResource() {
        @Override
        protected void after() {
          started.forEach(process -> process.toHandle().destroyForcibly());
        }
      };

  @Rule(order = 2)
  public final Timeout timeout = Timeout.seconds(90);

  /** A user's function that says when it is reached, and never returns. */
  public static final class Stall {
    private Stall() {}

    @Scalar(name = "stall", doc = "Makes a folder, and ignores interrupts.")
    public static int stall(int value, String marker) {
      new File(marker).mkdir();
      while (value >= 0) {
        Thread.interrupted();
        LockSupport.parkNanos(1_000_000);
      }
      return value;
    }
  }

  @Before
  public void createTables() {
    skep.sql(
        """
        CREATE TABLE n AS SELECT pos FROM (SELECT posexplode(split(space(5000), ' '))) t;
        CREATE TABLE t AS SELECT 7 AS a""");
  }

  @Test
  public void sigtermEndsAFunctionThatNeverReturnsAndRemovesWhatWasWritten() throws Exception {
    Process process =
        start(
            "CREATE TEMPORARY TABLE kept AS SELECT 1; INSERT OVERWRITE TABLE t"
                + " SELECT if(pos < 4500, pos, stall(pos, '${marker}')) FROM n; DROP TABLE t");
    awaitMarker();
    assertFalse(leftovers().isEmpty());
    process.toHandle().destroy();
    assertEnds(process, 143);
    assertTrue(errors(), errors().contains("the statement was cancelled"));
  }

  @Test
  public void sigintEndsTheOptimizer() throws Exception {
    // A build in the background of a script ignores SIGINT, and so does all that it starts.
    assumeTrue(new ProcessBuilder("sh", "-c", "kill -INT $$").start().waitFor() != 0);
    Process process = start("INSERT OVERWRITE TABLE t SELECT stall(1, '${marker}')");
    awaitMarker();
    assertEquals(0, new ProcessBuilder("sh", "-c", "kill -INT " + process.pid()).start().waitFor());
    assertEnds(process, 130);
  }

  @Test
  public void sigtermEndsAScriptAndItsProcess() throws Exception {
    String script = skep.file("script.sh", "touch " + skep.path("marker") + "; sleep 1000");
    Process process =
        start(
            "INSERT OVERWRITE TABLE t SELECT TRANSFORM(pos) USING 'sh " + script + "' AS a FROM n");
    awaitMarker();
    List<ProcessHandle> children = process.descendants().toList();
    process.toHandle().destroy();
    assertEnds(process, 143);
    children.get(0).onExit().get(PATIENCE_SECONDS, TimeUnit.SECONDS);
  }

  @Test
  public void sigtermEndsAStatementWhosePipeIsFull() throws Exception {
    Process process = start(ENDLESS_ROWS);
    for (int before = -1, now = 0; now == 0 || now > before; ) {
      Thread.sleep(200);
      before = now;
      now = process.getInputStream().available();
    }
    process.toHandle().destroy();
    assertEnds(process, 143);
  }

  @Test
  public void sigtermLetsACommitThatHasBegunFinish() throws Exception {
    skep.sql("CREATE TABLE p (a INT) PARTITIONED BY (k INT)");
    Process process =
        start(
            "SET hive.exec.dynamic.partition.mode=nonstrict;"
                + "INSERT INTO p SELECT pos, pos FROM n WHERE pos < 100;"
                + "SELECT stall(1, '${marker}')");
    while (publishedFiles() == 0) {
      assertTrue(errors(), process.isAlive());
      Thread.sleep(1);
    }
    process.toHandle().destroy();
    assertTrue(process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS));
    assertEquals("before any recovery", 100, publishedFiles());
    assertEnds(process, 143);
    assertEquals("100\n", skep.sql("SELECT count(*) FROM p"));
  }

  @Test
  public void aClosedPipeEndsTheScriptQuietly() throws Exception {
    Process process = start("SET hive.cli.errors.ignore=true;" + ENDLESS_ROWS + "; DROP TABLE t");
    try (BufferedReader rows = process.inputReader(StandardCharsets.UTF_8)) {
      assertEquals(4, rows.readLine().split("\t", -1).length);
    }
    assertEnds(process, 141);
    assertFalse(errors(), errors().contains("FAILED") || errors().contains("pipe"));
  }

  private Process start(String script) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.addAll(
        List.of(
            skep.withWarehouse(
                "-S",
                "--hivevar",
                "marker=" + skep.path("marker"),
                "-e",
                "CREATE TEMPORARY FUNCTION stall AS '" + Stall.class.getName() + "';" + script)));
    Process process =
        new ProcessBuilder(command).redirectError(skep.path("errors").toFile()).start();
    started.add(process);
    return process;
  }

  private void awaitMarker() throws Exception {
    while (!Files.exists(skep.path("marker"))) {
      assertTrue(errors(), started.get(0).isAlive());
      Thread.sleep(20);
    }
  }

  private void assertEnds(Process process, int status) throws Exception {
    assertTrue(process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS));
    assertEquals(errors(), status, process.exitValue());
    assertEquals(List.of(), leftovers());
    assertEquals("7\n", skep.sql("SELECT * FROM t"));
  }

  /** Listed before any other run can clear them up. */
  private List<Path> leftovers() throws IOException {
    try (Stream<Path> files = Files.walk(skep.path("warehouse"))) {
      return files.filter(file -> file.toString().contains(".skep-staging")).toList();
    }
  }

  private long publishedFiles() {
    return IntStream.range(0, 100)
        .filter(k -> Files.exists(skep.path("warehouse/p/k=" + k + "/000000_0")))
        .count();
  }

  private String errors() throws IOException {
    return Files.readString(skep.path("errors"));
  }
}
