package dev.skep.server;

import static dev.skep.server.TestServer.rows;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.hive.jdbc.HiveStatement;
import org.junit.After;
import org.junit.AfterClass;
import org.junit.Before;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Sessions and statements, through Hive's driver. */
public class JdbcStatementsTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static TestServer server;
  private Connection connection;
  private HiveStatement statement;

  @BeforeClass
  public static void start() {
    server = TestServer.open(FOLDER.getRoot().toPath());
  }

  @AfterClass
  public static void stop() {
    server.close();
  }

  @Before
  public void connect() throws SQLException {
    connection = server.connect();
    statement = (HiveStatement) connection.createStatement();
  }

  @After
  public void disconnect() throws SQLException {
    connection.close();
  }

  @Test
  public void aSessionHasItsOwnDatabaseSettingsVariablesAndTemporaryTables() throws SQLException {
    statement.execute("CREATE DATABASE shop");
    try (Connection other = server.connect("shop;auth=noSasl?my.key=a#day=b", "bob", "")) {
      rows(other, "CREATE TEMPORARY TABLE mine (i int)");
      String query = "SELECT current_database(), '${hiveconf:my.key}', '${day}'";
      assertEquals(List.of("shop|a|b"), rows(other, query));
      assertEquals(List.of("default|${hiveconf:my.key}|${day}"), rows(connection, query));
      assertEquals(List.of(), rows(connection, "SHOW TABLES IN shop"));
    }
  }

  @Test
  public void aMissingDatabaseRefusesTheSession() {
    SQLException refusal =
        assertThrows(SQLException.class, () -> server.connect("absent;auth=noSasl", "bob", ""));
    assertTrue(
        refusal.getMessage(), refusal.getMessage().contains("Database does not exist: absent"));
  }

  @Test
  public void aSettingThatCannotBeReadRefusesTheSession() {
    SQLException refusal =
        assertThrows(
            SQLException.class,
            () -> server.connect("default;auth=noSasl?skep.strict=x", "bob", ""));
    assertTrue(refusal.getMessage(), refusal.getMessage().contains("skep.strict"));
  }

  @Test
  public void errorsHaveHivesStatesAndNumbers() throws SQLException {
    SQLException unknown =
        assertThrows(SQLException.class, () -> statement.execute("SELECT * FROM nope"));
    assertEquals("42S02 10001", unknown.getSQLState() + " " + unknown.getErrorCode());
    assertTrue(
        unknown
            .getMessage()
            .startsWith("Error while compiling statement: FAILED: SemanticException"));
    assertEquals(
        "42000", assertThrows(SQLException.class, () -> statement.execute("SELEC")).getSQLState());
    SQLException failed =
        assertThrows(SQLException.class, () -> statement.execute("SELECT assert_true(false)"));
    assertTrue(failed.getMessage().contains("assertion failed"));
    assertEquals(List.of("1"), rows(connection, "SELECT 1"));
  }

  @Test
  public void aFailureAfterTheFirstRowsIsNotTakenForTheEnd() {
    String query = "SELECT i, assert_true(i < 90000) FROM (" + Workloads.numbers(100_000) + ") t";
    assertTrue(
        assertThrows(SQLException.class, () -> rows(connection, query))
            .getMessage()
            .contains("assertion failed"));
  }

  @Test
  public void updatesAreCounted() throws SQLException {
    assertEquals(0, statement.executeUpdate("CREATE TABLE counted (i int)"));
    assertEquals(3, statement.executeUpdate("INSERT INTO counted VALUES (1), (2), (3)"));
    assertEquals(2, statement.executeUpdate("UPDATE counted SET i = 0 WHERE i > 1"));
    assertEquals(1, statement.executeUpdate("DELETE FROM counted WHERE i = 1"));
    assertTrue(statement.execute("SELECT * FROM counted"));
    assertEquals(-1, statement.getUpdateCount());
  }

  @Test
  public void preparedStatementsRun() throws SQLException {
    try (PreparedStatement prepared = connection.prepareStatement("SELECT ?, ?")) {
      prepared.setString(1, "it's; -- text");
      prepared.setInt(2, 7);
      assertEquals(List.of("it's; -- text|7"), rows(prepared.executeQuery()));
    }
  }

  @Test(timeout = 60_000)
  public void rowsStreamBeforeTheQueryEnds() throws SQLException {
    statement.setMaxRows(3);
    String endless = Workloads.ENDLESS.replace("count(*)", "a.i");
    assertEquals(3, rows(statement.executeQuery(endless)).size());
    statement.close();
    assertEquals(List.of("1"), rows(connection, "SELECT 1"));
  }

  @Test
  public void aResultOutlivesTheSessionsNextStatement() throws SQLException {
    statement.setFetchSize(777);
    ResultSet results = statement.executeQuery(Workloads.numbers(50_000));
    for (int i = 0; i < 50_000; i++) {
      assertTrue(results.next());
      assertEquals(i, results.getInt(1));
      if (i == 5) {
        assertEquals(List.of("1"), rows(connection, "SELECT 1"));
      }
    }
    assertFalse(results.next());
  }

  @Test
  public void onlyASmallResultCanBeReadAgain() throws SQLException {
    Statement scrolling =
        connection.createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY);
    scrolling.setFetchSize(2);
    ResultSet small = scrolling.executeQuery(Workloads.numbers(3));
    assertTrue(small.next());
    small.beforeFirst();
    assertEquals(List.of("0", "1", "2"), rows(small));
    ResultSet large =
        scrolling.executeQuery("SELECT space(900000) FROM (" + Workloads.numbers(3) + ") t");
    assertTrue(large.next());
    large.beforeFirst();
    assertTrue(assertThrows(SQLException.class, large::next).getMessage().contains("first row"));
  }

  @Test(timeout = 60_000)
  public void aStatementIsCancelled() throws Exception {
    FutureTask<Boolean> running = new FutureTask<>(() -> statement.execute(Workloads.ENDLESS));
    new Thread(running).start();
    TestServer.await(() -> statement.getQueryId() != null);
    statement.cancel();
    Throwable cause = assertThrows(ExecutionException.class, running::get).getCause();
    assertEquals("01000", ((SQLException) cause).getSQLState());
    assertEquals(List.of("1"), rows(connection, "SELECT 1"));
  }

  @Test(timeout = 60_000)
  public void aStatementTimesOut() throws SQLException {
    statement.setQueryTimeout(1);
    assertThrows(SQLTimeoutException.class, () -> statement.execute(Workloads.ENDLESS));
    statement.setQueryTimeout(0);
    statement.execute("SET hive.query.timeout.seconds=100ms");
    assertThrows(SQLTimeoutException.class, () -> statement.execute(Workloads.ENDLESS));
  }

  @Test
  public void theLogHasTheStatementAndItsWarnings() throws SQLException {
    statement.execute("SELECT '${forgotten}'");
    String log = String.join("\n", statement.getQueryLog());
    assertTrue(log, log.contains("(queryId=" + statement.getQueryId() + "): SELECT"));
    assertTrue(log, log.contains("WARN  : an undefined variable"));
    assertEquals(List.of(), statement.getQueryLog());
    assertEquals(log, String.join("\n", statement.getQueryLog(false, 100)));
    statement.execute("SET hive.server2.logging.operation.level=NONE");
    statement.execute("SELECT 1");
    assertEquals(List.of(), statement.getQueryLog());
  }

  @Test
  public void theOldestOfManyUnclosedStatementsAreClosed() throws SQLException {
    ResultSet unread = statement.executeQuery("SELECT 'kept'");
    HiveStatement first = (HiveStatement) connection.createStatement();
    first.execute("SET a=b");
    for (int i = 0; i < 20; i++) {
      connection.createStatement().execute("SET a=b;" + " ".repeat(1 << 20));
    }
    assertTrue(
        assertThrows(SQLException.class, first::getQueryLog)
            .getMessage()
            .contains("Invalid OperationHandle"));
    assertEquals(List.of("kept"), rows(unread));
  }
}
