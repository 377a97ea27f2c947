package dev.skep.exec.check;

import dev.skep.exec.error.ErrorCode;
import org.jspecify.annotations.Nullable;

/** Called by generated code for a table's CHECK constraints. */
public final class CheckConstraints {
  private CheckConstraints() {}

  /** True, unless the condition is false, which is an error. NULL passes, as in SQL. */
  public static boolean enforce(@Nullable Boolean holds, String constraint) {
    if (holds != null && !holds) {
      throw ErrorCode.CONSTRAINT_VIOLATED.raise("a row violates " + constraint);
    }
    return true;
  }
}
