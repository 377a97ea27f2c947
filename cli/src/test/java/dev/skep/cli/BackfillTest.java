package dev.skep.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.cli.CommandRule.Result;
import java.util.List;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.Timeout;

public class BackfillTest {
  /** Fails for a value that the table {@code bad} has, after it has committed a row. */
  private static final String DAILY =
      """
      CREATE TABLE IF NOT EXISTS log (a int) PARTITIONED BY (d int);
      CREATE TEMPORARY TABLE one AS SELECT 1 AS a;
      INSERT INTO log PARTITION (d = ${d}) SELECT a FROM one;
      ANALYZE TABLE log PARTITION (d = ${d}) COMPUTE STATISTICS;
      ALTER TABLE t DROP IF EXISTS PARTITION (d = ${d});
      INSERT INTO t PARTITION (d = ${d}) SELECT count(assert_true(d <> ${d})) + 1 FROM bad;
      """;

  private static final String RUNNING_TOTAL =
      "INSERT INTO t PARTITION (d = ${d}) SELECT coalesce(sum(a), 0) + ${d} FROM t WHERE d = ${d} - 1;";

  @Rule public final CommandRule skep = new CommandRule();
  @Rule public final Timeout timeout = Timeout.seconds(120);

  @Before
  public void createTables() {
    skep.sql("CREATE TABLE t (a bigint) PARTITIONED BY (d int); CREATE TABLE bad AS SELECT 3 AS d");
  }

  @Test
  public void independentValuesGoOnAfterAFailureAndNoneRunsTwice() {
    Result failed = backfill("d=1..5", DAILY);
    assertEquals(2, failed.status());
    assertEquals(
        List.of("d=1: OK", "d=2: OK", "d=3: FAILED", "d=4: OK", "d=5: OK"), statuses(failed));
    skep.sql("TRUNCATE TABLE bad");
    Result resumed = backfill("d=1..6", DAILY, "--resume");
    assertEquals(resumed.err(), 0, resumed.status());
    assertTrue(
        resumed.err(), resumed.err().endsWith("6 values: 2 succeeded, 4 finished before.\n"));
    String counts = "SELECT count(*), count(DISTINCT d) FROM log; SELECT count(*) FROM t";
    assertEquals("6\t6\n6\n", skep.sql(counts));
    assertEquals(0, backfill("d=1..2", DAILY, "--resume").status());
    assertEquals("8\t6\n6\n", skep.sql(counts));
  }

  @Test
  public void valuesThatReadEachOtherRunInOrderAndStopAtAFailure() {
    String script = "SELECT assert_true(d <> ${d}) FROM bad;" + RUNNING_TOTAL;
    Result failed = backfill("d=1..5", script, "--resume");
    assertEquals(
        List.of("d=1: OK", "d=2: OK", "d=3: FAILED", "d=4: NOT RUN", "d=5: NOT RUN"),
        statuses(failed));
    skep.sql("TRUNCATE TABLE bad");
    assertEquals(0, backfill("d=1..5", script, "--resume").status());
    assertEquals("1\n3\n6\n10\n15\n", skep.sql("SELECT a FROM t ORDER BY d"));
  }

  @Test
  public void rowsArePrintedInTheOrderOfTheValues() {
    String many = "SELECT '${hiveconf:x}' FROM (SELECT explode(split(space(39999), ' '))) s";
    Result result = backfill("hiveconf:x=c,a,b", many);
    assertEquals("c\n".repeat(40_000) + "a\n".repeat(40_000) + "b\n".repeat(40_000), result.out());
  }

  @Test
  public void aCheckTakesEveryValueAndChangesNothing() {
    Result result =
        backfill("name=bad,missing,t", "INSERT INTO bad SELECT d FROM ${name}", "--check");
    assertEquals(17, result.status());
    assertEquals(List.of("name=bad: OK", "name=missing: FAILED", "name=t: OK"), statuses(result));
    assertEquals("3\n", skep.sql("SELECT * FROM bad"));
  }

  @Test
  public void wrongFlagsAreRefusedBeforeAnythingRuns() {
    for (Result result :
        List.of(
            backfill("d=5..1", DAILY),
            backfill("d=1..2", DAILY, "--hivevar", "d=1"),
            backfill("d=1..2", DAILY, "--for", "e=1"),
            skep.run("--for", "d=1..2"))) {
      assertEquals(2, result.status());
      assertTrue(result.err(), result.err().startsWith("--for"));
    }
  }

  private Result backfill(String range, String script, String... flags) {
    return skep.run(
        Stream.concat(
                Stream.of(
                    "-S",
                    "--hiveconf",
                    "skep.backfill.parallelism=3",
                    "--for",
                    range,
                    "-e",
                    script),
                Stream.of(flags))
            .toArray(String[]::new));
  }

  private static List<String> statuses(Result result) {
    return result
        .err()
        .lines()
        .filter(line -> line.matches("\\w+=\\w+: .*"))
        .map(line -> line.replaceFirst("(,| in) .*", ""))
        .toList();
  }
}
