package dev.skep.server.rpc;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.session.Failures;
import java.util.List;
import java.util.function.Function;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.hive.service.rpc.thrift.TStatusCode;
import org.slf4j.LoggerFactory;

/**
 * Errors with the words and SQL states that Hive's clients expect. Stack traces stay in the log.
 */
final class CallErrors {
  /** The work of one call. */
  interface Answer<T> {
    T get() throws InterruptedException;
  }

  private CallErrors() {}

  static TStatus success() {
    return new TStatus(TStatusCode.SUCCESS_STATUS);
  }

  /** The answer, or if it fails a response that holds only the error. */
  static <T> T answer(Function<TStatus, T> refusal, Answer<T> answer) {
    try {
      return answer.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return refusal.apply(status(ErrorCode.CANCELLED.raise()));
    } catch (SkepException e) {
      return refusal.apply(status(e));
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      LoggerFactory.getLogger(CallErrors.class).error("A call failed", e);
      return refusal.apply(status(Failures.explain(e)));
    }
  }

  static TStatus status(SkepException failure) {
    TStatus status = new TStatus(TStatusCode.ERROR_STATUS);
    status.setErrorMessage(message(failure));
    status.setInfoMessages(List.of(status.getErrorMessage()));
    status.setSqlState(sqlState(failure.code()));
    status.setErrorCode(failure.code().number());
    return status;
  }

  static boolean isCompileError(SkepException failure) {
    return failure.code().kind() != ErrorCode.Kind.EXECUTION;
  }

  private static String message(SkepException failure) {
    if (failure.code() == ErrorCode.INVALID_HANDLE || failure.code() == ErrorCode.SERVER_BUSY) {
      return failure.detail();
    }
    return "Error while %s statement: FAILED: %s"
        .formatted(isCompileError(failure) ? "compiling" : "processing", failure.describe());
  }

  private static String sqlState(ErrorCode code) {
    return switch (code) {
      case UNKNOWN_TABLE -> "42S02";
      case CANCELLED -> "HY008";
      case TIMED_OUT -> "HYT00";
      case SERVER_BUSY -> "HY000";
      default -> code.kind() == ErrorCode.Kind.EXECUTION ? "08S01" : "42000";
    };
  }
}
