package dev.skep.qtests.benchmark;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** An engine's process, which takes statements on standard input and prints their rows. */
final class Shell implements Closeable {
  /**
   * Asking for a setting that is not set prints one line at once, which marks the end of the rows.
   */
  private static final String MARKER = "benchmark.marker";

  private final Process process;
  private final Path log;
  private final Writer statements;
  private final BufferedReader rows;

  Shell(List<String> command, Path log) throws IOException {
    this.process = new ProcessBuilder(command).redirectError(log.toFile()).start();
    this.log = log;
    this.statements = process.outputWriter(StandardCharsets.UTF_8);
    this.rows = process.inputReader(StandardCharsets.UTF_8);
  }

  /** Runs statements in turn, and gives the rows of the last. */
  List<String> run(List<String> script) throws IOException {
    List<String> result = List.of();
    for (String statement : script) {
      result = run(statement);
    }
    return result;
  }

  /** Runs a statement of one line. */
  List<String> run(String statement) throws IOException {
    statements.write(statement + ";\nSET " + MARKER + ";\n");
    statements.flush();
    List<String> result = new ArrayList<>();
    String line = rows.readLine();
    for (; line != null && !line.startsWith(MARKER); line = rows.readLine()) {
      result.add(line);
    }
    if (line == null || Files.readString(log).contains("FAILED: ")) {
      throw new IOException("a statement failed, see " + log + ": " + statement);
    }
    return result;
  }

  /** The most memory that the process has had resident, which only Linux tells. */
  OptionalLong peakMegabytes() throws IOException {
    Path status = Path.of("/proc", String.valueOf(process.pid()), "status");
    return (Files.exists(status) ? Files.readAllLines(status) : List.<String>of())
        .stream()
            .filter(line -> line.startsWith("VmHWM:"))
            .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
            .findFirst();
  }

  @Override
  public void close() throws IOException {
    statements.close();
    process.onExit().join();
  }
}
