package dev.skep.cli;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import java.util.Optional;

/** How the process ends. */
final class ExitCodes {
  static final int CANNOT_START = 1;
  static final int BAD_FLAGS = 2;
  static final int MISSING_SCRIPT = 3;

  /** What a shell reports of a program that SIGPIPE ended. */
  static final int OUTPUT_CLOSED = 141;

  private ExitCodes() {}

  static int of(Optional<SkepException> failure) {
    return failure.map(each -> isQuiet(each) ? OUTPUT_CLOSED : each.code().exitCode()).orElse(0);
  }

  /** A reader such as {@code head} has had enough. */
  static boolean isQuiet(SkepException failure) {
    return failure.code() == ErrorCode.OUTPUT_CLOSED;
  }
}
