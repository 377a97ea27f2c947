package dev.skep.qtests;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.StringJoiner;
import org.junit.AfterClass;
import org.junit.Before;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The jobs that really run, on tables large enough for the choices to matter. */
public class StagePlannerTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static Connection connection;

  /** Every n from 0 to 119,999; each k twice; hot is 0 in half the rows and n in the others. */
  @BeforeClass
  public static void createTable() throws SQLException {
    connection = DriverManager.getConnection("jdbc:skep:" + FOLDER.getRoot());
    run(
        "CREATE TABLE t STORED AS PARQUET AS SELECT n, cast(n DIV 2 AS INT) AS k, n * (n % 2) AS hot FROM (SELECT posexplode(split(space(119999), ' ')) AS (n, blank)) s");
  }

  @AfterClass
  public static void close() throws SQLException {
    connection.close();
  }

  @Before
  public void makeTheTableCountAsLarge() throws SQLException {
    run("RESET");
    run("SET skep.single.task.bytes=0");
    run("SET skep.task.bytes=200000");
  }

  @Test
  public void aJoinAnAggregateAndAWindowOnOneKeyShareAJob() throws SQLException {
    run("SET hive.auto.convert.join=false");
    String jobs =
        run(
            "EXPLAIN ANALYZE SELECT a.k, rank() OVER (PARTITION BY a.k ORDER BY sum(a.n * b.n)) FROM t a JOIN t b ON a.k = b.k GROUP BY a.k, a.hot");
    assertTrue(jobs, jobs.contains("ShuffleJoin") && jobs.contains("Window"));
    assertFalse(jobs, jobs.contains("Job 2"));
  }

  @Test
  public void anAggregateIsShuffledAsTheWindowAboveItNeeds() throws SQLException {
    String ranks = "SELECT rank() OVER (PARTITION BY k ORDER BY sum(n)) r FROM t GROUP BY k, hot";
    String jobs = run("EXPLAIN " + ranks);
    assertFalse(jobs, jobs.contains("Job 2"));
    assertEquals("180000", run("SELECT sum(r) FROM (" + ranks + ") s"));
  }

  @Test
  public void aSemiJoinsTableIsSparedMostRepeats() throws SQLException {
    run("CREATE TABLE repeats STORED AS PARQUET AS SELECT k % 100 AS k FROM t");
    String query = "SELECT max(n) FROM t LEFT SEMI JOIN repeats ON t.k = repeats.k";
    String jobs = run("EXPLAIN " + query);
    assertTrue(jobs, jobs.contains("PartialAggregate by [k"));
    assertEquals("199", run(query));
    assertEquals("119800", run(query.replace("max", "count").replace("SEMI", "ANTI")));
  }

  @Test
  public void aSideThatProvesTooLargeIsShuffled() throws SQLException {
    run("SET skep.broadcast.bytes=500000");
    String query =
        "SELECT count(*) FROM t a JOIN (SELECT * FROM t WHERE n + 1 = n + 1 AND k + 1 = k + 1) b ON a.n = b.n";
    assertTrue(run("EXPLAIN " + query).contains("BroadcastJoin"));
    assertTrue(run("EXPLAIN ANALYZE " + query).contains("ShuffleJoin"));
    assertEquals("120000", run(query));
  }

  @Test
  public void aHotKeyIsSplit() throws SQLException {
    run("SET hive.auto.convert.join=false");
    run("SET skep.join.skew.bytes=0");
    String query =
        "SELECT count(b.k) FROM t a LEFT JOIN (SELECT n, k FROM t WHERE n < 1000) b ON a.hot = b.n";
    assertTrue(run("EXPLAIN ANALYZE " + query).contains("splitting 1 hot keys"));
    assertEquals("60500", run(query));
  }

  @Test
  public void manySmallSetsAreCollectedAfterTheShuffle() throws SQLException {
    String query = "SELECT sum(size(s)) FROM (SELECT collect_set(hot) s FROM t GROUP BY k) g";
    String jobs = run("EXPLAIN " + query);
    assertTrue(jobs, jobs.indexOf("Read shuffle") < jobs.indexOf("collect_set"));
    assertEquals("120000", run(query));
  }

  @Test
  public void aFewLargeSetsAreCollectedBeforeTheShuffle() throws SQLException {
    String query = "SELECT size(collect_set(k % 100)) FROM t";
    String jobs = run("EXPLAIN " + query);
    assertTrue(jobs, jobs.indexOf("collect_set") < jobs.indexOf("Read shuffle"));
    assertEquals("100", run(query));
  }

  /** The first column of the rows, a line for each. */
  private static String run(String sql) throws SQLException {
    StringJoiner lines = new StringJoiner("\n");
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        ResultSet rows = statement.getResultSet();
        while (rows.next()) {
          lines.add(rows.getString(1));
        }
      }
    }
    return lines.toString();
  }
}
