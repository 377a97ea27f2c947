package dev.skep.qtests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.cli.Main;
import java.io.BufferedReader;
import java.nio.file.Path;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;
import org.junit.After;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The server as a process, from its flag to its signal. */
public class ServerProcessTest {
  private static final String ENDLESS =
      "WITH n AS (SELECT posexplode(split(space(20000), ' ')) AS (i, s))"
          + " SELECT count(*) FROM n a, n b, n c WHERE a.i + b.i < c.i";

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Process server;

  @After
  public void kill() {
    server.toHandle().destroyForcibly();
  }

  @Test(timeout = 120_000)
  public void sigtermDrainsAndThenCancels() throws Exception {
    server =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "--service",
                "hiveserver2",
                "--hiveconf",
                "hive.server2.thrift.port=0",
                "--hiveconf",
                "hive.server2.authentication=NOSASL",
                "--hiveconf",
                "hive.server2.graceful.stop.timeout=200ms",
                "--hiveconf",
                "hive.log.dir=" + folder.getRoot(),
                "--hiveconf",
                "hive.metastore.warehouse.dir=" + folder.getRoot())
            .start();
    BufferedReader notes = server.errorReader(UTF_8);
    String listening =
        notes.lines().filter(line -> line.contains("listening")).findFirst().orElseThrow();
    assertTrue(listening, listening.contains(" 127.0.0.1:"));
    try (TSocket socket =
        new TSocket("127.0.0.1", Integer.parseInt(listening.replaceFirst(".*:", "")))) {
      socket.open();
      TCLIService.Client client = new TCLIService.Client(new TBinaryProtocol(socket));
      TExecuteStatementReq request =
          new TExecuteStatementReq(
              client.OpenSession(new TOpenSessionReq()).getSessionHandle(), ENDLESS);
      request.setRunAsync(true);
      TGetOperationStatusReq status =
          new TGetOperationStatusReq(client.ExecuteStatement(request).getOperationHandle());
      server.toHandle().destroy();
      TOperationState state;
      do {
        state = client.GetOperationStatus(status).getOperationState();
      } while (state == TOperationState.RUNNING_STATE);
      assertEquals(TOperationState.CANCELED_STATE, state);
    }
    assertEquals(0, server.waitFor());
    assertTrue(notes.lines().anyMatch(line -> line.startsWith("Cancelling")));
  }
}
