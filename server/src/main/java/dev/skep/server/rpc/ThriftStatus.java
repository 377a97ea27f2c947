package dev.skep.server.rpc;

import dev.skep.server.state.PhaseProgress;
import dev.skep.server.state.RemoteOperation;
import dev.skep.session.client.StatementStatus;
import java.util.List;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TJobExecutionStatus;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TProgressUpdateResp;
import org.apache.hive.service.rpc.thrift.TStatus;

/** An operation's state and progress. */
final class ThriftStatus {
  /** Beeline lays out these nine columns, whatever their names. */
  private static final List<String> HEADERS =
      List.of(
          "VERTICES",
          "MODE",
          "STATUS",
          "TOTAL",
          "COMPLETED",
          "RUNNING",
          "PENDING",
          "FAILED",
          "KILLED");

  private ThriftStatus() {}

  /**
   * @param withTable whether the client would draw the tasks' progress
   */
  static TGetOperationStatusResp of(
      RemoteOperation operation, StatementStatus status, boolean withTable) {
    TOperationState state = state(status);
    TGetOperationStatusResp response = new TGetOperationStatusResp(CallErrors.success());
    response.setOperationState(state);
    response.setOperationStarted(operation.startedMillis());
    response.setOperationCompleted(operation.endedMillis());
    response.setHasResultSet(operation.hasResultSet());
    response.setProgressUpdateResponse(progress(operation, state, withTable));
    if (state == TOperationState.FINISHED_STATE) {
      response.setNumModifiedRows(operation.updateCount());
    } else if (state == TOperationState.ERROR_STATE || state == TOperationState.TIMEDOUT_STATE) {
      TStatus error = CallErrors.status(operation.failure().orElseThrow());
      response.setErrorMessage(error.getErrorMessage());
      response.setSqlState(error.getSqlState());
      response.setErrorCode(error.getErrorCode());
    }
    return response;
  }

  /** Clients fetch only from a statement that has finished, so one that streams says it has. */
  private static TOperationState state(StatementStatus status) {
    return switch (status) {
      case PENDING -> TOperationState.PENDING_STATE;
      case RUNNING -> TOperationState.RUNNING_STATE;
      case STREAMING, FINISHED -> TOperationState.FINISHED_STATE;
      case CANCELLED -> TOperationState.CANCELED_STATE;
      case TIMED_OUT -> TOperationState.TIMEDOUT_STATE;
      case FAILED -> TOperationState.ERROR_STATE;
    };
  }

  private static TProgressUpdateResp progress(
      RemoteOperation operation, TOperationState state, boolean withTable) {
    List<PhaseProgress> phases = operation.progress();
    int done = phases.stream().mapToInt(PhaseProgress::done).sum();
    int total = phases.stream().mapToInt(PhaseProgress::total).sum();
    double share = state == TOperationState.FINISHED_STATE ? 1 : done / Math.max(1.0, total);
    if (!withTable || phases.isEmpty()) {
      return new TProgressUpdateResp(
          List.of(), List.of(), share, TJobExecutionStatus.NOT_AVAILABLE, "", 0);
    }
    long complete = phases.stream().filter(phase -> phase.done() == phase.total()).count();
    return new TProgressUpdateResp(
        HEADERS,
        phases.stream().map(ThriftStatus::row).toList(),
        share,
        state == TOperationState.RUNNING_STATE
            ? TJobExecutionStatus.IN_PROGRESS
            : TJobExecutionStatus.COMPLETE,
        "VERTICES: %02d/%02d".formatted(complete, phases.size()),
        operation.startedMillis());
  }

  /** Runners tell only how many tasks are done. */
  private static List<String> row(PhaseProgress phase) {
    return List.of(
        phase.name(),
        "",
        phase.done() == phase.total() ? "SUCCEEDED" : "RUNNING",
        String.valueOf(phase.total()),
        String.valueOf(phase.done()),
        "-",
        "-",
        "-",
        "-");
  }
}
