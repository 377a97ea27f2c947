package dev.skep.exec.cluster;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import java.io.IOException;
import java.util.Set;

/** Makes what a container's task threw fit for the user. */
public final class TaskFailures {
  private static final Set<ErrorCode> CERTAIN =
      Set.of(
          ErrorCode.INVALID_VALUE,
          ErrorCode.CARDINALITY,
          ErrorCode.CONSTRAINT_VIOLATED,
          ErrorCode.STRICT_VIOLATION,
          ErrorCode.TOO_MANY_PARTITIONS,
          ErrorCode.LIMIT_EXCEEDED,
          ErrorCode.UNSUPPORTED);

  private TaskFailures() {}

  /** Whether another attempt would meet the same row, so that this failure ends the job. */
  public static boolean isCertain(SkepException failure) {
    return CERTAIN.contains(failure.code());
  }

  /**
   * @param memoryKey the setting that gives the task a larger container
   */
  public static SkepException explain(Throwable failure, String attempt, String memoryKey) {
    if (failure instanceof SkepException known) {
      return known;
    } else if (failure instanceof OutOfMemoryError) {
      return ErrorCode.OUT_OF_MEMORY
          .raise("in " + attempt + "; raise " + memoryKey)
          .causedBy(failure);
    }
    return ErrorCode.JOB_FAILED.raise(attempt, failure).causedBy(failure);
  }

  /** Loses an attempt that has done its work, where a test asks for that. */
  public static void loseIfAsked(int attempt, Settings settings) throws IOException {
    if (attempt == 0 && settings.get(CoreSettings.FAIL_FIRST_ATTEMPTS)) {
      throw new IOException(CoreSettings.FAIL_FIRST_ATTEMPTS.key() + " is on");
    }
  }
}
