package dev.skep.qtests.warehouse;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.tables.commit.CommitSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.rules.Timeout;

/** Writers in JVMs of their own share one warehouse, through the operating system's locks. */
public class ProcessesTest {
  private static final int WRITERS = 3;
  private static final int ROUNDS = 8;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  @Rule public final Timeout timeout = Timeout.seconds(300);

  private final List<Process> children = new ArrayList<>();
  private TestWarehouse warehouse;
  private Path output;

  @Before
  public void createTables() throws IOException {
    warehouse = TestWarehouse.local(folder.newFolder().toPath());
    output = folder.newFile().toPath();
    warehouse.run("CREATE TABLE t AS SELECT 1 AS a; CREATE TABLE other AS SELECT 7 AS a");
  }

  @After
  public void killChildren() {
    children.forEach(Process::destroyForcibly);
  }

  @Test
  public void noInsertOrUpdateIsLostAndReadersSeeWholeStatements() throws Exception {
    warehouse.run("CREATE TABLE pairs (a int) PARTITIONED BY (p int)");
    String round =
        "INSERT INTO pairs VALUES (1, 1), (-1, 2); INSERT OVERWRITE TABLE t SELECT a + 1 FROM t;";
    for (int i = 0; i < WRITERS; i++) {
      start(round.repeat(ROUNDS));
    }
    while (children.stream().anyMatch(Process::isAlive)) {
      assertEquals(List.of("0"), warehouse.run("SELECT nvl(sum(a), 0) FROM pairs"));
      Thread.sleep(50);
    }
    for (Process child : children) {
      assertEquals(Files.readString(output), 0, child.exitValue());
    }
    assertEquals(
        List.of("" + 2 * WRITERS * ROUNDS, "" + (1 + WRITERS * ROUNDS)),
        warehouse.run("SELECT count(*) FROM pairs; SELECT a FROM t"));
    assertEquals(List.of(), warehouse.journal());
  }

  @Test
  public void aWriterKilledAmidItsMovesFreesItsLocksAndIsUndone() throws Exception {
    Process writer = stallAt(4, () -> !warehouse.volume("t").exists(warehouse.path("t/000000_0")));
    TestWarehouse impatient = warehouse.with(CommitSettings.LOCK_TIMEOUT.key(), 0);
    assertEquals(
        ErrorCode.LOCK_TIMEOUT,
        assertThrows(SkepException.class, () -> impatient.run("SELECT * FROM t")).code());
    assertEquals(List.of("7"), impatient.run("SELECT * FROM other"));
    assertEquals("a live commit is left alone", 2, warehouse.journal().size());

    var reader = CompletableFuture.supplyAsync(() -> warehouse.run("SELECT * FROM t"));
    writer.destroyForcibly().waitFor();
    assertEquals(List.of("1"), reader.get());
    assertEquals(Map.of("000000_0", "1"), warehouse.files("t"));
  }

  @Test
  public void aWriterKilledPastItsPointOfNoReturnIsFinished() throws Exception {
    stallAt(6, () -> warehouse.journal().toString().contains("committed"))
        .destroyForcibly()
        .waitFor();
    assertEquals(List.of("2"), warehouse.run("SELECT * FROM t"));
    assertEquals(Map.of("000000_0", "2"), warehouse.files("t"));
    assertEquals(List.of(), warehouse.journal());
  }

  @Test
  public void aLocalCommitLoadsNoneOfHadoopsFileSystem() throws Exception {
    Process child = start("INSERT OVERWRITE TABLE t SELECT 2; DROP TABLE t", "-Xlog:class+load");
    assertEquals(0, child.waitFor());
    String loaded = Files.readString(output);
    assertTrue(loaded.contains("TrashFolder"));
    assertFalse(loaded.contains("org.apache.hadoop.fs.") || loaded.contains("hadoop.conf."));
  }

  private Process stallAt(int step, BooleanSupplier arrived) throws Exception {
    Process writer =
        start(
            "SET %s=%d; INSERT OVERWRITE TABLE t SELECT 2"
                .formatted(CommitSettings.STALL_AT_STEP.key(), step));
    while (!arrived.getAsBoolean()) {
      assertTrue(Files.readString(output), writer.isAlive());
      Thread.sleep(20);
    }
    return writer;
  }

  private Process start(String script, String... javaOptions) throws IOException {
    ProcessBuilder builder =
        warehouse
            .process(List.of("-S", "-e", script), folder.getRoot().toPath(), javaOptions)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(output.toFile()));
    Process child = builder.start();
    children.add(child);
    return child;
  }
}
