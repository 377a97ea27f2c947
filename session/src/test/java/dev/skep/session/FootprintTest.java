package dev.skep.session;

import static dev.skep.session.EngineRule.rows;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.SourceText;
import dev.skep.session.footprint.DataAccess;
import dev.skep.session.footprint.Footprint;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;

public class FootprintTest {
  @ClassRule public static final EngineRule SKEP = new EngineRule();
  private static Session session;
  private static SqlDriver driver;

  @BeforeClass
  public static void createTables() throws IOException {
    session = SKEP.open("ann");

    Files.createSymbolicLink(SKEP.path("link"), SKEP.newFolder("shared").toPath());
    SKEP.newFile("shared/words");
    rows(
        session,
        """
        CREATE TABLE a (n INT); CREATE TABLE ab (n INT); CREATE VIEW v AS SELECT n FROM a;
        CREATE TABLE p (n INT) PARTITIONED BY (day DATE, hour INT);
        CREATE TABLE q (n INT) PARTITIONED BY (k INT);
        CREATE TABLE acid (n INT) PARTITIONED BY (k INT) STORED AS ORC
          TBLPROPERTIES ('transactional'='true');
        CREATE EXTERNAL TABLE outer_one (n INT) LOCATION 'ROOT/shared';
        CREATE EXTERNAL TABLE inner_one (n INT) LOCATION 'ROOT/shared/in';
        CREATE EXTERNAL TABLE linked (n INT) LOCATION 'ROOT/link';
        ALTER TABLE q ADD PARTITION (k=1) LOCATION 'ROOT/shared/q'
          PARTITION (k=2) LOCATION 'ROOT/shared/q' PARTITION (k=3);
        CREATE VIEW peeking AS SELECT in_file('x', 'ROOT/shared/words') AS found;
        CREATE FUNCTION gate AS 'dev.skep.session.GateFunctions'
        """
            .replace("ROOT", SKEP.getRoot().toString()));
    driver = new SqlDriver(SKEP.engine, new Resources(SKEP.engine.kernels()), new LiveExecutor());
  }

  @AfterClass
  public static void close() {
    driver.close();
  }

  @Test
  public void namesWhatIsReadThroughViewsAndWhatIsWritten() {
    Footprint insert = of("INSERT INTO ab SELECT n FROM v");
    assertEquals(List.of("default.a", "default.v"), names(insert.reads()));
    assertEquals(List.of("default.ab"), names(insert.writes()));
    conflict("INSERT INTO a VALUES (1)", "SELECT * FROM ab WHERE n IN (SELECT n FROM v)");
    independent("INSERT INTO a VALUES (1)", "INSERT INTO ab VALUES (1)");
    independent("SELECT * FROM v", "INSERT INTO ab SELECT n FROM a");
  }

  @Test
  public void aCommandOnNamedPartitionsLeavesTheOthersFree() {
    String drop = "ALTER TABLE p DROP IF EXISTS PARTITION (day='2024-01-02', hour < 5)";
    independent(drop, "ALTER TABLE p ADD PARTITION (hour=1, day='2024-01-03')");
    independent(drop, "TRUNCATE TABLE p PARTITION (day='2024-01-03')");
    independent(drop, "ANALYZE TABLE p PARTITION (day='2024-01-03', hour) COMPUTE STATISTICS");
    independent(drop, "CREATE TABLE IF NOT EXISTS p (n INT)");
    independent(drop, "SELECT * FROM p WHERE day = '2024-01-03'");
    conflict(drop, "SELECT * FROM p WHERE day < '2024-01-03'");
    conflict(drop, "INSERT INTO p PARTITION (day='2024-01-02', hour=3) SELECT 1");
    conflict(drop, "ALTER TABLE p DROP PARTITION (day='2024-01-03'), PARTITION (hour=1)");
    conflict(drop, "ALTER TABLE p DROP PARTITION (day < '2024-01-03')");
    conflict(drop, "ALTER TABLE p ADD COLUMNS (m INT)");
    conflict("TRUNCATE TABLE q PARTITION (k=1)", "SELECT * FROM q WHERE k = 2");
  }

  @Test
  public void aFilterIsTestedAgainstPartitionsThatDoNotExistYet() {
    String write = "INSERT OVERWRITE TABLE p PARTITION (day='2024-01-02', hour) SELECT 1, 2";
    conflict(write, "SELECT * FROM (SELECT * FROM p) s WHERE day = date_sub('2024-01-03', 1)");
    conflict(write, "SELECT * FROM p WHERE hour = 7");
    conflict(write, "SELECT * FROM p x JOIN p y ON x.n = y.n WHERE x.day = '2024-01-09'");
    conflict(write, "SELECT * FROM p WHERE day = '2024-01-09' OR n = 1");
    conflict(write, "INSERT INTO p PARTITION (day='2024-01-02', hour=3) SELECT 1");
    conflict(write, "INSERT INTO p SELECT 1, DATE '2024-01-09', 2");
    independent(write, "SELECT * FROM p WHERE day > '2024-01-02' AND hour = 7 AND n = 1");
    independent(write, "SELECT * FROM a WHERE n IN (SELECT n FROM p WHERE day = '2024-01-01')");
    independent(write, "INSERT INTO p PARTITION (day='2024-01-03', hour=3) SELECT 1");
  }

  @Test
  public void tablesThatShareFilesConflict() {
    conflict("INSERT INTO inner_one VALUES (1)", "SELECT * FROM outer_one");
    conflict("INSERT INTO inner_one VALUES (1)", "SELECT * FROM linked");
    conflict("INSERT OVERWRITE DIRECTORY 'ROOT/link/in/new' SELECT 1", "SELECT * FROM inner_one");
    conflict("INSERT INTO outer_one VALUES (1)", "SELECT * FROM q");
    conflict("INSERT INTO q PARTITION (k=1) VALUES (1)", "SELECT * FROM q WHERE k = 2");
    conflict("LOAD DATA INPATH 'ROOT/link/w*' INTO TABLE a", "SELECT * FROM inner_one");
    independent("INSERT INTO outer_one VALUES (1)", "SELECT * FROM q WHERE k = 3");
    independent("INSERT INTO inner_one VALUES (1)", "SELECT * FROM q");
  }

  @Test
  public void aCommandThatDoesNothingDependsOnWhetherItsTableExists() {
    conflict("DROP TABLE IF EXISTS absent", "CREATE TABLE absent AS SELECT 1");
    conflict("CREATE TABLE IF NOT EXISTS a (n INT)", "DROP TABLE a");
    independent("CREATE TABLE IF NOT EXISTS a (n INT)", "INSERT INTO a VALUES (1)");
    assertTrue(of("SELECT * FROM v").isRedefinedBy(of("ALTER TABLE a ADD COLUMNS (m INT)")));
    assertFalse(of("SELECT * FROM v").isRedefinedBy(of("INSERT INTO a VALUES (1)")));
  }

  @Test
  public void withinOneSessionLocksAndTemporaryTablesCountToo() {
    for (List<String> pair :
        List.of(
            List.of("INSERT INTO q PARTITION (k=4) SELECT 1", "SELECT * FROM q WHERE k = 3"),
            List.of(
                "INSERT INTO acid PARTITION (k=1) SELECT 1",
                "INSERT INTO acid PARTITION (k=2) SELECT 1"),
            List.of("CREATE TEMPORARY TABLE a (n INT)", "SELECT * FROM a"))) {
      independent(pair.get(0), pair.get(1));
      assertTrue(pair.get(0), of(pair.get(0)).waitsFor(of(pair.get(1))));
    }
    assertFalse(
        of("INSERT INTO q PARTITION (k=3) SELECT 1")
            .waitsFor(of("INSERT INTO q PARTITION (k=4) SELECT 1")));
  }

  @Test
  public void codeThatMayDoAnythingMakesItUnknown() {
    for (String sql :
        List.of(
            "SELECT * FROM a WHERE n IN (SELECT * FROM (SELECT TRANSFORM (n) USING 'cat' AS (m INT) FROM a) s)",
            "SELECT reflect('java.lang.System', 'setProperty', 'a', 'b')",
            "SELECT * FROM peeking",
            "SELECT gate(n, 'x') FROM a",
            "CREATE DATABASE other",
            "SHOW TRANSACTIONS")) {
      assertTrue(sql, of(sql).unknown());
    }
    assertFalse(of("SELECT reflect('java.net.URLDecoder', 'decode', 'a', 'UTF-8')").unknown());
    assertTrue(Footprint.UNKNOWN.conflictsWith(Footprint.NONE));
  }

  private static void conflict(String a, String b) {
    assertTrue(b, of(a).conflictsWith(of(b)) && of(b).conflictsWith(of(a)));
  }

  private static void independent(String a, String b) {
    assertFalse(b, of(a).conflictsWith(of(b)) || of(b).conflictsWith(of(a)));
  }

  private static List<String> names(List<DataAccess> accesses) {
    return accesses.stream().map(DataAccess::name).sorted().toList();
  }

  private static Footprint of(String sql) {
    Output unused =
        header -> {
          throw new AssertionError("nothing is delivered");
        };
    StatementState state =
        new StatementState(session.settings(), unused, new StatementScope(() -> false));
    SourceText text = SourceText.of("", sql.replace("ROOT", SKEP.getRoot().toString()));
    return driver.footprint(driver.prepare(text, state));
  }
}
