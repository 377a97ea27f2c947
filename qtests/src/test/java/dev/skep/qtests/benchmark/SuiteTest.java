package dev.skep.qtests.benchmark;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The project's own suites, on a few thousand clicks, must give DuckDB's answers. */
public class SuiteTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void clickstream() throws IOException, SQLException {
    compare(Suite.CLICKSTREAM);
  }

  @Test
  public void etl() throws IOException, SQLException {
    compare(Suite.ETL);
  }

  @Test
  public void theRowsAreTheSameEachTime() {
    for (SuiteTable table : ClickstreamData.tables()) {
      assertEquals(table.lines().apply(0.001).toList(), table.lines().apply(0.001).toList());
    }
  }

  private void compare(Suite suite) throws IOException, SQLException {
    Path root = folder.getRoot().toPath();
    DataFolder data = suite.data(root, 0.003);
    data.prepare(DataFormat.TEXT, root);
    try (Connection skep = DriverManager.getConnection("jdbc:skep:" + root.resolve("warehouse"));
        Connection duckdb = DriverManager.getConnection("jdbc:duckdb:")) {
      run(skep, MeasuredEngine.SKEP.preamble(data, DataFormat.TEXT));
      run(duckdb, MeasuredEngine.DUCKDB.preamble(data, DataFormat.TEXT));
      for (SuiteQuery query : suite.queries()) {
        List<String> expected = answer(duckdb, MeasuredEngine.DUCKDB, query);
        assertFalse(query.name(), expected.isEmpty());
        assertEquals(query.name(), expected, answer(skep, MeasuredEngine.SKEP, query));
      }
    }
  }

  private List<String> answer(Connection connection, MeasuredEngine engine, SuiteQuery query)
      throws SQLException {
    List<String> rows = run(connection, engine.statements(query, folder.getRoot().toPath()));
    return query.written() == null ? rows : run(connection, List.of(query.written().check()));
  }

  private static List<String> run(Connection connection, List<String> script) throws SQLException {
    List<String> rows = new ArrayList<>();
    for (String sql : script) {
      try (Statement statement = connection.createStatement();
          ResultSet result = statement.execute(sql) ? statement.getResultSet() : null) {
        while (result != null && result.next()) {
          StringJoiner row = new StringJoiner("\t");
          for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
            row.add(result.getString(column));
          }
          rows.add(row.toString());
        }
      }
    }
    return rows;
  }
}
