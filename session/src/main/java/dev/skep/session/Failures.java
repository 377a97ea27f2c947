package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import org.slf4j.LoggerFactory;

/** Makes an error for the user of whatever was thrown, and leaves the stack trace in the log. */
public final class Failures {
  private Failures() {}

  public static SkepException explain(Throwable thrown) {
    if (thrown instanceof SkepException known) {
      return known;
    } else if (thrown instanceof StackOverflowError) {
      return ErrorCode.LIMIT_EXCEEDED.raise("the statement's nesting", "the stack");
    } else if (thrown instanceof OutOfMemoryError) {
      return ErrorCode.OUT_OF_MEMORY.raise("give Skep a larger SKEP_HEAP").causedBy(thrown);
    }
    return ErrorCode.INTERNAL.raise(thrown).causedBy(thrown);
  }

  static void log(SkepException failure) {
    LoggerFactory.getLogger(Session.class).error(failure.describe(), failure);
  }
}
