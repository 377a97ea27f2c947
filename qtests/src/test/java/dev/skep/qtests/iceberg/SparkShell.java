package dev.skep.qtests.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** A Spark SQL command line that reads statements from its input and prints rows with tabs. */
final class SparkShell implements AutoCloseable {
  private static final String END = "end of rows";

  private final Process process;
  private final Writer input;
  private final BufferedReader output;

  SparkShell(String command) throws IOException {
    process = new ProcessBuilder(command).redirectErrorStream(true).start();
    input = process.outputWriter(UTF_8);
    output = process.inputReader(UTF_8);
    run("SELECT 'past the banner'");
  }

  /** All that the statement prints, with any error. */
  List<String> run(String statement) {
    List<String> lines = new ArrayList<>();
    try {
      input.write(statement + ";\nSELECT '" + END + "';\n");
      input.flush();
      for (String line = output.readLine(); !END.equals(line); line = output.readLine()) {
        if (line == null) {
          throw new IOException("Spark has ended: " + lines);
        }
        lines.add(line);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return lines;
  }

  @Override
  public void close() throws IOException {
    input.close();
    process.onExit().join();
  }
}
