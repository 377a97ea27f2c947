package dev.skep.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.cli.CommandRule.Result;
import dev.skep.session.Engine;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.Timeout;

/** Single cases of resuming. {@code RandomScriptTest} covers the layouts and kills. */
public class ResumeTest {
  /** Fails until {@link #mend} is called. */
  private static final String GATE = "INSERT INTO default.t SELECT 0 FROM default.gate;\n";

  @Rule public final CommandRule skep = new CommandRule();
  @Rule public final Timeout timeout = Timeout.seconds(120);

  @Before
  public void createTable() {
    skep.sql("CREATE TABLE t (a int)");
  }

  @Test
  public void goesOnAfterTheCommittedStatementsAndThenStartsAnew() throws IOException {
    String script =
        "SET x=1;\n" + insert(1) + "SELECT 'before';\n" + GATE + insert(2) + "SELECT 'after'";
    Result failed = resume(script);
    assertEquals(17, failed.status());
    assertSays(
        failed,
        "1 statement has committed:\n  statement 2 at "
            + skep.path("job.hql")
            + ":2 (INSERT INTO t VALUES (1))");
    assertEquals(17, resume(script).status());
    mend();
    assertEquals(new Result(0, "after\n", ""), resume(script));
    assertEquals("1 2", rows());
    assertEquals(List.of(), stored("warehouse/.skep/runs"));
    assertEquals("before\nafter\n", resume(script).out());
    assertEquals("1 1 2 2", rows());
  }

  @Test
  public void aRunWithoutTheFlagIsResumedButResumesNothing() throws IOException {
    String script = insert(1) + GATE;
    assertSays(run(script), "with --resume");
    run(script);
    mend();
    assertEquals(0, run("SET skep.resume=true;" + script).status());
    assertEquals("1 1", rows());
    assertSays(run(insert(2) + "SET skep.resume=true;" + insert(3)), "after a script's first SQL");
  }

  @Test
  public void onlyWhatHasNotCommittedMayBeEdited() throws IOException {
    resume("SELECT 1;" + insert(1) + insert(2) + GATE);
    Result edited = resume(insert(1) + insert(7) + insert(3), "--force");
    assertEquals(2, edited.status());
    assertSays(edited, "(INSERT INTO t VALUES (2)) has committed, and has been edited");
    assertSays(
        resume(insert(1)),
        "(INSERT INTO t VALUES (2)) has committed, and the script no longer has it");
    assertSays(resume(insert(1) + "USE other;" + insert(2)), "has been edited");
    String relaid = "\uFEFFSET a=b; SELECT 2;\r\nINSERT  INTO t -- first\r\n /* ! */ VALUES (1);";
    assertEquals(new Result(0, "", ""), resume(relaid + insert(2) + insert(3)));
    assertEquals("1 2 3", rows());
  }

  @Test
  public void variablesTellRunsApartAndOtherSettingsDoNot() throws IOException {
    String part = skep.file("part.hql", "INSERT INTO t VALUES (${a} + ${hiveconf:b})");
    String script = "source " + part + ";" + GATE;
    resume(script, "-d", "a=1", "--hiveconf", "b=10");
    mend();
    assertEquals(0, resume(script, "-d", "a=2", "--hiveconf", "b=10").status());
    assertEquals(0, resume(script, "-d", "a=1", "--hiveconf", "b=20").status());
    String more = script + "INSERT INTO t VALUES (${hiveconf:c})";
    assertEquals(0, resume(more, "-d", "a=1", "--hiveconf", "b=10", "--hiveconf", "c=5").status());
    assertEquals("5 11 12 21", rows());
  }

  @Test
  public void statementsGivenByFlagsAndStartUpScriptsAreResumed() throws IOException {
    String first = skep.file("first.hql", insert(1));
    String[] named = {"--resume", "-i", first, "--hiveconf", "skep.resume.name=job", "-e"};
    skep.run(with(named, insert(2) + GATE));
    assertEquals(0, skep.run(with(named, insert(2) + insert(3))).status());
    skep.run("--resume", "-e", insert(4) + GATE);
    mend();
    assertEquals(0, skep.run("--resume", "-e", insert(4) + GATE).status());
    assertEquals("1 2 3 4", rows());
    assertSays(skep.run("--resume"), "--resume needs -f or -e");
    assertSays(skep.runWithInput(insert(5) + "SELECT x"), "statement 1 at stdin:1");
  }

  @Test
  public void theSessionIsRebuiltWithTheRowsThatItsTemporaryTablesHad() throws IOException {
    String script =
        """
        CREATE DATABASE gone; USE gone; CREATE TABLE x (a int); USE default; DROP DATABASE gone CASCADE;
        SET hivevar:k=100; CREATE TEMPORARY MACRO more(x int) x + ${k};
        INSERT INTO t VALUES (1), (2);
        CREATE TEMPORARY TABLE old AS SELECT * FROM t;
        CREATE TEMPORARY TABLE none AS SELECT * FROM t WHERE false;
        ALTER TABLE old RENAME TO older;
        TRUNCATE TABLE t;
        """;
    resume(script + "CREATE TEMPORARY TABLE late AS SELECT 'typo' AS a;" + GATE);
    Result mended =
        resume(
            script
                + "CREATE TEMPORARY TABLE late AS SELECT 7 AS a; INSERT INTO t SELECT more(a) FROM older UNION ALL SELECT a FROM late");
    assertEquals(new Result(0, "", ""), mended);
    assertEquals("7 101 102", rows());
    assertEquals(List.of(), stored("warehouse/.skep-temporary"));
  }

  @Test
  public void temporaryTablesThatWereNotKeptAreMadeAgainOnlyFromUnchangedSources()
      throws IOException {
    skep.sql("CREATE TABLE s AS SELECT 5 AS a");
    String dropped = "CREATE TEMPORARY TABLE x AS SELECT * FROM t; DROP TABLE x;";
    String copy = "CREATE TEMPORARY TABLE copy AS SELECT * FROM s;";
    String rest = "INSERT INTO t SELECT * FROM copy";
    run(dropped + copy + insert(1) + GATE);
    assertEquals(List.of(), stored("warehouse/.skep-temporary"));
    assertSays(resume(dropped + copy + insert(1) + rest), "a temporary table is made again");
    run(copy + "TRUNCATE TABLE s;" + GATE);
    assertSays(
        resume(copy + "TRUNCATE TABLE s;" + rest), "(TRUNCATE TABLE s) has changed what it read");
    assertEquals("1 5", rows());
  }

  @Test
  public void commandsAndLoadsRunOnceAndAFailedCommandAgain() throws IOException {
    String data = skep.file("data.txt", "4\n");
    String script =
        "!mkdir %s;LOAD DATA INPATH '%s' INTO TABLE t;!rmdir %s;"
            .formatted(skep.path("made"), data, skep.path("gate"));
    assertSays(resume(script), "This one may have taken effect, or a part of it:\n  statement 3");
    Files.createDirectory(skep.path("gate"));
    Result again = resume(script);
    assertEquals(again.err(), 0, again.status());
    assertSays(again, "a command had failed or was interrupted");
    assertFalse(Files.exists(skep.path("gate")));
    assertEquals("4", rows());
  }

  @Test
  public void aFailureThatWasPassedOverIsNotMadeUpForLater() throws IOException {
    String script = "TRUNCATE TABLE u; CREATE TABLE u AS SELECT 3 AS a;";
    resume(script + GATE, "--force");
    assertEquals(0, resume(script + "INSERT INTO t SELECT * FROM u", "--force").status());
    assertEquals("3", rows());
  }

  @Test
  public void aMultiInsertIsCompletedUnlessItReadsWhatItHasCommitted() throws IOException {
    skep.sql("CREATE TABLE ice (a int) STORED BY ICEBERG; CREATE TABLE s AS SELECT 1 AS a");
    String failing = "SET skep.test.commit.fail=3;";
    String both = " INSERT INTO ice SELECT a INSERT INTO t SELECT a";
    assertNotEquals(0, resume(failing + "FROM s" + both).status());
    assertSays(resume(insert(9)), "has committed to default.ice, and has been edited");
    assertNotEquals(0, resume(failing + "FROM s" + both).status());
    assertEquals(0, resume("FROM s" + both).status());
    assertEquals("1\n1\n", skep.sql("SELECT * FROM ice; SELECT * FROM t"));
    resume(failing + "FROM ice" + both);
    assertSays(resume("FROM ice" + both), "has committed to default.ice, which it also reads");
    assertEquals(0, resume("FROM ice" + both, "--hiveconf", "skep.resume.undecided=skip").status());
    assertEquals("1\n1\n1\n", skep.sql("SELECT * FROM ice; SELECT * FROM t"));
  }

  @Test
  public void aCrashAtAnyStepOfACommitNeitherRepeatsNorSkipsTheStatement() throws IOException {
    skep.sql("CREATE TABLE acid (a int) STORED AS ORC TBLPROPERTIES ('transactional' = 'true')");
    String script = "";
    for (String statement :
        List.of(
            insert(1),
            "INSERT INTO acid SELECT a + 1 FROM t;",
            "ALTER TABLE acid ADD COLUMNS (b int);",
            "ALTER TABLE acid RENAME TO renamed;")) {
      String said = "told to fail";
      for (int step = 1; said.contains("told to fail"); step++) {
        said = resume(script + "SET skep.test.commit.crash=" + step + ";" + statement + GATE).err();
      }
      assertTrue(said, said.contains("Table not found 'gate'"));
      script += statement;
    }
    assertEquals("1\n2\tNULL\n", resume(script + "SELECT * FROM t; SELECT * FROM renamed").out());
  }

  @Test
  public void twoRunsExcludeEachOther() throws Exception {
    String wait = skep.file("wait.sh", "mkdir $1/started; until [ -e $1/go ]; do sleep 0.02; done");
    String file = skep.file("job.hql", "!sh " + wait + " " + skep.getRoot() + ";" + insert(1));
    CompletableFuture<Result> first =
        CompletableFuture.supplyAsync(() -> skep.run("--resume", "-f", file));
    try {
      while (!Files.exists(skep.path("started")) && !first.isDone()) {
        Thread.sleep(10);
      }
      assertSays(skep.run("--resume", "-f", file), "is already running with the same variables");
      assertSays(skep.run("-f", file), "is already running with the same variables");
    } finally {
      skep.file("go", "");
    }
    assertEquals(0, first.get().status());
    assertEquals("1", rows());
  }

  @Test
  public void aRecordIsReadUpToItsLastWholeLineAndOnlyInAKnownVersion() throws IOException {
    String script = insert(1) + "SELECT current_date IS NULL FROM gate;";
    resume(script);
    Path record = stored("warehouse/.skep/runs").get(0);
    String text = Files.readString(record);
    Files.writeString(record, text.replace("skep-run 1 ", "skep-run 2 "));
    assertSays(resume(script), "only a newer Skep");
    Files.writeString(
        record, text.replaceFirst("true \\d+ ", "true 86400000 ") + "statement 1 COMM");
    mend();
    assertSays(resume(script), "another date than the run began on");
    assertEquals("1", rows());
  }

  @Test
  public void recordsThatNobodyAskedForExpire() throws IOException {
    skep.run("-e", insert(1) + GATE);
    skep.run("--resume", "-e", insert(2) + GATE);
    for (Path record : stored("warehouse/.skep/runs")) {
      Files.setLastModifiedTime(record, FileTime.fromMillis(0));
    }
    skep.run("-e", insert(3) + GATE);
    mend();
    Stream.of(1, 2, 3).forEach(value -> skep.run("--resume", "-e", insert(value) + GATE));
    assertEquals("1 1 2 3", rows());
  }

  @Test
  public void aRunWithoutTheFlagGoesOnWhenItsRecordCannotBeWritten() throws IOException {
    String script = insert(1) + "!rm -r " + skep.path("warehouse/.skep/runs") + ";" + insert(2);
    assertEquals(new Result(0, "", ""), run(script + "!true"));
    Result failed = run(script + GATE);
    assertSays(failed, "3 statements have committed");
    assertFalse(failed.err(), failed.err().contains("--resume"));
    assertEquals(List.of(), stored("warehouse/.skep/runs"));
    assertSays(resume(script), "cannot write");
    assertEquals("1 1 1 2 2", rows());
  }

  @Test
  public void whatOnlyReadsMayBeEditedAndHasNotCommitted() throws IOException {
    String reads = "WITH c AS (SELECT 'insert' AS %1$s) SELECT * FROM c; dfs -test -%1$s %2$s;";
    assertSays(
        resume(reads.formatted("e", skep.getRoot()) + insert(1) + GATE),
        "1 statement has committed");
    assertSays(
        resume("WITH c AS (SELECT 2) INSERT INTO t SELECT * FROM c;" + insert(1)),
        "a new statement stands before it");
    assertEquals(0, resume(reads.formatted("d", skep.getRoot()) + insert(1)).status());
    assertEquals("1", rows());
    assertSays(run("!true;" + GATE, "--shadow", "trial"), "No statement has committed");
  }

  @Test
  public void theMarkOfABackfillExpiresOnceNoRecordNeedsIt() throws IOException {
    String script = "INSERT INTO t VALUES (${n}); SELECT assert_true(${n} = 1)";
    run(script, "--for", "n=1,2");
    run(script, "--for", "n=1,2");
    List<Path> marks = backfillMarks();
    assertEquals(2, marks.size());
    for (Path mark : marks) {
      Files.setLastModifiedTime(mark, FileTime.fromMillis(0));
    }
    skep.run("-e", insert(3) + GATE);
    assertEquals(1, backfillMarks().size());
    assertSays(resume(script, "--for", "n=1,2"), "n=1: OK in an earlier run");
  }

  @Test
  public void aBackfillThatDiesWhileItDeletesItsRecordsRunsNoValueAgain() throws IOException {
    String script = "INSERT INTO t VALUES (${n}); SELECT assert_true(${n} < 3)";
    resume(script, "--for", "n=1..3");
    List<String> keys = new ArrayList<>();
    for (Path record : stored("warehouse/.skep/runs")) {
      if (Files.readString(record).contains("\nfinished ")) {
        keys.add(record.getFileName().toString());
        Files.delete(record);
      }
    }
    Files.write(backfillMarks().get(0), keys);
    assertSays(resume(script, "--for", "n=1,2"), "2 finished before");
    assertEquals(List.of(), backfillMarks());
    assertSays(resume(script, "--for", "n=1,2"), "2 succeeded");
    assertEquals("1 1 2 2 3", rows());
  }

  @Test
  public void aRunThatDiesWhileItsEngineStopsIsNotRepeated() throws IOException {
    String[] arguments = {"--resume", "-e", insert(1)};
    Streams streams =
        new Streams(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            new PrintStream(OutputStream.nullOutputStream(), true, StandardCharsets.UTF_8),
            false);
    Runnable dying =
        () -> {
          throw new IllegalStateException("killed");
        };
    Invocation invocation = new Invocation(Engine.embedded(), streams, Map.of(), dying);
    assertThrows(IllegalStateException.class, () -> invocation.run(skep.withWarehouse(arguments)));
    assertEquals(0, skep.run(arguments).status());
    assertEquals("1", rows());
  }

  @Test
  public void valuesRunInOrderUnderAShadowThatASettingNames() throws IOException {
    assertSays(
        run(
            "SELECT assert_true(${n} = 2)",
            "--for",
            "n=1,2",
            "--hiveconf",
            "skep.shadow.database=trial"),
        "n=2: NOT RUN");
  }

  private List<Path> backfillMarks() throws IOException {
    return stored("warehouse/.skep/runs").stream()
        .filter(file -> file.getFileName().toString().startsWith("backfill-"))
        .toList();
  }

  private static String insert(int value) {
    return "INSERT INTO t VALUES (" + value + ");\n";
  }

  private void mend() {
    skep.sql("CREATE TABLE gate (a int)");
  }

  private String rows() {
    return skep.sql("SELECT a FROM t ORDER BY a").strip().replace('\n', ' ');
  }

  private Result resume(String script, String... flags) throws IOException {
    return run(script, with(flags, "--resume"));
  }

  private Result run(String script, String... flags) throws IOException {
    return skep.run(with(flags, "-S", "-f", skep.file("job.hql", script)));
  }

  private static String[] with(String[] first, String... more) {
    return Stream.concat(Stream.of(first), Stream.of(more)).toArray(String[]::new);
  }

  private List<Path> stored(String folder) throws IOException {
    try (Stream<Path> paths = Files.walk(skep.path(folder))) {
      return paths.filter(Files::isRegularFile).toList();
    }
  }

  private static void assertSays(Result result, String text) {
    assertTrue(result.err(), result.err().contains(text));
  }
}
