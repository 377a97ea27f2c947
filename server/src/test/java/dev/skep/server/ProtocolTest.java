package dev.skep.server;

import static dev.skep.server.ThriftClient.assertRefused;
import static dev.skep.server.Workloads.ENDLESS;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.SkepException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.hive.service.rpc.thrift.TCloseOperationReq;
import org.apache.hive.service.rpc.thrift.TCloseSessionReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TFetchOrientation;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetDelegationTokenReq;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataReq;
import org.apache.hive.service.rpc.thrift.TGetSchemasReq;
import org.apache.hive.service.rpc.thrift.TJobExecutionStatus;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TProgressUpdateResp;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.junit.After;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.rules.Timeout;

/** Handles, the queue and the corners of the protocol. */
public class ProtocolTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  @Rule public final Timeout stuck = Timeout.seconds(120);

  private TestServer server;

  @After
  public void stop() {
    server.close();
  }

  private void start(String... settings) {
    server = TestServer.open(folder.getRoot().toPath(), settings);
  }

  private ThriftClient connect() throws Exception {
    return new ThriftClient(server.server.port());
  }

  @Test
  public void aHandleWorksOnlyWhereItWasMade() throws Exception {
    start();
    try (ThriftClient ann = connect();
        ThriftClient bob = connect()) {
      TOperationHandle hers = ann.run("SELECT 'secret'");
      String invalid = "Invalid OperationHandle";
      assertRefused(invalid, bob.fetch(hers, 1).getStatus());
      assertRefused(invalid, bob.status(hers).getStatus());
      assertRefused(invalid, bob.cancel(hers));
      assertRefused(
          invalid, bob.calls.GetResultSetMetadata(new TGetResultSetMetadataReq(hers)).getStatus());
      assertRefused(invalid, bob.calls.CloseOperation(new TCloseOperationReq(hers)).getStatus());
      assertRefused(
          "Invalid SessionHandle",
          bob.calls.ExecuteStatement(new TExecuteStatementReq(ann.session, "SELECT 1"))
              .getStatus());
      assertRefused(
          "Invalid SessionHandle",
          bob.calls.CloseSession(new TCloseSessionReq(ann.session)).getStatus());
      for (int length : List.of(0, 16, 17)) {
        TOperationHandle guessed = hers.deepCopy();
        guessed.getOperationId().setSecret(new byte[length]);
        assertRefused(invalid, ann.fetch(guessed, 1).getStatus());
      }
      assertEquals(List.of("secret"), ann.strings(hers));
      ann.calls.CloseSession(new TCloseSessionReq(ann.session));
      assertRefused(invalid, ann.status(hers).getStatus());
    }
  }

  @Test
  public void aSessionMayOutliveItsConnection() throws Exception {
    start("hive.server2.close.session.on.disconnect=false");
    TOperationHandle left;
    try (ThriftClient first = connect()) {
      left = first.run("SELECT 'left'");
    }
    try (ThriftClient second = connect()) {
      assertEquals(List.of("left"), second.strings(left));
    }
  }

  @Test
  public void statementsWaitInABoundedQueue() throws Exception {
    start("hive.server2.async.exec.threads=1", "hive.server2.async.exec.wait.queue.size=2");
    try (ThriftClient ann = connect();
        ThriftClient bob = connect()) {
      TOperationHandle endless = ann.start(ENDLESS);
      TOperationHandle given = bob.start("CREATE TABLE never (i int)");
      TOperationHandle query = bob.start("SELECT 'at last'");
      assertEquals(TOperationState.PENDING_STATE, bob.state(query));
      assertFalse(given.isHasResultSet());
      assertTrue(query.isHasResultSet());
      assertRefused("queue is full", bob.submit("SELECT 3").getStatus());
      assertTrue(bob.calls.GetSchemas(new TGetSchemasReq(bob.session)).isSetOperationHandle());

      bob.cancel(given);
      assertEquals(TOperationState.CANCELED_STATE, bob.state(given));
      TExecuteStatementReq hurried = new TExecuteStatementReq(bob.session, "SELECT 4");
      hurried.setQueryTimeout(1);
      assertRefused("timed out", bob.calls.ExecuteStatement(hurried).getStatus());

      ann.cancel(endless);
      assertEquals(TOperationState.CANCELED_STATE, ann.state(endless));
      assertEquals(List.of("at last"), bob.strings(query));
      assertEquals(List.of(), bob.strings(bob.run("SHOW TABLES")));
    }
  }

  @Test
  public void aRunningStatementTellsItsProgress() throws Exception {
    start();
    try (ThriftClient client = connect()) {
      TOperationHandle endless = client.start(ENDLESS);
      TestServer.await(
          () ->
              client.status(endless).getProgressUpdateResponse().getStatus()
                  == TJobExecutionStatus.IN_PROGRESS);
      TProgressUpdateResp progress = client.status(endless).getProgressUpdateResponse();
      assertEquals(9, progress.getHeaderNamesSize());
      assertEquals(9, progress.getRows().get(0).size());
      assertEquals(TOperationState.RUNNING_STATE, client.state(endless));
    }
  }

  @Test
  public void anOverlayLastsForOneStatement() throws Exception {
    start();
    try (ThriftClient client = connect()) {
      client.run("SET my.key=session");
      TExecuteStatementReq request = new TExecuteStatementReq(client.session, "SET my.key");
      request.setConfOverlay(Map.of("my.key", "statement"));
      assertEquals(
          List.of("my.key=statement"),
          client.strings(ThriftClient.handle(client.calls.ExecuteStatement(request))));
      assertEquals(List.of("my.key=session"), client.strings(client.run("SET my.key")));
      request.setConfOverlay(Map.of("hive.exec.pre.hooks", ""));
      assertRefused("Permission denied", client.calls.ExecuteStatement(request).getStatus());
    }
  }

  @Test
  public void aPageIsBoundedInRows() throws Exception {
    start("hive.server2.thrift.resultset.max.fetch.size=3");
    try (ThriftClient client = connect()) {
      TOperationHandle query = client.run(Workloads.numbers(5));
      assertTrue(client.fetch(query, Integer.MAX_VALUE).isHasMoreRows());
      TFetchResultsResp last = client.fetch(query, Integer.MAX_VALUE);
      assertEquals(3, last.getResults().getStartRowOffset());
      assertEquals(List.of(3, 4), last.getResults().getColumns().get(0).getI32Val().getValues());
      assertFalse(last.isHasMoreRows());
    }
  }

  @Test
  public void whatIsNotServedIsRefusedByName() throws Exception {
    start("hive.server2.limit.connections.per.user=1", "hive.server2.webui.port=10002");
    try (ThriftClient client = connect()) {
      assertRefused(
          "PROTOCOL_V5", client.open(TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V5).getStatus());
      assertRefused(
          "connections.per.user",
          client.open(TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V6).getStatus());
      assertRefused(
          "delegation token",
          client.calls.GetDelegationToken(new TGetDelegationTokenReq(client.session, "a", "b"))
              .getStatus());
      assertRefused(
          "FETCH_LAST",
          client.calls.FetchResults(
                  new TFetchResultsReq(client.run("SET a"), TFetchOrientation.FETCH_LAST, 1))
              .getStatus());
    }
    assertTrue(server.notes.contains("WARNING: Skep does not follow hive.server2.webui.port"));
    for (String setting :
        List.of(
            "hive.server2.transport.mode=http",
            "hive.server2.thrift.port=70000",
            "hive.server2.idle.session.timeout=soon")) {
      String refusal = assertThrows(SkepException.class, () -> start(setting)).getMessage();
      assertTrue(refusal, refusal.contains(setting.split("=")[0]));
    }
  }

  @Test
  public void eachSessionRunsTheOperatorsScript() throws Exception {
    Files.writeString(folder.getRoot().toPath().resolve(".hiverc"), "SET hivevar:site=north;\r\n");
    start("hive.server2.global.init.file.location=" + folder.getRoot());
    try (ThriftClient client = connect()) {
      assertEquals(List.of("north"), client.strings(client.run("SELECT '${site}'")));
    }
  }
}
