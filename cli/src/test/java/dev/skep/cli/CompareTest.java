package dev.skep.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import dev.skep.cli.CommandRule.Result;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;

public class CompareTest {
  @ClassRule public static final CommandRule skep = new CommandRule();

  @BeforeClass
  public static void makeOrders() {
    skep.sql(
        """
        CREATE TABLE a (id int, note string, amount double) PARTITIONED BY (day string);
        INSERT INTO a VALUES (1, 'x', 1.5, 'mon'), (2, 'y', 2.5, 'mon'), (2, 'y', 2.5, 'mon'),
          (3, 'z', 3.5, 'tue'), (4, NULL, 4.5, 'tue'), (5, 'v', 5.5, 'wed'), (6, 'w', 0, NULL);
        CREATE TABLE b (amount double, id bigint, note varchar(9)) PARTITIONED BY (day string)
          STORED AS PARQUET;
        INSERT INTO b VALUES (1.5, 1, 'x', 'mon'), (2.5, 2, 'y', 'mon'),
          (3.75, 3, 'z', 'tue'), (4.5, 4, 'NULL', 'tue'), (5.5, 5, 'v', 'wed'), (0, 6, 'w', NULL);
        """);
  }

  @Test
  public void countsDifferencesByPartitionAndColumn() {
    Result result = skep.run("--compare", "a", "default.b");
    assertEquals(result.err(), 4, result.status());
    assertEquals(
        """
        A: a, 7 rows
        B: default.b, 6 rows
        The column id is int in A and bigint in B; its values are compared as bigint.
        The column note is string in A and varchar(9) in B; its values are compared as string.
          partition                       rows in A  rows in B  only in A  only in B
          day=mon                                 3          2          1          0
          day=tue                                 2          2          2          2
          day=__HIVE_DEFAULT_PARTITION__          1          1          0          0
          day=wed                                 1          1          0          0
          column  values only in A  values only in B
          day                    1                 0
          id                     1                 0
          note                   2                 1
          amount                 2                 1
        only in A: day='mon', id=2, note='y', amount=2.5
        only in A: day='tue', id=3, note='z', amount=3.5
        only in A: day='tue', id=4, note=NULL, amount=4.5
        only in B: day='tue', id=3, note='z', amount=3.75
        only in B: day='tue', id=4, note='NULL', amount=4.5
        DIFFERENT: 3 rows only in A, 2 only in B
        """,
        result.out());
  }

  @Test
  public void aKeyPairsTheRows() {
    String report = skep.run("--compare", "a", "b", "--key", "ID").out();
    assertTrue(
        report, report.contains("  column  changed\n  note          1\n  amount        1\n"));
    assertTrue(
        report, report.contains("changed: day='tue', id=3\n  amount: 3.5 in A, 3.75 in B\n"));
    assertTrue(report, report.endsWith("DIFFERENT: 1 row only in A, 0 only in B, 2 changed\n"));
  }

  @Test
  public void partitionsAndColumnsCanBeChosen() {
    assertEqual(
        "a", "b", "--partition", "day=wed", "--partition", "day=__HIVE_DEFAULT_PARTITION__");
    assertEqual("a/day=tue", "b PARTITION (day = 'tue')", "--ignore", "note", "--tolerance", "0.1");
    assertVerdict("2 rows only in A, 1 only in B", "a/day=tue", "a/day=wed");
    skep.sql("CREATE VIEW wednesday AS SELECT 5 AS id, 'v' AS note, 5.5D AS amount, 1 AS extra");
    assertEqual("a/day=wed", "wednesday", "--ignore", "extra");
    assertVerdict("1 column not compared", "a/day=wed", "wednesday");
  }

  @Test
  public void mistakesAreNoProof() {
    assertRefused("Partition not found", "--compare", "a", "b", "--partition", "day=Mon");
    assertRefused("did you mean 'day'", "--compare", "a", "b", "--partition", "dax=mon");
    assertRefused("did you mean 'note'", "--compare", "a", "b", "--ignore", "nott");
    assertRefused("unknown column 'k' in --key", "--compare", "a", "b", "--key", "k");
    assertRefused("Table not found 'nothing'", "--compare", "a", "nothing");
    assertRefused("--tolerance takes", "--compare", "a", "b", "--tolerance", "NaN");
    assertRefused("--key needs --compare", "-e", "", "--key", "id");
    assertRefused("-e cannot be given", "--compare", "a", "b", "-e", "");
  }

  @Test
  public void everyTypeSurvivesEveryLayout() {
    skep.sql(
        """
        CREATE VIEW kinds AS SELECT n, n = 1 AS yes, CAST(n AS tinyint) AS tiny, CAST(n AS float) AS f,
          CAST(n AS decimal(30,10)) AS wide, CAST(n AS decimal(5,2)) AS narrow, CAST('x ' AS char(4)) AS c,
          CAST('ab' AS binary) AS bytes, date_add('2024-01-01', n) AS d, timestamp '2024-01-01 10:00:00.5' AS t,
          array(named_struct('k', CAST(n AS smallint), 'm', map('a', 1.5D))) AS nested, if(n = 1, 'one', NULL) AS p
        FROM (SELECT explode(array(1, 2, NULL)) AS n) numbers;
        CREATE TABLE acid PARTITIONED BY (p) STORED AS ORC TBLPROPERTIES ('transactional' = 'true')
          AS SELECT * FROM kinds;
        CREATE TABLE ice PARTITIONED BY SPEC (p) STORED BY ICEBERG AS SELECT * FROM kinds;
        """);
    assertEqual("ice", "acid");
    assertEqual("kinds", "acid", "--tolerance", "1e-9", "--key", "n");
    skep.sql("UPDATE acid SET wide = wide + 0.0000000001 WHERE n = 2");
    assertVerdict("0 rows only in A, 0 only in B, 1 changed", "ice", "acid", "--key", "n");
  }

  @Test
  public void specialValues() {
    String nan = "CAST('NaN' AS double)";
    assertRows("", nan + ", -0.0D, NULL", "NULL, 0.0D, " + nan);
    assertRows("", "map(1, -0.0D, 2, NULL)", "map(2L, NULL, 1L, 0.0D)");
    assertRows("", "CAST(1e30 AS decimal(38,2)), 1.5", "CAST(1.5 AS decimal(38,6)), 1e30BD");
    assertRows("1 row only in A, 1 only in B", "9999999999999.98BD", "9999999999999.99BD");
    assertRows("1 row only in A, 1 only in B", "9999999999999999.98BD", "9999999999999999.99BD");
    assertRows("1 row only in A, 1 only in B", "0, 1", "NULL, 1");
    assertRows("1 row only in A, 1 only in B", "1, 1, 2", "1, 2, 2");
    assertRows("1 row only in A, 1 only in B", "array(1, 2)", "array(2, 1)");
    assertRows("1 row only in A, 1 only in B", "map(1, 2, 3, 4)", "map(1, 4, 3, 2)");
    assertRows("1 row only in A, 1 only in B", "array('', NULL)", "array(NULL, '')");
    assertRows("1 row only in A, 1 only in B", "'01'", "1");
    assertRows("1 column not compared", "named_struct('x', 1)", "named_struct('y', 1)");
    assertRows("1 row only in A, 1 only in B", nan, "1D", "--tolerance", "0.9");
  }

  @Test
  public void valuesThatChangeRowsDiffer() {
    skep.sql(
        """
        CREATE VIEW straight AS SELECT stack(2, 1, 1, 2, 2) AS (x, y);
        CREATE VIEW crossed AS SELECT stack(2, 1, 2, 2, 1) AS (x, y)""");
    assertVerdict("2 rows only in A, 2 only in B", "straight", "crossed");
  }

  @Test
  public void wideTablesWithOddNames() {
    String columns =
        IntStream.range(0, 1100)
            .mapToObj(i -> "n + %d AS `c %d;'`".formatted(i, i))
            .collect(Collectors.joining(", "));
    skep.sql(
        """
        CREATE TABLE ones AS SELECT 1D AS n;
        CREATE TABLE wide PARTITIONED BY (side) AS SELECT %s, 'it\\'s/a=b' AS side FROM ones;
        CREATE TABLE wider AS SELECT * FROM wide UNION ALL SELECT * FROM wide"""
            .formatted(columns));
    assertVerdict(
        "0 rows only in A, 1 only in B", "wide", "wider", "--partition", "side=it%27s%2Fa%3Db");
  }

  @Test
  public void aToleranceNeedsNoKey() {
    String[] tenth = {"--tolerance", "0.101"};
    assertRows("", "0.1D, 0.2D, 1000D", "0.2D, 0.3D, 1100D", tenth);
    assertRows("", "map('a', 0.1D, 'b', 0.7D)", "map('b', 0.8D, 'a', 0.15D)", tenth);
    assertRows("1 row only in A, 1 only in B", "0.1D, 0.1D", "0.15D, 0.25D", tenth);
    // The first row of A fits both of B, and must leave the lower one to the second.
    assertRows(
        "", "array(0.1D, 0.1D), array(0.25D, 0D)", "array(0.16D, 0.02D), array(0.1D, 0.2D)", tenth);
  }

  @Test
  public void manyRowsWithNoiseAndOneFault() {
    skep.sql(
        """
        CREATE VIEW numbers AS SELECT pos AS n FROM (SELECT posexplode(split(space(29999), ' '))) t;
        CREATE VIEW exact AS SELECT n % 2 AS kind, n % 9000 / 7D AS x, n % 3 / 3D AS y FROM numbers;
        CREATE VIEW noisy AS SELECT n % 2 AS kind, n % 9000 / 7D * (1 + (n % 11 - 5) * 1e-12) AS x,
          n % 3 / 3D + if(n = 77, 0.01, 1e-13) AS y FROM numbers""");
    for (String tolerance : List.of("1e-9", "1e-4")) {
      String report = skep.run("--compare", "exact", "noisy", "--tolerance", tolerance).out();
      assertTrue(report, report.endsWith("DIFFERENT: 1 row only in A, 1 only in B\n"));
      assertTrue(
          report, report.contains("in B\n  y                      1                 1\nonly"));
    }
  }

  /** Compares two tables of one column, given as lists of values. */
  private static void assertRows(String verdict, String a, String b, String... flags) {
    skep.sql(
        """
        CREATE OR REPLACE VIEW l AS SELECT v FROM (SELECT posexplode(array(%s)) AS (i, v)) t;
        CREATE OR REPLACE VIEW r AS SELECT v FROM (SELECT posexplode(array(%s)) AS (i, v)) t"""
            .formatted(a, b));
    assertVerdict(
        verdict, Stream.concat(Stream.of("l", "r"), Stream.of(flags)).toArray(String[]::new));
  }

  private static void assertEqual(String... arguments) {
    assertVerdict("", arguments);
  }

  private static void assertVerdict(String differences, String... arguments) {
    Result result =
        skep.run(
            Stream.concat(Stream.of("--compare"), Stream.of(arguments)).toArray(String[]::new));
    String last = differences.isEmpty() ? "EQUAL" : "DIFFERENT: " + differences;
    assertTrue(result.toString(), result.out().endsWith("\n" + last + "\n"));
    assertEquals(differences.isEmpty() ? 0 : 4, result.status());
  }

  private static void assertRefused(String message, String... arguments) {
    Result result = skep.run(arguments);
    assertTrue(result.toString(), result.err().contains(message));
    assertFalse(result.status() == 0 || result.status() == 4);
  }
}
