package dev.skep.server.rpc;

import static dev.skep.server.rpc.CallErrors.answer;
import static dev.skep.server.rpc.CallErrors.success;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.server.state.Endpoint;
import dev.skep.server.state.RemoteOperation;
import dev.skep.server.state.RemoteSession;
import dev.skep.server.state.RemoteSessions;
import dev.skep.server.state.ResultCursor;
import dev.skep.session.ResultHeader;
import dev.skep.session.client.StatementStatus;
import dev.skep.session.service.ServerSettings;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hive.service.rpc.thrift.TCancelOperationReq;
import org.apache.hive.service.rpc.thrift.TCancelOperationResp;
import org.apache.hive.service.rpc.thrift.TCloseOperationReq;
import org.apache.hive.service.rpc.thrift.TCloseOperationResp;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementResp;
import org.apache.hive.service.rpc.thrift.TFetchOrientation;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TGetQueryIdReq;
import org.apache.hive.service.rpc.thrift.TGetQueryIdResp;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataReq;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationType;
import org.apache.hive.service.rpc.thrift.TSessionHandle;

/** The calls that start a statement, watch it, fetch its rows and end it. */
abstract class OperationCalls extends CatalogCalls {
  private static final int FETCH_LOG = 1;

  /** A JDBC connection carries one call at a time, so its cancellation waits for a status. */
  private static final Duration LONGEST_POLL = Duration.ofMillis(250);

  final RemoteSessions sessions;
  final Endpoint endpoint;
  final Settings settings;

  OperationCalls(RemoteSessions sessions, Endpoint endpoint, Settings settings) {
    this.sessions = sessions;
    this.endpoint = endpoint;
    this.settings = settings;
  }

  @Override
  final RemoteSession session(TSessionHandle handle) {
    return sessions.session(ThriftHandles.read(handle.getSessionId()), endpoint);
  }

  @Override
  public final TExecuteStatementResp ExecuteStatement(TExecuteStatementReq request) {
    return answer(
        TExecuteStatementResp::new,
        () -> {
          RemoteOperation operation =
              sessions.execute(
                  session(request.getSessionHandle()),
                  request.getStatement(),
                  Objects.requireNonNullElse(request.getConfOverlay(), Map.of()),
                  Duration.ofSeconds(
                      Math.min(Math.max(0, request.getQueryTimeout()), Integer.MAX_VALUE)));
          StatementStatus status = operation.status(Duration.ZERO);
          while (!request.isRunAsync() && status.compareTo(StatementStatus.STREAMING) < 0) {
            status = operation.status(LONGEST_POLL);
          }
          SkepException failure = operation.failure().orElse(null);
          if (failure != null && (!request.isRunAsync() || CallErrors.isCompileError(failure))) {
            operation.discard();
            throw failure;
          }
          TExecuteStatementResp response = new TExecuteStatementResp(success());
          response.setOperationHandle(
              ThriftHandles.write(operation, TOperationType.EXECUTE_STATEMENT));
          return response;
        });
  }

  @Override
  public final TGetOperationStatusResp GetOperationStatus(TGetOperationStatusReq request) {
    return answer(
        TGetOperationStatusResp::new,
        () -> {
          RemoteOperation operation = operation(request.getOperationHandle());
          Duration patience =
              Collections.min(List.of(LONGEST_POLL, settings.get(ServerSettings.LONG_POLLING)));
          return ThriftStatus.of(
              operation,
              operation.status(patience),
              request.isGetProgressUpdate() && operation.showsProgress());
        });
  }

  @Override
  public final TCancelOperationResp CancelOperation(TCancelOperationReq request) {
    return answer(
        TCancelOperationResp::new,
        () -> {
          operation(request.getOperationHandle()).cancel();
          return new TCancelOperationResp(success());
        });
  }

  @Override
  public final TCloseOperationResp CloseOperation(TCloseOperationReq request) {
    return answer(
        TCloseOperationResp::new,
        () -> {
          operation(request.getOperationHandle()).discard();
          return new TCloseOperationResp(success());
        });
  }

  @Override
  public final TGetResultSetMetadataResp GetResultSetMetadata(TGetResultSetMetadataReq request) {
    return answer(
        TGetResultSetMetadataResp::new,
        () -> {
          Optional<ResultHeader> header = header(operation(request.getOperationHandle()));
          TGetResultSetMetadataResp response = new TGetResultSetMetadataResp(success());
          response.setSchema(ThriftSchemas.of(header.map(ResultHeader::columns).orElse(List.of())));
          return response;
        });
  }

  @Override
  public final TFetchResultsResp FetchResults(TFetchResultsReq request) {
    return answer(
        TFetchResultsResp::new,
        () -> {
          RemoteOperation operation = operation(request.getOperationHandle());
          boolean fromStart = request.getOrientation() == TFetchOrientation.FETCH_FIRST;
          if (!fromStart && request.getOrientation() != TFetchOrientation.FETCH_NEXT) {
            throw ErrorCode.UNSUPPORTED.raise(request.getOrientation());
          }
          long asked =
              request.getMaxRows() > 0
                  ? request.getMaxRows()
                  : settings.get(ServerSettings.DEFAULT_FETCH_ROWS);
          int rows =
              (int)
                  Math.min(
                      Math.min(asked, settings.get(ServerSettings.MAX_FETCH_ROWS)),
                      Integer.MAX_VALUE);
          TFetchResultsResp response = new TFetchResultsResp(success());
          response.setHasMoreRows(false);
          if (request.getFetchType() == FETCH_LOG) {
            response.setResults(
                ThriftRows.ofLines(
                    settings.get(ServerSettings.OPERATION_LOGS)
                        ? operation.log().next(fromStart, rows)
                        : List.of()));
            return response;
          }
          ResultHeader header = header(operation).orElse(null);
          if (header == null) {
            response.setResults(ThriftRows.rowSet(0, List.of()));
            return response;
          }
          ResultCursor.Page page = operation.fetch(fromStart, rows);
          response.setResults(ThriftRows.of(header, page));
          response.setHasMoreRows(!page.last());
          return response;
        });
  }

  /** The response has no place for an error. */
  @Override
  public final TGetQueryIdResp GetQueryId(TGetQueryIdReq request) {
    return answer(
        error -> new TGetQueryIdResp(""),
        () -> new TGetQueryIdResp(operation(request.getOperationHandle()).handle().toString()));
  }

  private RemoteOperation operation(TOperationHandle handle) {
    return sessions.operation(ThriftHandles.read(handle.getOperationId()), endpoint);
  }

  private static Optional<ResultHeader> header(RemoteOperation operation)
      throws InterruptedException {
    Optional<ResultHeader> header = operation.header();
    if (header.isEmpty() && operation.failure().isPresent()) {
      throw operation.failure().get();
    }
    return header;
  }
}
