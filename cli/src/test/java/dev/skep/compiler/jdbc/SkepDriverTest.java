package dev.skep.compiler.jdbc;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.math.BigDecimal;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.function.ThrowingRunnable;
import org.junit.rules.TemporaryFolder;

public class SkepDriverTest {
  private static final String NUMBERS =
      "CREATE TABLE n AS SELECT pos FROM (SELECT posexplode(split(space(9999), ' '))) t";

  @Rule public final TemporaryFolder warehouse = new TemporaryFolder();

  private Connection connection;
  private Statement statement;

  @Before
  public void connect() throws SQLException {
    connection = DriverManager.getConnection("jdbc:skep:" + warehouse.getRoot() + "?a=1#x=2");
    statement = connection.createStatement();
  }

  @After
  public void disconnect() throws SQLException {
    connection.close();
  }

  @Test
  public void theUpdateCountIsTheRowsChanged() throws SQLException {
    assertEquals(
        0, statement.executeUpdate("CREATE TABLE t AS SELECT explode(array(1, 2, 3)) AS n"));
    assertEquals(2, statement.executeUpdate("UPDATE t SET n = 0 WHERE n > 1"));
    PreparedStatement delete = connection.prepareStatement("DELETE FROM t WHERE n = ?");
    delete.setInt(1, 1);
    assertEquals(1, delete.executeUpdate());
    assertEquals(1L, delete.getLargeUpdateCount());
  }

  @Test
  public void parametersComeBackUnchanged() throws SQLException {
    String text = "it's; \\ ${x} -- ?\r\n# é";
    LocalDateTime time = LocalDateTime.of(2024, 2, 29, 1, 2);
    List<Object> values =
        List.of(text, -5, new BigDecimal("-1.50"), Double.NaN, true, time, time.toLocalDate());
    PreparedStatement query = connection.prepareStatement("SELECT ?, 0-?, ?, ?, ?, ?, ?, '?' -- ?");
    for (int i = 0; i < values.size(); i++) {
      query.setObject(i + 1, values.get(i));
    }
    ResultSet rows = query.executeQuery();
    assertTrue(rows.next());
    assertEquals(text, rows.getString(1));
    assertEquals(5, rows.getInt(2));
    assertEquals(0, new BigDecimal("-1.5").compareTo(rows.getBigDecimal(3)));
    for (int i = 3; i < values.size(); i++) {
      assertEquals(values.get(i), rows.getObject(i + 1, values.get(i).getClass()));
    }
    assertEquals("?", rows.getString(8));
    query.clearParameters();
    assertThrows(SQLException.class, query::executeQuery);
  }

  @Test
  public void readsByLabelAcrossBatches() throws SQLException {
    ResultSet rows =
        statement.executeQuery(
            "SELECT * FROM (SELECT pos, CAST(NULL AS INT) AS n, 300 AS big"
                + " FROM (SELECT posexplode(split(space(4999), ' '))) s) t");
    assertEquals(Types.INTEGER, rows.getMetaData().getColumnType(1));
    assertThrows(SQLException.class, () -> rows.getInt(1));
    long sum = 0;
    while (rows.next()) {
      sum += rows.getLong("POS") + rows.getInt("t.n");
      assertTrue(rows.wasNull());
      if (sum == 0) {
        assertThrows(SQLException.class, () -> rows.getByte("big"));
      }
    }
    assertEquals(4999L * 5000 / 2, sum);
  }

  @Test
  public void sessionsShareTablesButNotSettingsOrTemporaryTables() throws SQLException {
    assertFalse(statement.execute("CREATE TABLE t (a INT); CREATE TEMPORARY TABLE mine (a INT)"));
    assertEquals(
        List.of("12"), column(statement.executeQuery("SELECT '${hiveconf:a}${x}'"), "_c0"));
    try (Connection other = DriverManager.getConnection("jdbc:skep:" + warehouse.getRoot())) {
      assertEquals(
          List.of("t"),
          column(other.getMetaData().getTables(null, "def%", null, null), "TABLE_NAME"));
      assertEquals(
          List.of("int"),
          column(other.getMetaData().getColumns(null, null, "t", "_"), "TYPE_NAME"));
      assertEquals(
          List.of("a is undefined"), column(other.createStatement().executeQuery("set a"), "set"));
    }
  }

  @Test
  public void errorsWarningsAndRefusalsAreJdbcs() throws SQLException {
    assertEquals(
        10001,
        assertThrows(SQLSyntaxErrorException.class, () -> statement.execute("SELECT * FROM no"))
            .getErrorCode());
    statement.execute("set skep.stirct=true");
    assertTrue(statement.getWarnings().getMessage().contains("did you mean 'skep.strict'"));
    assertEquals(
        "Connection.rollback is not supported",
        assertThrows(SQLFeatureNotSupportedException.class, connection::rollback).getMessage());
    connection.close();
    assertThrows(SQLException.class, () -> statement.execute("SELECT 1"));
  }

  @Test
  public void eachKindOfObjectRefusesByName() throws SQLException {
    ResultSet rows = statement.executeQuery("SELECT 1 AS a");
    Map<String, ThrowingRunnable> calls =
        Map.of(
            "Statement.setCursorName", () -> statement.setCursorName("c"),
            "PreparedStatement.setURL",
                () -> connection.prepareStatement("SELECT ?").setURL(1, null),
            "ResultSet.getBlob", () -> rows.getBlob("a"),
            "ResultSetMetaData.isSigned", () -> rows.getMetaData().isSigned(1),
            "DatabaseMetaData.getSQLKeywords", () -> connection.getMetaData().getSQLKeywords());
    calls.forEach(
        (name, call) ->
            assertEquals(
                name + " is not supported",
                assertThrows(SQLFeatureNotSupportedException.class, call).getMessage()));
    assertThrows(SQLClientInfoException.class, () -> connection.setClientInfo("a", "b"));
  }

  @Test
  public void misuseIsAnSqlException() throws SQLException {
    ResultSet rows = statement.executeQuery("SELECT 1 AS a");
    assertThrows(SQLException.class, () -> rows.getMetaData().getColumnName(2));
    assertThrows(SQLException.class, () -> rows.unwrap(Statement.class));
    assertSame(connection, statement.getConnection().unwrap(Connection.class));
    assertThrows(SQLException.class, () -> connection.setSchema("absent"));
    assertThrows(
        SQLException.class,
        () -> DriverManager.getConnection("jdbc:skep:" + warehouse.getRoot() + ";database=absent"));
    try (Connection refused =
        DriverManager.getConnection(
            "jdbc:skep:" + warehouse.getRoot() + "?metastore.client.impl=x.Client")) {
      assertThrows(SQLException.class, () -> refused.getMetaData().getSchemas());
    }
  }

  @Test(timeout = 60_000)
  public void aStatementCanBeCancelledAndTheSessionGoesOn() throws Exception {
    statement.execute(NUMBERS);
    FutureTask<Boolean> endless =
        new FutureTask<>(
            () -> statement.execute("SELECT max(a.pos * b.pos + c.pos) FROM n a, n b, n c"));
    new Thread(endless).start();
    while (!endless.isDone()) {
      Thread.sleep(500);
      statement.cancel();
    }
    String message = assertThrows(ExecutionException.class, endless::get).getMessage();
    assertTrue(message, message.contains("cancelled"));
    assertEquals(List.of("1"), column(statement.executeQuery("SELECT 1 AS a"), "a"));
  }

  @Test
  public void insertsAreCountedInEveryLayout() throws SQLException {
    List<String> layouts =
        List.of("", "STORED AS ORC TBLPROPERTIES ('transactional'='true')", "STORED BY ICEBERG");
    for (String layout : layouts) {
      statement.execute(
          "DROP TABLE IF EXISTS t; CREATE TABLE t (n INT) PARTITIONED BY (p INT) " + layout);
      assertEquals(3, statement.executeUpdate("INSERT INTO t VALUES (1, 1), (2, 2), (3, 2)"));
      assertFalse(statement.execute("INSERT OVERWRITE TABLE t SELECT * FROM t WHERE p = 2"));
      assertEquals(2, statement.getUpdateCount());
      assertEquals(0, statement.executeLargeUpdate("INSERT INTO t SELECT * FROM t WHERE n > 9"));
    }
  }

  @Test
  public void aBatchCommitsUpToItsFirstFailure() throws SQLException {
    statement.addBatch("CREATE TABLE t (n INT NOT NULL)");
    statement.addBatch("INSERT INTO t VALUES (1), (2)");
    assertArrayEquals(new int[] {0, 2}, statement.executeBatch());
    assertArrayEquals(new int[0], statement.executeBatch());
    PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)");
    for (Integer value : Arrays.asList(3, null, 4)) {
      insert.setObject(1, value);
      insert.addBatch();
    }
    assertArrayEquals(
        new int[] {1},
        assertThrows(BatchUpdateException.class, insert::executeBatch).getUpdateCounts());
    assertEquals(List.of("6"), column(statement.executeQuery("SELECT sum(n) AS s FROM t"), "s"));
    statement.addBatch("SELECT 1");
    assertThrows(BatchUpdateException.class, statement::executeBatch);
  }

  @Test(timeout = 60_000)
  public void anEndlessQueryStreamsOrIsLimited() throws SQLException {
    statement.execute(NUMBERS);
    ResultSet endless = statement.executeQuery("SELECT a.pos FROM n a, n b, n c");
    while (endless.getRow() < 50_000) {
      assertTrue(endless.next());
    }
    statement.setMaxRows(2);
    assertEquals(
        2, column(statement.executeQuery("SELECT a.pos FROM n a, n b, n c"), "pos").size());
    assertThrows(SQLException.class, endless::next);
    statement.setQueryTimeout(1);
    assertThrows(
        SQLTimeoutException.class,
        () -> statement.execute("SELECT max(a.pos * b.pos + c.pos) FROM n a, n b, n c"));
    assertThrows(SQLException.class, () -> statement.setQueryTimeout(-1));
  }

  @Test(timeout = 60_000)
  public void aResultStaysWholeWhileItsConnectionDoesOtherWork() throws SQLException {
    statement.execute(NUMBERS);
    ResultSet rows = statement.executeQuery("SELECT a.pos FROM n a, n b WHERE b.pos < 5");
    connection.createStatement().execute("DROP TABLE n");
    assertEquals(50_000, column(rows, "pos").size());
    assertFalse(rows.next());
  }

  @Test
  public void theCatalogIsListedByPatterns() throws SQLException {
    statement.execute(
        """
        CREATE TABLE a_b (id INT, price DECIMAL(7, 2), CONSTRAINT pk PRIMARY KEY (id) DISABLE);
        CREATE TABLE axb (ref INT, CONSTRAINT fk FOREIGN KEY (ref) REFERENCES a_b (id) DISABLE);
        CREATE VIEW v AS SELECT 1 AS one""");
    DatabaseMetaData about = connection.getMetaData();
    assertEquals(
        List.of("a_b", "axb"), column(about.getTables(null, null, "A_B", null), "TABLE_NAME"));
    assertEquals(List.of("a_b"), column(about.getTables(null, "", "%\\_%", null), "TABLE_NAME"));
    assertEquals(
        List.of("v"), column(about.getTables(null, "%", "%", new String[] {"VIEW"}), "TABLE_NAME"));
    assertEquals(
        List.of("10", "7"), column(about.getColumns(null, null, "a\\_b", null), "COLUMN_SIZE"));
    assertEquals(List.of("id"), column(about.getPrimaryKeys(null, null, "A_B"), "COLUMN_NAME"));
    assertEquals(List.of("pk"), column(about.getImportedKeys(null, null, "axb"), "PK_NAME"));
    assertEquals(List.of("ref"), column(about.getExportedKeys(null, null, "a_b"), "FKCOLUMN_NAME"));
    assertEquals(List.of("2"), column(about.getFunctions(null, null, "explod_"), "FUNCTION_TYPE"));
    assertTrue(column(about.getTypeInfo(), "TYPE_NAME").contains("DECIMAL"));
    assertEquals(List.of(), column(about.getSchemas(null, "x%"), "TABLE_SCHEM"));
  }

  private static List<String> column(ResultSet rows, String label) throws SQLException {
    List<String> values = new ArrayList<>();
    while (rows.next()) {
      values.add(rows.getString(label));
    }
    return values;
  }
}
