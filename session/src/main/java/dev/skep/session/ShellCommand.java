package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The {@code !} command, which runs a line in the system's shell with empty standard input. */
final class ShellCommand {
  private static final long POLL_MILLIS = 20;
  private static final long ENDING_MILLIS = 500;

  private ShellCommand() {}

  static void run(String command, OutputStream rows, StatementScope scope) {
    try {
      Process process =
          new ProcessBuilder("/bin/sh", "-c", command)
              .redirectInput(new File("/dev/null"))
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      AutoCloseable unused = scope.<AutoCloseable>hold(() -> stop(process));
      InputStream printed = process.getInputStream();
      boolean running = true;
      while (running) {
        running =
            !process.waitFor(printed.available() > 0 ? 0 : POLL_MILLIS, TimeUnit.MILLISECONDS);
        rows.write(printed.readNBytes(printed.available()));
        rows.flush();
        scope.checkCancelled();
      }
      if (process.exitValue() != 0) {
        throw ErrorCode.COMMAND_FAILED.raise("the command", "exit code " + process.exitValue());
      }
    } catch (IOException | InterruptedException e) {
      throw ErrorCode.COMMAND_FAILED.raise("the command", e.getMessage()).causedBy(e);
    }
  }

  /** Asks the command and its children to end, and kills those that do not. */
  private static void stop(Process process) throws InterruptedException {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroy();
    children.forEach(ProcessHandle::destroy);
    process.waitFor(ENDING_MILLIS, TimeUnit.MILLISECONDS);
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
  }
}
