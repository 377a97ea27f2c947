package dev.skep.server;

import static dev.skep.server.ThriftClient.assertRefused;
import static dev.skep.server.Workloads.ENDLESS;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.junit.After;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.rules.Timeout;

/** Clients that are slow, idle or gone, and the server's own end. */
public class ClientLifecycleTest {
  private static final int ROWS = 200_000;
  private static final String ENDLESS_INSERT = "INSERT INTO t " + ENDLESS;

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
  public void aSlowReaderHoldsNoLockAndStillGetsItsRows() throws Exception {
    start("skep.server.fetch.patience=200ms", "hive.server2.long.polling.timeout=10ms");
    try (ThriftClient slow = connect();
        ThriftClient writer = connect()) {
      writer.run("CREATE TABLE t AS " + Workloads.numbers(ROWS));
      TOperationHandle query = slow.run("SELECT i FROM t");
      TOperationHandle drop = writer.start("DROP TABLE t");
      long sum = 0;
      int fetched = 0;
      // It never stays away for as long as the server's patience.
      for (; !writer.status(drop).isSetNumModifiedRows(); fetched++) {
        sum += numbers(slow.fetch(query, 1)).get(0);
      }
      while (fetched < ROWS) {
        List<Integer> page = numbers(slow.fetch(query, 10_000));
        assertFalse(page.isEmpty());
        fetched += page.size();
        sum += page.stream().mapToLong(Integer::longValue).sum();
      }
      assertEquals((long) ROWS * (ROWS - 1) / 2, sum);
    }
  }

  @Test
  public void rowsThatNobodyFetchesAreBoundedOnDisk() throws Exception {
    start("skep.server.fetch.patience=1ms", "skep.server.result.file.bytes=100k");
    try (ThriftClient client = connect()) {
      TOperationHandle query = client.run(ENDLESS.replace("count(*)", "rand()"));
      TestServer.await(() -> client.state(query) == TOperationState.ERROR_STATE);
      assertTrue(client.status(query).getErrorMessage().contains("102400 bytes"));
    }
  }

  @Test
  public void aSessionsOldResultsAreBoundedOnDisk() throws Exception {
    start("skep.server.result.file.bytes=3m");
    try (ThriftClient client = connect()) {
      String query = "SELECT md5(string(i)) FROM (" + Workloads.numbers(60_000) + ") t";
      TOperationHandle oldest = client.run(query);
      for (int i = 0; i < 3; i++) {
        client.run(query);
      }
      TOperationHandle newer = client.run(query);
      client.run("SET a=b");
      client.run("SET a=c");
      assertRefused("Invalid OperationHandle", client.status(oldest).getStatus());
      assertEquals(100, client.strings(newer).size());
    }
  }

  @Test
  public void aClientThatVanishesInACallLosesItsStatementAndItsLocks() throws Exception {
    start();
    try (ThriftClient other = connect()) {
      other.run("CREATE TABLE t (i bigint)");
      try (ThriftClient gone = connect()) {
        gone.calls.send_ExecuteStatement(new TExecuteStatementReq(gone.session, ENDLESS_INSERT));
        TestServer.await(() -> server.engine.memory().reserved() > 0);
      }
      other.run("DROP TABLE t");
      TestServer.await(() -> server.engine.memory().reserved() == 0);
    }
  }

  @Test
  public void idleSessionsExpireButBusyOnesDoNot() throws Exception {
    start("hive.server2.idle.session.timeout=1s", "hive.server2.session.check.interval=10ms");
    try (ThriftClient busy = connect()) {
      TOperationHandle endless = busy.start(ENDLESS);
      try (ThriftClient idle = connect()) {
        awaitInvalid(() -> idle.submit("SET a=b").getStatus(), 1200);
      }
      assertEquals(TOperationState.RUNNING_STATE, busy.state(endless));
    }
  }

  @Test
  public void idleStatementsExpire() throws Exception {
    start("hive.server2.idle.operation.timeout=100ms", "hive.server2.session.check.interval=10ms");
    try (ThriftClient client = connect()) {
      TOperationHandle ended = client.run("SET a");
      awaitInvalid(() -> client.status(ended).getStatus(), 300);
      assertTrue(client.submit("SET a").isSetOperationHandle());
    }
  }

  @Test
  public void stoppingLetsResultsBeFetchedAndThenCancels() throws Exception {
    start("hive.server2.graceful.stop.timeout=1h");
    AtomicBoolean impatient = new AtomicBoolean();
    Thread stopping = new Thread(() -> server.server.drain(impatient::get));
    try (ThriftClient reader = connect();
        ThriftClient writer = connect()) {
      writer.run("CREATE TABLE t (i bigint)");
      TOperationHandle insert = writer.start(ENDLESS_INSERT);
      TOperationHandle query = reader.run("SELECT 'in time'");
      stopping.start();
      TestServer.await(() -> server.notes.stream().anyMatch(note -> note.startsWith("Stopping")));
      assertRefused("shutting down", reader.submit("SELECT 1").getStatus());
      assertEquals(List.of("in time"), reader.strings(query));
      assertEquals(TOperationState.RUNNING_STATE, writer.state(insert));
      impatient.set(true);
      TestServer.await(() -> writer.state(insert) != TOperationState.RUNNING_STATE);
    }
    stopping.join();
    server.close();
    start();
    try (ThriftClient client = connect()) {
      assertEquals(List.of(), client.strings(client.run("SELECT 'a row' FROM t")));
    }
  }

  /** Each look counts as a use, so the pauses between them must be long enough to expire. */
  private static void awaitInvalid(Callable<TStatus> call, long pauseMillis) throws Exception {
    TestServer.await(
        () -> {
          Thread.sleep(pauseMillis);
          return String.valueOf(call.call().getErrorMessage()).startsWith("Invalid");
        });
  }

  private static List<Integer> numbers(TFetchResultsResp page) {
    return page.getResults().getColumns().get(0).getI32Val().getValues();
  }
}
