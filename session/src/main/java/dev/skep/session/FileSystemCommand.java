package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.HadoopSettings;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FsShell;

/** The {@code dfs} command, which is Hadoop's file system shell. */
final class FileSystemCommand {
  private FileSystemCommand() {}

  /** The shell prints to the JVM's own streams, so only one runs at a time. */
  static synchronized void run(List<String> arguments, Settings settings, Output output) {
    Configuration configuration = HadoopSettings.configuration(settings);
    configuration.setQuietMode(false);
    PrintStream standardOutput = System.out;
    PrintStream standardError = System.err;
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status;
    try (PrintStream rows =
        new PrintStream(
            new TextRows(output, "DFS Output", settings), false, StandardCharsets.UTF_8)) {
      System.setOut(rows);
      System.setErr(new PrintStream(errors, true, StandardCharsets.UTF_8));
      status = new FsShell(configuration).run(arguments.toArray(String[]::new));
    } finally {
      System.setOut(standardOutput);
      System.setErr(standardError);
    }
    List<String> messages = errors.toString(StandardCharsets.UTF_8).lines().toList();
    if (status != 0) {
      throw ErrorCode.COMMAND_FAILED.raise(
          "dfs",
          messages.stream()
              .filter(message -> !message.contains("DEPRECATED"))
              .findFirst()
              .orElse("exit code " + status));
    }
    messages.forEach(output::note);
  }
}
