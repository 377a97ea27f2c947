package dev.skep.server;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Every type, as Hive's driver sees it. */
public class JdbcTypesTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static TestServer server;
  private static Connection connection;

  @BeforeClass
  public static void start() throws SQLException {
    server = TestServer.open(FOLDER.getRoot().toPath());
    connection = server.connect();
  }

  @AfterClass
  public static void stop() throws SQLException {
    connection.close();
    server.close();
  }

  @Test
  public void numbers() throws SQLException {
    check("true", "boolean", Types.BOOLEAN, true);
    check("cast(-128 AS tinyint)", "tinyint", Types.TINYINT, (byte) -128);
    check("32767S", "smallint", Types.SMALLINT, Short.MAX_VALUE);
    check("2147483647", "int", Types.INTEGER, Integer.MAX_VALUE);
    check("9223372036854775807L", "bigint", Types.BIGINT, Long.MAX_VALUE);
    check("cast(0.1 AS float)", "float", Types.FLOAT, 0.1);
    check("1e21", "double", Types.DOUBLE, 1e21);
    check("cast('NaN' AS double)", "double", Types.DOUBLE, Double.NaN);
    check("cast(1.5 AS decimal(10,3))", "decimal", Types.DECIMAL, new BigDecimal("1.500"));
    String wide = "-12345678901234567890.123456789012345678";
    check(wide + "BD", "decimal", Types.DECIMAL, new BigDecimal(wide));
  }

  @Test
  public void texts() throws SQLException {
    check("'é\\t😀'", "string", Types.VARCHAR, "é\t😀");
    check("''", "string", Types.VARCHAR, "");
    check("cast('ab' AS char(5))", "char", Types.CHAR, "ab   ");
    check("cast('ab' AS varchar(8))", "varchar", Types.VARCHAR, "ab");
    assertArrayEquals(
        new byte[] {0, -1, 10}, (byte[]) value("unhex('00FF0A')", "binary", Types.BINARY));
  }

  @Test
  public void times() throws SQLException {
    check("DATE '2024-02-29'", "date", Types.DATE, Date.valueOf("2024-02-29"));
    String time = "2024-02-29 01:02:03.123456789";
    check("TIMESTAMP '" + time + "'", "timestamp", Types.TIMESTAMP, Timestamp.valueOf(time));
    checkText(
        "cast('2020-01-01 00:00:00 UTC' AS timestamp with local time zone)",
        "timestamp with local time zone",
        "2020-01-01 00:00:00.0 UTC");
    checkText("INTERVAL '1-2' YEAR TO MONTH", "interval_year_month", "1-2");
    checkText("INTERVAL '1 2:3:4.5' DAY TO SECOND", "interval_day_time", "1 02:03:04.500000000");
  }

  @Test
  public void nestedValuesAreHivesText() throws SQLException {
    check("array(1, NULL)", "array", Types.ARRAY, "[1,null]");
    check("map('k', cast(1.5 AS decimal(5,2)))", "map", Types.JAVA_OBJECT, "{\"k\":1.5}");
    check("named_struct('x', 1, 'y', 'q\"')", "struct", Types.STRUCT, "{\"x\":1,\"y\":\"q\\\"\"}");
  }

  /** The driver has no JDBC type for these two. */
  @Test
  public void unionsAndBareNulls() throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet results = statement.executeQuery("SELECT create_union(0, 1, 'a'), NULL")) {
      assertTrue(results.next());
      assertEquals("{0:1}", results.getString(1));
      assertNull(results.getObject(2));
    }
  }

  @Test
  public void precisionsAndLengthsAreGiven() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      ResultSetMetaData columns =
          statement
              .executeQuery(
                  "SELECT cast(1 AS decimal(10,3)), cast('' AS char(5)), cast('' AS varchar(8))")
              .getMetaData();
      assertEquals(10, columns.getPrecision(1));
      assertEquals(3, columns.getScale(1));
      assertEquals(5, columns.getPrecision(2));
      assertEquals(8, columns.getPrecision(3));
    }
  }

  private static void check(String sql, String name, int type, Object expected)
      throws SQLException {
    assertEquals(sql, expected, value(sql, name, type));
  }

  private static void checkText(String sql, String name, String expected) throws SQLException {
    assertEquals(expected, value(sql, name, Types.OTHER).toString());
  }

  /** The value is the ninth of ten rows, and the others are NULL, so their bits span two bytes. */
  private static Object value(String sql, String name, int type) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet results =
            statement.executeQuery(
                "SELECT if(i = 8, %s, NULL) FROM (SELECT posexplode(split(space(9), ' ')) AS (i, s)) t"
                    .formatted(sql))) {
      assertEquals(name, results.getMetaData().getColumnTypeName(1));
      assertEquals(type, results.getMetaData().getColumnType(1));
      Object value = null;
      for (int row = 0; row < 10; row++) {
        assertTrue(results.next());
        value = row == 8 ? results.getObject(1) : value;
        assertEquals(row != 8, results.getObject(1) == null && results.wasNull());
      }
      assertFalse(results.next());
      return value;
    }
  }
}
