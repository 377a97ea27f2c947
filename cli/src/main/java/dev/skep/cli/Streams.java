package dev.skep.cli;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.storage.FileErrors;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/**
 * The standard streams of one run.
 *
 * @param interactive whether a person is at a terminal
 */
record Streams(InputStream in, OutputStream out, PrintStream err, boolean interactive) {
  void print(String text) {
    try {
      out.write(text.getBytes(StandardCharsets.UTF_8));
      out.flush();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** A reader such as {@code head} that has had enough is no fault; a full disk is. */
  static SkepException failure(IOException writing) {
    return String.valueOf(writing.getMessage()).contains("Broken pipe")
        ? ErrorCode.OUTPUT_CLOSED.raise().causedBy(writing)
        : FileErrors.unwritable("to standard output", writing);
  }
}
