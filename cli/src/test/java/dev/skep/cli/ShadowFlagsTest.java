package dev.skep.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.cli.CommandRule.Result;
import java.nio.file.Files;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;

/** The flags --shadow and --compare-shadow. The module hive tries each kind of statement. */
public class ShadowFlagsTest {
  @Rule public final CommandRule skep = new CommandRule();

  @Test
  public void onlyWhatIsWrittenIsCopiedAndCompared() {
    skep.sql(
        """
        CREATE DATABASE a; CREATE DATABASE b;
        CREATE TABLE a.t (id int, at string) PARTITIONED BY (day int);
        INSERT INTO a.t VALUES (1, 'x', 1), (2, 'x', 2), (3, 'x', 3);
        CREATE TABLE b.t AS SELECT 10 AS id;
        CREATE VIEW b.both_ AS SELECT id FROM a.t UNION ALL SELECT id FROM b.t""");
    String script =
        """
        USE a; INSERT INTO t SELECT id + 20, 'y', day FROM t WHERE id = 2;
        INSERT OVERWRITE TABLE b.t SELECT t.id + 1 FROM b.t;
        SELECT * FROM b.both_ ORDER BY id; SHOW PARTITIONS t; SHOW TABLES IN b""";
    String rows = "1\n2\n3\n11\n22\nday=1\nday=2\nday=3\nboth_\nt\n";
    assertEquals(rows, shadow(script));
    assertEquals(rows, skep.sql(script));
    assertComparesEqual();
    assertEquals("b__t\nt\nday=2\n", skep.sql("SHOW TABLES IN sh; SHOW PARTITIONS sh.t"));

    skep.sql("UPDATE a.t SET at = 'z' WHERE id IN (1, 22)");
    Result result = skep.run("--compare-shadow", "sh", "--key", "a.t.id");
    assertEquals(4, result.status());
    assertEquals(
        """
        A: a.t, 2 rows
        B: sh.t, 2 rows
          partition  rows in A  rows in B  only in A  only in B  changed
          day=2              2          2          0          0        1
          column  changed
          at            1
        changed: day=2, id=22
          at: 'z' in A, 'y' in B
        DIFFERENT: 0 rows only in A, 0 only in B, 1 changed

        A: b.t, 1 row
        B: sh.b__t, 1 row
        EQUAL

        Not compared: 2 partitions of a.t that no shadow run has written.
        DIFFERENT: 1 of 2 compared
        """,
        result.out());
    assertEquals(0, skep.run("--compare-shadow", "sh", "--ignore", "at").status());
    assertEquals(0, skep.run("--compare-shadow", "sh", "--partition", "day=1").status());
    assertTrue(skep.run("--compare-shadow", "sh", "--ignore", "att").err().contains("'att'"));
  }

  @Test
  public void hiveMayHaveRunFirst() {
    String script =
        """
        CREATE DATABASE d; CREATE TABLE d.t (id int) PARTITIONED BY (p int);
        ALTER TABLE d.t ADD PARTITION (p = 1); INSERT INTO d.t VALUES (1, 1);
        CREATE TABLE d.next AS SELECT * FROM d.t; ALTER TABLE d.next RENAME TO d.last;
        CREATE VIEW d.v AS SELECT * FROM d.last; SELECT * FROM d.v""";
    assertEquals("1\t1\n", skep.sql(script));
    assertEquals("1\t1\n", shadow(script));
    assertComparesEqual();
    assertTrue(skep.run("--shadow", "sh", "-e", script).err().contains("d.t already exists"));
  }

  @Test
  public void whatProductionLacksOrKeepsIsADifference() {
    skep.sql("CREATE TABLE old (id int); CREATE DATABASE sh");
    assertTrue(skep.run("--compare-shadow", "sh").err().contains("no shadow run has written"));
    shadow(
        "DROP TABLE old; CREATE TABLE t AS SELECT 1; INSERT OVERWRITE DIRECTORY '${root}/o' SELECT 1");
    String report = skep.run("--compare-shadow", "sh").out();
    assertTrue(report, report.contains("default.old\nDIFFERENT: the shadow has dropped it"));
    assertTrue(
        report, report.endsWith("production does not have it\n\nDIFFERENT: 3 of 3 compared\n"));
    assertFalse(Files.exists(skep.path("o")));
  }

  @Test
  public void aFailedOverwriteLeavesTheInheritedRows() {
    skep.sql("CREATE TABLE t AS SELECT 1 AS id");
    String failing = "INSERT OVERWRITE TABLE t SELECT id FROM t WHERE assert_true(id > 1) IS NULL";
    assertEquals(2, skep.run("--shadow", "sh", "-e", failing).status());
    assertEquals("1\n", shadow("SELECT * FROM t"));
  }

  @Test
  public void aDatabaseInUseIsNoShadow() {
    skep.sql("CREATE DATABASE prod; CREATE TABLE prod.t (id int)");
    String insert = "INSERT INTO prod.t VALUES (1)";
    for (String name : List.of("prod", "PROD", "default", "", " ", "a.b")) {
      Result result = skep.run("--shadow", name, "-e", insert);
      assertTrue(result.toString(), result.status() != 0 && result.err().contains("shadow"));
    }
    Result late = skep.run("-e", "SET skep.shadow.database=sh; " + insert);
    assertTrue(late.err(), late.err().contains("only at start-up"));
    Result inside = skep.run("--shadow", "sh", "-e", insert + "; DROP DATABASE sh CASCADE");
    assertTrue(inside.err(), inside.err().contains("naming the shadow database"));
    assertEquals("", skep.sql("SELECT * FROM prod.t"));
  }

  @Test
  public void aShadowRunResumesAndBackfillsApartFromProduction() {
    skep.sql("CREATE TABLE t AS SELECT 0 AS id; CREATE TABLE gate (id int)");
    String script = "INSERT INTO t VALUES (${n}); SELECT assert_true(count(*) > 0) FROM gate";
    String[] shadowed = {"--shadow", "sh", "--resume", "--for", "n=1..2", "-e", script};
    assertNotEquals(0, skep.run(shadowed).status());
    skep.sql("INSERT INTO gate VALUES (1)");
    assertEquals(0, skep.run("--resume", "--for", "n=1..2", "-e", script).status());
    assertEquals(0, skep.run(shadowed).status());
    assertEquals("0\n1\n2\n", skep.sql("SELECT * FROM sh.t ORDER BY id"));
    assertComparesEqual();
  }

  private String shadow(String script) {
    Result result = skep.run("-S", "--shadow", "sh", "-d", "root=" + skep.getRoot(), "-e", script);
    assertEquals(script + result.err(), 0, result.status());
    return result.out();
  }

  private void assertComparesEqual() {
    Result result = skep.run("--compare-shadow", "sh");
    assertEquals(result.toString(), 0, result.status());
  }
}
