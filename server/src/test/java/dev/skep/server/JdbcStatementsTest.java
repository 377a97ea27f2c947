package dev.skep.server;

import static dev.skep.server.TestServer.rows;
import static org.junit.Assert.assertEquals;

import java.sql.Connection;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Statements, through Hive's driver. */
public class JdbcStatementsTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void theUserReachesTheStatement() throws Exception {
    try (TestServer server = TestServer.open(folder.getRoot().toPath());
        Connection connection = server.connect()) {
      assertEquals(List.of("2|default"), rows(connection, "SELECT 1 + 1, current_database()"));
    }
  }
}
