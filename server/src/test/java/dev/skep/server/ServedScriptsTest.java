package dev.skep.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Scripts whose expected columns and rows are those of Hive 4.0.1's server. */
public class ServedScriptsTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void commandsAreLaidOutAsHiveServer2Does() throws Exception {
    check("layout");
  }

  /** Hive ends a column's description with a row about its statistics, which is left out. */
  @Test
  public void aViewIsShownWithItsNamesExpanded() throws Exception {
    check("views");
  }

  @Test
  public void aViewWhoseTableHasChangedIsShownAsWritten() throws Exception {
    try (TestServer server = TestServer.open(folder.getRoot().toPath());
        Connection connection = server.connect()) {
      TestServer.rows(connection, "create table t (a int); create view v as select * from t");
      for (String change : List.of("alter table t add columns (b int)", "drop table t")) {
        assertEquals(
            List.of("CREATE VIEW `v` AS select * from t"),
            TestServer.rows(connection, change + "; show create table v"));
      }
    }
  }

  /**
   * Hive refuses MERGE ON FALSE, and ran out of counters in the snapshot's: those rows are
   * reasoned.
   */
  @Test
  public void dbtBuildsATableAViewAnIncrementalModelAndASnapshot() throws Exception {
    check("dbt");
  }

  private void check(String name) throws Exception {
    List<String> lines = new ArrayList<>();
    try (TestServer server = TestServer.open(folder.getRoot().toPath());
        Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      // Cut as the text stands, since clients send their comments along.
      for (String sql : resource(name + ".hql").split(";\n")) {
        if (statement.execute(sql)) {
          ResultSet results = statement.getResultSet();
          List<String> names = new ArrayList<>();
          for (int i = 1; i <= results.getMetaData().getColumnCount(); i++) {
            names.add(results.getMetaData().getColumnLabel(i));
          }
          lines.add(names.toString());
          lines.addAll(TestServer.rows(results));
        }
      }
    }
    assertEquals(resource(name + ".out"), String.join("\n", lines) + "\n");
  }

  private String resource(String name) throws IOException {
    try (InputStream in = getClass().getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
