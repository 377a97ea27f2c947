package dev.skep.server;

import static dev.skep.server.TestServer.rows;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Every call of Hive's DatabaseMetaData that reaches the server. */
public class JdbcMetadataTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static TestServer server;
  private static Connection connection;
  private static DatabaseMetaData about;

  @BeforeClass
  public static void start() throws SQLException {
    server = TestServer.open(FOLDER.getRoot().toPath());
    connection = server.connect();
    about = connection.getMetaData();
    rows(
        connection,
        """
        CREATE DATABASE shop;
        CREATE TABLE shop.a_b (id int, CONSTRAINT pk PRIMARY KEY (id) DISABLE NOVALIDATE) COMMENT 'keys';
        CREATE TABLE shop.axb (d decimal(10,3) COMMENT 'price', l array<int>, r int,
          CONSTRAINT fk FOREIGN KEY (r) REFERENCES shop.a_b (id) DISABLE NOVALIDATE)
          PARTITIONED BY (p varchar(8));
        CREATE VIEW shop.v AS SELECT 1 AS one
        """);
  }

  @AfterClass
  public static void stop() throws SQLException {
    connection.close();
    server.close();
  }

  @Test
  public void theProductIsHive() throws SQLException {
    assertEquals("Apache Hive", about.getDatabaseProductName());
    assertEquals("4.0.1", about.getDatabaseProductVersion());
    assertEquals(4, about.getDatabaseMajorVersion());
    assertTrue(List.of(about.getSQLKeywords().split(",")).contains("OVERWRITE"));
    assertTrue(connection.isValid(1));
    connection.setClientInfo("ApplicationName", "test");
  }

  @Test
  public void catalogsAndSchemas() throws SQLException {
    assertEquals(List.of(), rows(about.getCatalogs()));
    assertEquals(List.of("default|", "shop|"), rows(about.getSchemas()));
    assertEquals(List.of("shop|"), rows(about.getSchemas(null, "s%")));
  }

  @Test
  public void tables() throws SQLException {
    assertEquals(
        List.of("a_b|TABLE|keys", "axb|TABLE|null", "v|VIEW|null"),
        pick(about.getTables(null, "shop", "%", null), "TABLE_NAME TABLE_TYPE REMARKS"));
    assertEquals(List.of("a_b"), pick(about.getTables(null, null, "a\\_b", null), "TABLE_NAME"));
    assertEquals(
        List.of("v"), pick(about.getTables(null, null, null, new String[] {"VIEW"}), "TABLE_NAME"));
    assertTrue(rows(about.getTableTypes()).containsAll(List.of("TABLE", "VIEW")));
  }

  @Test
  public void impylaWritesItsPatternsWithADot() throws SQLException {
    assertEquals(List.of("one"), pick(about.getColumns(null, ".*", "v", ".*"), "COLUMN_NAME"));
  }

  @Test
  public void columns() throws SQLException {
    assertEquals(
        List.of(
            "d|3|DECIMAL|10|3|price|1",
            "l|2003|array<int>|null|null|null|2",
            "r|4|INT|10|0|null|3",
            "p|12|VARCHAR|8|null|null|4"),
        pick(
            about.getColumns(null, "shop", "axb", null),
            "COLUMN_NAME DATA_TYPE TYPE_NAME COLUMN_SIZE DECIMAL_DIGITS REMARKS ORDINAL_POSITION"));
  }

  @Test
  public void keys() throws SQLException {
    assertEquals(List.of("null|shop|a_b|id|1|pk"), rows(about.getPrimaryKeys(null, "shop", "a_b")));
    assertEquals(List.of("|shop|a_b|id|1|pk"), rows(about.getPrimaryKeys("", "shop", "a_b")));
    assertEquals(
        List.of("id|r|fk|pk"),
        pick(
            about.getCrossReference(null, "shop", "a_b", null, "shop", "axb"),
            "PKCOLUMN_NAME FKCOLUMN_NAME FK_NAME PK_NAME"));
  }

  @Test
  public void functionsAndTypes() throws SQLException {
    assertEquals(
        List.of("explode|2"),
        pick(about.getFunctions(null, null, "expl_de"), "FUNCTION_NAME FUNCTION_TYPE"));
    List<String> types = pick(about.getTypeInfo(), "TYPE_NAME DATA_TYPE PRECISION CASE_SENSITIVE");
    assertEquals(23, types.size());
    assertTrue(types.containsAll(List.of("DECIMAL|3|38|false", "STRING|12|null|true")));
  }

  private static List<String> pick(ResultSet results, String columns) throws SQLException {
    try (results) {
      List<String> rows = new ArrayList<>();
      while (results.next()) {
        StringJoiner row = new StringJoiner("|");
        for (String column : columns.split(" ")) {
          row.add(results.getString(column));
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }
}
