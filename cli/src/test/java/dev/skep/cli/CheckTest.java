package dev.skep.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.cli.CommandRule.Result;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;

/** In these scripts a comment marks each line of which the check must speak, and it of no other. */
public class CheckTest {
  private static final String TABLE =
      "CREATE TABLE t (a INT, s STRING) PARTITIONED BY (day STRING);\n";

  @Rule public final CommandRule skep = new CommandRule();

  @Test
  public void anUndefinedVariableFailsWhereItChoosesData() {
    String err =
        check(
            "FAILED",
            TABLE
                + """
                INSERT INTO t PARTITION (day = '${day}') SELECT 1, 'x'; -- !
                INSERT INTO t PARTITION (day) SELECT 1, 'x', concat('${day}', '-01'); -- !
                INSERT INTO t SELECT * FROM (SELECT 1, '', 'd' UNION ALL SELECT 1, '', '${day}') u; -- !
                INSERT INTO t PARTITION (day) SELECT 1, '${note}', '${defined}';
                SELECT * FROM t WHERE day BETWEEN '${from}' AND '2024'; -- !
                SELECT 1 WHERE EXISTS (SELECT * FROM t WHERE day IN ('a', '${day}')); -- !
                SELECT '${x}' FROM t WHERE s = '${x}';
                ALTER TABLE t DROP IF EXISTS PARTITION (day < '${hiveconf:day}'); -- !
                ALTER TABLE t ADD PARTITION (day = '1') LOCATION '/data/${env:NO_SUCH}'; -- !
                CREATE EXTERNAL TABLE e (a INT) COMMENT '${fine}' LOCATION '/${root}/e'; -- !
                INSERT OVERWRITE DIRECTORY '/out/${day}' SELECT 1; -- !
                LOAD DATA INPATH '/in/${day}' INTO TABLE t PARTITION (day = '1'); -- !
                dfs -rm -r /data/${day}; -- !
                DROP TABLE IF EXISTS `t_${day}`; -- !
                DROP TABLE IF EXISTS t_${day}; -- !
                SELECT * FROM ${db}.t; -- !
                SET hive.variable.substitute=false;
                INSERT INTO t PARTITION (day = '${day}') SELECT 1, 'x';
                """);
    err.lines()
        .filter(line -> line.startsWith("FAILED"))
        .forEach(line -> assertTrue(line, line.contains("undefined variable ${")));
  }

  @Test
  public void theAdviceFitsTheKindOfVariable() {
    String err =
        skep.run("--check", "-e", "DROP TABLE ${hiveconf:a}; DROP TABLE ${env:NO_SUCH}").err();
    assertTrue(err, err.contains("with --hiveconf") && err.contains("in the environment"));
  }

  @Test
  public void errorsThatOnlyFollowAreLeftOut() {
    check(
        "FAILED",
        TABLE
            + """
            CREATE TABLE u AS SELECT typo FROM t; -- !
            CREATE VIEW v AS SELECT * FROM default.u;
            INSERT INTO t PARTITION (day = '1') SELECT * FROM `v`;
            ALTER TABLE t PARTITION (day = '1') RENAME TO PARTITION (day = '2');
            SELECT * FROM other JOIN u; -- !
            SELEC * FROM u; -- !
            CREAT TABLE IF NOT EXISTS w (a INT); -- !
            DESCRIBE w;
            ALTER TABLE t ADD COLUMNS (b NOTYPE); -- !
            SELECT b FROM t;
            SELECT c FROM t; -- !
            INSERT INTO t PARTITION (day = '1') SELECT 1, 's', 2;
            CREATE TEMPORARY FUNCTION f AS 'no.Such'; -- !
            SELECT f(1);
            SELECT g(1); -- !
            CREATE TABLE u (a INT);
            DROP TABLE u;
            SELECT * FROM u; -- !
            DROP TABLE t oops; -- !
            CREATE TABLE t (z INT);
            SELECT z FROM t;
            CREATE DATABASE d oops; -- !
            CREATE TABLE d.x (a INT);
            USE d;
            SELECT * FROM y;
            USE default;
            SELECT * FROM d.x;
            SELECT * FROM y; -- !
            ADD JAR /no/such.jar; -- !
            CREATE TEMPORARY FUNCTION h AS 'in.That';
            SELECT h(1);
            source /no/such.hql; -- !
            SELECT * FROM sourced;
            """);
  }

  @Test
  public void resultsThatAreNotDeterminedAreWarnedOf() {
    String script =
        TABLE
            + """
            SELECT row_number() OVER (PARTITION BY s) FROM t; -- !
            SELECT lag(a) OVER w FROM t WINDOW w AS (PARTITION BY s); -- !
            SELECT * FROM t WHERE a IN (SELECT lead(a) OVER () FROM t); -- !
            SELECT lag(a) OVER w, sum(a) OVER () FROM t WINDOW w AS (ORDER BY s);
            SELECT * FROM t LIMIT 5;
            INSERT INTO t SELECT * FROM t LIMIT 5; -- !
            CREATE TABLE u AS WITH few AS (SELECT * FROM t LIMIT 5) SELECT * FROM few ORDER BY a; -- !
            INSERT INTO t SELECT * FROM t ORDER BY a + 1 LIMIT 5;
            CREATE TABLE shape AS SELECT * FROM t LIMIT 0;
            CREATE TABLE one AS SELECT count(*) AS n FROM t LIMIT 1;
            INSERT INTO u SELECT * FROM t WHERE EXISTS (SELECT 1 FROM u LIMIT 1);
            """;
    check("WARNING", script);
    assertEquals("", skep.run("-S", "-e", script).err());
  }

  @Test
  public void aMistypedKeyGetsAHint() {
    String err =
        check(
            "WARNING",
            """
            SET hive.exec.dynamic.partiton=true; -- !
            SET hive.dynamic.partition.mode=nonstrict; -- !
            SET hiveconf:hive.merge.mapFiles=true; -- !
            SET hive.merge.tezfile; -- !
            SET hive.merge.mapfiles=true;
            SET hive.our.own.flag=1;
            """);
    assertTrue(err, err.contains("did you mean 'hive.exec.dynamic.partition.mode'?"));
  }

  @Test
  public void setPrintsHivesDefault() {
    assertEquals(
        "hive.merge.smallfiles.avgsize=16000000\nhive.map.aggr=false\ntrue\nhive.nothing is undefined\n",
        skep.sql(
            """
            SET hive.merge.smallfiles.avgsize; SET hive.map.aggr=false; SET hive.map.aggr; RESET;
            SELECT '${hiveconf:hive.map.aggr}'; SET hive.nothing"""));
  }

  @Test
  public void itEndsWithCounts() {
    String script = "CREATE TABLE u AS SELECT a; SELECT * FROM u; SELECT lag(1) OVER (); SELEC 1";
    String err =
        skep.run("-S", "--check", "--hiveconf", "hive.exec.paralel=true", "-e", script).err();
    assertTrue(err, err.contains("did you mean 'hive.exec.parallel'?"));
    assertTrue(
        err,
        err.endsWith(
            "Checked 4 statements: 2 errors, 1 warning, 1 skipped for depending on a failed one.\n"));
    assertEquals(
        "The check found no errors.\nChecked 1 statement: 0 errors, 0 warnings.\n",
        skep.run("--check", "-e", "SELECT 1").err());
  }

  private String check(String kind, String script) {
    Result result = skep.run("--check", "-d", "defined=1", "-e", script);
    List<String> lines = script.lines().toList();
    assertEquals(
        result.err(),
        IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).endsWith("-- !"))
            .mapToObj(i -> String.valueOf(i + 1))
            .toList(),
        result
            .err()
            .lines()
            .filter(line -> line.startsWith(kind))
            .map(line -> line.replaceFirst(".*? -e:(\\d+):.*", "$1"))
            .toList());
    assertEquals(kind.equals("FAILED"), result.status() != 0);
    return result.err();
  }
}
