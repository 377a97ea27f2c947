package dev.skep.server;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TCancelOperationReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementResp;
import org.apache.hive.service.rpc.thrift.TFetchOrientation;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.hive.service.rpc.thrift.TStatusCode;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;

/** A session without a driver, for what drivers hide or never do. */
final class ThriftClient implements AutoCloseable {
  final TCLIService.Client calls;
  final TSessionHandle session;
  private final Socket socket;

  ThriftClient(int port) throws IOException, TException {
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setTcpNoDelay(true);
    calls = new TCLIService.Client(new TBinaryProtocol(new TSocket(socket)));
    session = open(TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V10).getSessionHandle();
  }

  TOpenSessionResp open(TProtocolVersion version) throws TException {
    return calls.OpenSession(new TOpenSessionReq(version));
  }

  TExecuteStatementResp submit(String sql) throws TException {
    TExecuteStatementReq request = new TExecuteStatementReq(session, sql);
    request.setRunAsync(true);
    return calls.ExecuteStatement(request);
  }

  TOperationHandle start(String sql) throws TException {
    return handle(submit(sql));
  }

  /** Returns once rows can be fetched. */
  TOperationHandle run(String sql) throws TException {
    return handle(calls.ExecuteStatement(new TExecuteStatementReq(session, sql)));
  }

  TGetOperationStatusResp status(TOperationHandle operation) throws TException {
    TGetOperationStatusReq request = new TGetOperationStatusReq(operation);
    request.setGetProgressUpdate(true);
    return calls.GetOperationStatus(request);
  }

  TOperationState state(TOperationHandle operation) throws TException {
    return status(operation).getOperationState();
  }

  TFetchResultsResp fetch(TOperationHandle operation, int rows) throws TException {
    return calls.FetchResults(new TFetchResultsReq(operation, TFetchOrientation.FETCH_NEXT, rows));
  }

  List<String> strings(TOperationHandle operation) throws TException {
    return fetch(operation, 100).getResults().getColumns().get(0).getStringVal().getValues();
  }

  TStatus cancel(TOperationHandle operation) throws TException {
    return calls.CancelOperation(new TCancelOperationReq(operation)).getStatus();
  }

  /** Drops the connection without a word, as the system does for a process that is killed. */
  @Override
  public void close() throws IOException {
    if (!socket.isClosed()) {
      socket.setSoLinger(true, 0);
      socket.close();
    }
  }

  static TOperationHandle handle(TExecuteStatementResp response) {
    assertEquals(
        response.toString(), TStatusCode.SUCCESS_STATUS, response.getStatus().getStatusCode());
    return response.getOperationHandle();
  }

  static void assertRefused(String words, TStatus status) {
    assertEquals(TStatusCode.ERROR_STATUS, status.getStatusCode());
    assertTrue(status.getErrorMessage(), status.getErrorMessage().contains(words));
  }
}
