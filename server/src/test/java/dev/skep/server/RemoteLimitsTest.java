package dev.skep.server;

import static dev.skep.server.TestServer.rows;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.hooks.builtin.AuditLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;
import org.junit.Rule;
import org.junit.Test;
import org.junit.function.ThrowingRunnable;
import org.junit.rules.TemporaryFolder;

/** The server holds its users to their permissions, by each way in which they can ask. */
public class RemoteLimitsTest {
  private static final String DENIED = "Permission denied";

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Path path(String name) {
    return folder.getRoot().toPath().resolve(name);
  }

  private static void assertRefused(String what, ThrowingRunnable request) {
    SQLException refusal = assertThrows(what, SQLException.class, request);
    assertTrue(what + ": " + refusal.getMessage(), refusal.getMessage().contains(DENIED));
  }

  @Test
  public void eachKindOfStatementIsRefused() throws Exception {
    Path secret = Files.writeString(path("secret"), "SELECT 'hush'");
    try (TestServer server = TestServer.open(path(""), "skep.lineage.secret=hush");
        Connection connection = server.connect()) {
      rows(connection, "CREATE TABLE t (s STRING)");
      for (String statement :
          List.of(
              "!cat " + secret,
              "dfs -cat " + secret,
              "source " + secret,
              "ADD JAR " + secret,
              "ADD FILE " + secret,
              "SELECT TRANSFORM (1) USING 'cat " + secret + "'",
              "CREATE TEMPORARY FUNCTION f AS 'x.Y'",
              "SELECT reflect('java.lang.Math', 'abs', 1)",
              "CREATE TABLE u (s STRING) ROW FORMAT SERDE 'x.Y'",
              "SET fs.file.impl=x.Y",
              "LOAD DATA LOCAL INPATH '" + secret + "' INTO TABLE t",
              "SELECT '${env:PATH}'",
              "SET system:user.home",
              "SELECT '${hiveconf:skep.lineage.secret}'",
              "SET hive.metastore.warehouse.dir=" + path("other"),
              "SET hive.exec.post.hooks=")) {
        assertRefused(statement, () -> rows(connection, statement));
      }
      assertFalse(rows(connection, "SET -v").toString().contains("hush"));
      assertEquals(List.of("0"), rows(connection, "SELECT count(*) FROM t"));
    }
  }

  @Test
  public void settingsOfAConnectionOrAStatementAreHeldToTheSameRules()
      throws SQLException, TException {
    try (TestServer server = TestServer.open(path(""));
        TSocket socket = new TSocket("127.0.0.1", server.server.port())) {
      for (String pair : List.of("skep.remote.allow=all", "hive.exec.pre.hooks=x.Y")) {
        assertRefused(pair, () -> server.connect("default;auth=noSasl?" + pair, "ann", ""));
      }
      try (Connection connection =
          server.connect("default;auth=noSasl?tez.queue.name=etl;day=7#v=8", "ann", "")) {
        assertEquals(
            List.of("etl|7|8"),
            rows(connection, "SELECT '${hiveconf:tez.queue.name}', ${hiveconf:day}, ${v}"));
      }
      socket.open();
      TCLIService.Client client = new TCLIService.Client(new TBinaryProtocol(socket));
      TExecuteStatementReq request =
          new TExecuteStatementReq(
              client.OpenSession(new TOpenSessionReq()).getSessionHandle(), "!true");
      request.setConfOverlay(Map.of("skep.statement.permissions", "all"));
      TStatus status = client.ExecuteStatement(request).getStatus();
      assertTrue(status.toString(), status.getErrorMessage().contains("only the operator"));
    }
  }

  @Test
  public void theOperatorsScriptMayDoWhatItsUsersMayNotUndo() throws IOException, SQLException {
    Path script =
        Files.writeString(
            path("init.sql"),
            "ADD FILE %s; SET hive.exec.post.hooks=%s; SET skep.audit.file=%s; SET acme.token=hush;"
                .formatted(path("init.sql"), AuditLog.class.getName(), path("audit")));
    try (TestServer server =
            TestServer.open(
                path(""),
                "hive.server2.global.init.file.location=" + script,
                "skep.remote.allow=reflect");
        Connection connection = server.connect()) {
      assertEquals(List.of(script.toString()), rows(connection, "LIST FILES"));
      assertRefused("ADD", () -> rows(connection, "ADD FILE " + script));
      assertEquals(List.of("acme.token is a hidden config"), rows(connection, "SET acme.token"));
      rows(connection, "RESET");
      assertEquals(List.of("1"), rows(connection, "SELECT reflect('java.lang.Math', 'abs', -1)"));
      assertTrue(Files.readString(path("audit")).contains("\"user\":\"ann\""));
    }
  }
}
