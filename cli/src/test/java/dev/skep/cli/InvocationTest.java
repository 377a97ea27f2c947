package dev.skep.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import dev.skep.cli.CommandRule.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;

public class InvocationTest {
  private static final String AWKWARD =
      "SELECT 1 AS id, 'a,\"b\"' AS s, CAST(NULL AS INT) AS n, '日本' AS wide, array(1.5) AS list";

  @Rule public final CommandRule skep = new CommandRule();

  @Test
  public void rowsGoToStandardOutputAndTheRestToStandardError() {
    Result result = skep.run("-e", "set a=1; SELECT 1, 'x'");
    assertEquals("1\tx\n", result.out());
    assertTrue(
        result.err(),
        result.err().matches("OK\nTime taken: [0-9.]+ seconds, Fetched: 1 row\\(s\\)\n"));
    assertEquals(new Result(0, "SELECT 1\n1\n", ""), skep.run("-S", "-v", "-e", "SELECT 1"));
  }

  @Test
  public void exitCodesAreHives() {
    assertEquals(2, skep.run("--nonsense").status());
    assertEquals(2, skep.run("-e", "SELECT 1", "-f", "x").status());
    assertEquals(2, skep.run("--outputformat=xml").status());
    assertEquals(3, skep.run("-f", skep.path("missing.hql").toString()).status());
    assertEquals(64, skep.run("-e", "SELEC 1").status());
    assertEquals(17, skep.run("-e", "SELECT * FROM missing").status());
    assertEquals(20, skep.run("-e", "SELECT missing FROM (SELECT 1 a) t").status());
    assertEquals(0, skep.run("-H").status());
  }

  @Test
  public void anErrorPointsIntoTheScriptAndItsTraceGoesToTheLog() throws IOException {
    String script =
        skep.file(
            "daily.hql",
            "\uFEFF-- it's daily;\r\nSELECT ${c},\r\n  amout FROM (SELECT 1 amount) t");
    assertEquals(
        "FAILED: SemanticException [Error 10004]: "
            + script
            + ":3:3 unknown column 'amout'; did you mean 'amount'?\n"
            + "    amout FROM (SELECT 1 amount) t\n    ^^^^^\n",
        skep.run("-d", "c=1,\n2", "-f", script).err());
    assertTrue(Files.readString(skep.path("logs/skep.log")).contains("\tat dev.skep."));
  }

  @Test
  public void aScriptStopsAtItsFirstErrorButStandardInputGoesOn() {
    String script = "SELECT 1; SELECT * FROM missing; SELECT 2;";
    assertEquals("1\n", skep.run("-e", script).out());
    Result piped = skep.runWithInput(script);
    assertEquals("17 1\n2\n", piped.status() + " " + piped.out());
    Result ignored = skep.run("--hiveconf", "hive.cli.errors.ignore=true", "-e", script);
    assertEquals("0 1\n2\n", ignored.status() + " " + ignored.out());
  }

  @Test
  public void valuesArriveAsTheyWereGiven() {
    assertEquals(
        "\ta=b\t'q'\t-x\n",
        skep.run(
                "-hivevar",
                "empty=",
                "-hiveconf",
                "k=a=b",
                "--define",
                "quoted='q'",
                "-dflag=-x",
                "-e",
                "-- a comment\nSELECT '${empty}', '${hiveconf:k}', \"${quoted}\", '${flag}'")
            .out());
  }

  @Test
  public void theDatabaseComesFirstAndThenTheInitScriptsOrHiverc() throws IOException {
    skep.sql("CREATE DATABASE sales");
    skep.environment.put("HOME", skep.getRoot().toString());
    skep.file(".hiverc", "set a=rc;");
    String first = skep.file("1.hql", "CREATE TABLE t (a INT); set a=one;");
    String second = skep.file("2.hql", "set a=${hiveconf:a} two;");
    assertEquals(
        new Result(0, "a=one two\n", ""),
        skep.run("-i", first, "-i", second, "--database", "sales", "-e", "set a"));
    assertEquals("a=rc\nt\n", skep.sql("set a; SHOW TABLES IN sales"));
  }

  @Test
  public void eachSourceOfSettingsOverridesTheOneBefore() throws IOException {
    String property = "<property><name>%s</name><value>%s</value></property>";
    skep.file(
        "hive/hive-site.xml",
        "<configuration>"
            + property.formatted("a", "${system:file.separator}${b}")
            + property.formatted("b", "site")
            + property.formatted("hive.conf.restricted.list", "b")
            + "</configuration>");
    skep.file("skep/skep.properties", "b=own\r\nc=own\r\n");
    skep.environment.put("HIVE_CONF_DIR", skep.path("hive").toString());
    skep.environment.put("SKEP_CONF_DIR", skep.path("skep").toString());
    Result result =
        skep.run("--hiveconf", "c=flag", "-e", "set a; set c=set; set c; reset; set c; set b=x");
    assertEquals("a=/own\nc=set\nc=flag\n", result.out());
    assertTrue(result.err(), result.err().contains("b is in hive.conf.restricted.list"));
  }

  @Test
  public void aSettingThatWouldChangeHivesResultIsNotPassedOverInSilence() {
    assertEquals(
        List.of(
            "Skep does not follow hive.error.on.empty.partition",
            "Skep does not follow hive.mapred.mode"),
        skep.run(
                "--hiveconf",
                "hive.error.on.empty.partition=TRUE",
                "-e",
                "set hive.mapred.mode=nonstrict; set hive.merge.mapfiles=true; set hive.mapred.mode=strict")
            .err()
            .lines()
            .map(line -> line.replaceAll("^WARNING: \\S+ | \\(.*", ""))
            .toList());
  }

  @Test
  public void beelinesFormats() {
    assertEquals(
        """
        +-----+--------+-------+-------+--------+
        | id  |   s    |   n   | wide  |  list  |
        +-----+--------+-------+-------+--------+
        | 1   | a,"b"  | NULL  | 日本  | [1.5]  |
        +-----+--------+-------+-------+--------+
        """,
        skep.run("--outputformat=table", "-e", AWKWARD).out());
    assertEquals(
        "id,s,n,wide,list\n1,\"a,\"\"b\"\"\",NULL,日本,[1.5]\n",
        skep.run("--outputformat=csv2", "-e", AWKWARD).out());
    assertEquals(
        new Result(0, "1\t2\n", ""),
        skep.run(
            "--outputformat=tsv2", "--showHeader=false", "--silent=true", "-e", "SELECT 1, 2"));
    assertEquals(
        "{\"resultset\":[{\"id\":1,\"s\":\"a,\\\"b\\\"\",\"n\":null,\"wide\":\"日本\",\"list\":\"[1.5]\"}]}\n",
        skep.run("--outputformat=json", "-e", AWKWARD).out());
  }

  @Test
  public void aCheckReportsEveryErrorAndWritesNothing() throws IOException {
    String script =
        skep.file(
            "job.hql",
            """
            CREATE TABLE t (a INT);
            CREATE TABLE u AS SELECT a AS b FROM t;
            SELECT a FROM u;
            !touch ${marker};
            INSERT INTO t SELECT b FROM u;
            DROP TABLE u;
            SELECT b FROM u;
            SELECT 1;
            """);
    Result result = skep.run("--check", "-d", "marker=" + skep.path("marker"), "-f", script);
    assertEquals(20, result.status());
    assertEquals(
        List.of(":3:8", ":7:15"),
        result
            .err()
            .lines()
            .filter(line -> line.startsWith("FAILED"))
            .map(line -> line.replaceFirst(".*job.hql(\\S+) .*", "$1"))
            .toList());
    assertEquals("", result.out());
    assertFalse(Files.exists(skep.path("marker")) || Files.exists(skep.path("warehouse")));
  }

  @Test
  public void rowChangesAreCountedAndCanBeChecked() {
    skep.sql("CREATE TABLE t AS SELECT explode(array(1, 2, 3)) AS n");
    Result checked = skep.run("--check", "-e", "DELETE FROM t; UPDATE t SET m = 1");
    assertTrue(checked.err(), checked.err().contains("unknown column 'm'"));
    Result deleted = skep.run("-e", "DELETE FROM t WHERE n > 1");
    assertTrue(deleted.err(), deleted.err().contains("Changed: 2 row(s)"));
  }

  @Test
  public void aCheckOnlyWarnsOfWhatEarlierStatementsMayMake() {
    String load =
        "LOAD DATA LOCAL INPATH '" + skep.path("export") + "' INTO TABLE t PARTITION (p = 0);";
    String rename = "ALTER TABLE t PARTITION (p = 1) RENAME TO PARTITION (p = 2);";
    String create = "CREATE TABLE t (a INT) PARTITIONED BY (p INT);";
    assertEquals(43, skep.run("--check", "-e", create + load).status());
    assertEquals(22, skep.run("--check", "-e", create + rename).status());
    String script =
        create
            + "INSERT INTO t PARTITION (p) SELECT 1, 1;"
            + rename
            + "INSERT OVERWRITE LOCAL DIRECTORY '"
            + skep.path("export")
            + "' SELECT 1;"
            + load;
    Result result = skep.run("--check", "-e", script);
    assertEquals(result.err(), 0, result.status());
    assertEquals(2, result.err().lines().filter(line -> line.startsWith("WARNING")).count());
    assertEquals("p=0\np=2\n", skep.sql(script + "SHOW PARTITIONS t"));
  }

  @Test
  public void explainAnalyzeMeasuresEachOperatorAndWritesNothing() {
    skep.sql("CREATE TABLE t AS SELECT pos FROM (SELECT posexplode(split(space(4999), ' '))) s");
    String plan =
        skep.sql(
            """
      set skep.test.spill=true;
      EXPLAIN ANALYZE INSERT OVERWRITE TABLE t SELECT pos FROM t WHERE pos % 2 = 0 ORDER BY pos""");
    String time = "[0-9.]+ m?s";
    for (String operator :
        List.of(
            "Scan .*\\(5,000 rows, " + time + "\\)",
            "Filter .*\\(2,500 rows, " + time + "\\)",
            "Sort .*\\(2,500 rows, " + time + ", [0-9.]+ KiB spilled\\)")) {
      assertTrue(plan, plan.lines().anyMatch(line -> line.strip().matches(operator)));
    }
    assertEquals("5000\n", skep.sql("SELECT count(*) FROM t"));
  }

  @Test
  public void explainAnalyzeTellsWhatWasReadAndWhatWasExpected() {
    skep.sql(
        """
        CREATE TABLE t PARTITIONED BY (p) AS
        SELECT 'abc' AS s, pos % 5 AS p FROM (SELECT posexplode(split(space(99), ' '))) n;
        CREATE TABLE keys STORED AS PARQUET AS SELECT explode(array(0, 2, 4)) AS k""");
    assertAnalyzed(
        "SELECT s FROM t WHERE p < 2",
        "(2 of 5 partitions, 160 B read, estimated 40 rows)  (40 rows, ");
    assertAnalyzed("SELECT s FROM t JOIN keys ON p = k", "(3 of 5 partitions, 240 B read, ");
    assertAnalyzed(
        "SELECT s FROM t WHERE p = 0 UNION ALL SELECT upper(s) FROM t WHERE p > 1",
        "(1 of 5 partitions, 80 B read, ",
        "(3 of 5 partitions, 240 B read, ");
    assertAnalyzed(
        "SELECT max(k) FROM keys",
        "B read, estimated 3 rows)  (3 rows, ",
        "(estimated 1 row)  (1 row, ");
  }

  private void assertAnalyzed(String query, String... parts) {
    String plan = skep.sql("EXPLAIN ANALYZE " + query);
    for (String part : parts) {
      assertTrue(plan, plan.contains(part));
    }
  }

  @Test
  public void theReportShowsJobsLineageAndFailuresAsText() throws IOException {
    Path page = skep.path("run.html");
    String script =
        """
        CREATE TABLE t AS SELECT '<script>' AS a;
        CREATE TABLE u AS SELECT upper(a) AS b FROM t GROUP BY a;
        SELECT * FROM missing""";
    assertEquals(17, skep.run("--report", page.toString(), "-e", script).status());
    String html = Files.readString(page);
    for (String part :
        List.of("&lt;script&gt;", "<svg", "<td>default.u<td>b<td>default.t.a", "Table not found")) {
      assertTrue(part, html.contains(part));
    }
    assertFalse(html.contains("<script"));
  }

  @Test
  public void theReportOfABackfillNamesItsValues() throws IOException {
    Path page = skep.path("run.html");
    String script = "INSERT OVERWRITE DIRECTORY '%s/${n}' SELECT assert_true(${n} < 2024) IS NULL";
    skep.run(
        "--report",
        page.toString(),
        "--for",
        "n=2022..2024",
        "-e",
        script.formatted(skep.path("out")));
    String html = Files.readString(page);
    assertTrue(html.contains("3 values") && html.contains("-e:1 for n=2024</a>"));
    assertTrue(html.contains("out/${n}, written by 3 statements"));
  }

  @Test
  public void theQuickstartRunsTwice() throws IOException {
    String[] arguments = {
      "-S",
      "-i",
      skep.file("home.hql", "set system:skep.home=.."),
      "-f",
      "../examples/quickstart.hql"
    };
    String expected =
        """
        partition
        day=2024-03-01
        day=2024-03-02
        day=2024-03-03
        country\torders\tcustomers\trevenue
        IE\t3\t2\t514.50
        SE\t2\t2\t369.25
        FR\t1\t1\t42.75
        unknown\t1\t1\t19.00
        """;
    assertEquals(new Result(0, expected, ""), skep.run(arguments));
    assertEquals(new Result(0, expected, ""), skep.run(arguments));
  }

  @Test
  public void aScriptThatSourcesItselfIsStopped() throws IOException {
    String script = skep.file("loop.hql", "source " + skep.path("loop.hql"));
    String err = skep.run("-f", script).err();
    assertTrue(err, err.contains("the depth of sourced scripts exceeds the limit of 50"));
  }
}
