package dev.skep.server.rpc;

import static dev.skep.server.rpc.CallErrors.answer;
import static dev.skep.server.rpc.CallErrors.success;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.parser.Parser;
import dev.skep.semantic.query.QuerySettings;
import dev.skep.server.state.Endpoint;
import dev.skep.server.state.RemoteSession;
import dev.skep.server.state.RemoteSessions;
import dev.skep.server.transport.Caller;
import dev.skep.session.service.ServerSettings;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hive.service.rpc.thrift.TCancelDelegationTokenReq;
import org.apache.hive.service.rpc.thrift.TCancelDelegationTokenResp;
import org.apache.hive.service.rpc.thrift.TCloseSessionReq;
import org.apache.hive.service.rpc.thrift.TCloseSessionResp;
import org.apache.hive.service.rpc.thrift.TDownloadDataReq;
import org.apache.hive.service.rpc.thrift.TDownloadDataResp;
import org.apache.hive.service.rpc.thrift.TGetDelegationTokenReq;
import org.apache.hive.service.rpc.thrift.TGetDelegationTokenResp;
import org.apache.hive.service.rpc.thrift.TGetInfoReq;
import org.apache.hive.service.rpc.thrift.TGetInfoResp;
import org.apache.hive.service.rpc.thrift.TGetInfoType;
import org.apache.hive.service.rpc.thrift.TGetInfoValue;
import org.apache.hive.service.rpc.thrift.THandleIdentifier;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationType;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TRenewDelegationTokenReq;
import org.apache.hive.service.rpc.thrift.TRenewDelegationTokenResp;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.hive.service.rpc.thrift.TSetClientInfoReq;
import org.apache.hive.service.rpc.thrift.TSetClientInfoResp;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.hive.service.rpc.thrift.TUploadDataReq;
import org.apache.hive.service.rpc.thrift.TUploadDataResp;
import org.slf4j.LoggerFactory;

/** TCLIService for one connection. The calls about sessions are here, the others in its parents. */
public final class CliService extends OperationCalls {
  /** Older clients take results only by rows. */
  private static final TProtocolVersion OLDEST = TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V6;

  private static final int LONGEST_NAME = 128;

  private final Caller caller;

  public CliService(RemoteSessions sessions, Caller caller, Endpoint endpoint, Settings settings) {
    super(sessions, endpoint, settings);
    this.caller = caller;
  }

  @Override
  public TOpenSessionResp OpenSession(TOpenSessionReq request) {
    TProtocolVersion version = request.getClient_protocol();
    return answer(
        error -> notOpened(error, version),
        () -> {
          if (version.getValue() < OLDEST.getValue()) {
            throw ErrorCode.UNSUPPORTED.raise(version + ", which is older than Hive 0.13,");
          }
          Map<String, String> configuration =
              Objects.requireNonNullElse(request.getConfiguration(), Map.of());
          RemoteSession session =
              sessions.open(
                  endpoint, caller.identify(request.getUsername(), configuration), configuration);
          TOpenSessionResp response = new TOpenSessionResp(success(), version);
          response.setSessionHandle(new TSessionHandle(ThriftHandles.write(session.handle())));
          response.setConfiguration(
              Stream.of(ServerSettings.DEFAULT_FETCH_ROWS, QuerySettings.NULLS_LAST)
                  .collect(Collectors.toMap(Setting::key, each -> settings.get(each).toString())));
          return response;
        });
  }

  @Override
  public TCloseSessionResp CloseSession(TCloseSessionReq request) {
    return answer(
        TCloseSessionResp::new,
        () -> {
          sessions.close(session(request.getSessionHandle()));
          return new TCloseSessionResp(success());
        });
  }

  @Override
  public TGetInfoResp GetInfo(TGetInfoReq request) {
    return answer(
        error -> new TGetInfoResp(error, TGetInfoValue.stringValue("")),
        () -> {
          session(request.getSessionHandle());
          return new TGetInfoResp(success(), info(request.getInfoType()));
        });
  }

  /** Hive only logs these, too. */
  @Override
  public TSetClientInfoResp SetClientInfo(TSetClientInfoReq request) {
    return answer(
        TSetClientInfoResp::new,
        () -> {
          LoggerFactory.getLogger(CliService.class)
              .info(
                  "The client of {} is {}",
                  session(request.getSessionHandle()).handle(),
                  request.getConfiguration());
          return new TSetClientInfoResp(success());
        });
  }

  @Override
  public TGetDelegationTokenResp GetDelegationToken(TGetDelegationTokenReq request) {
    return new TGetDelegationTokenResp(unsupported("a delegation token"));
  }

  @Override
  public TCancelDelegationTokenResp CancelDelegationToken(TCancelDelegationTokenReq request) {
    return new TCancelDelegationTokenResp(unsupported("a delegation token"));
  }

  @Override
  public TRenewDelegationTokenResp RenewDelegationToken(TRenewDelegationTokenReq request) {
    return new TRenewDelegationTokenResp(unsupported("a delegation token"));
  }

  @Override
  public TUploadDataResp UploadData(TUploadDataReq request) {
    return new TUploadDataResp(unsupported("UploadData"), noOperation());
  }

  @Override
  public TDownloadDataResp DownloadData(TDownloadDataReq request) {
    return new TDownloadDataResp(unsupported("DownloadData"), noOperation());
  }

  /** Tools choose their dialect by the product's name and version, so these are Hive's. */
  private static TGetInfoValue info(TGetInfoType type) {
    return switch (type) {
      case CLI_SERVER_NAME -> TGetInfoValue.stringValue("Hive");
      case CLI_DBMS_NAME -> TGetInfoValue.stringValue("Apache Hive");
      case CLI_DBMS_VER -> TGetInfoValue.stringValue("4.0.1");
      case CLI_MAX_COLUMN_NAME_LEN, CLI_MAX_SCHEMA_NAME_LEN, CLI_MAX_TABLE_NAME_LEN ->
          TGetInfoValue.lenValue(LONGEST_NAME);
      case CLI_ODBC_KEYWORDS -> TGetInfoValue.stringValue(String.join(",", Parser.keywords()));
      default -> throw ErrorCode.UNSUPPORTED.raise(type);
    };
  }

  private static TOpenSessionResp notOpened(TStatus error, TProtocolVersion version) {
    error.setErrorMessage(
        "Failed to open new session: "
            + error.getErrorMessage().replaceFirst("^Error while .*? FAILED: ", ""));
    return new TOpenSessionResp(error, version);
  }

  private static TStatus unsupported(String what) {
    return CallErrors.status(ErrorCode.UNSUPPORTED.raise(what));
  }

  /** For responses that must have a handle even when they refuse. */
  private static TOperationHandle noOperation() {
    ByteBuffer none = ByteBuffer.allocate(0);
    return new TOperationHandle(new THandleIdentifier(none, none), TOperationType.UNKNOWN, false);
  }
}
