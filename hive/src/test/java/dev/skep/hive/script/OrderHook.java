package dev.skep.hive.script;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.skep.hooks.Execution;
import dev.skep.hooks.ExecutionHook;
import dev.skep.hooks.StatementContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;

/** Writes a line for each statement that has ended: its start, its end, and what it was. */
public final class OrderHook implements ExecutionHook {
  static final String FILE = "order.hook.file";

  @Override
  public void run(StatementContext context, Execution execution) throws IOException {
    String line =
        "%s %s %s in %s: %s%n"
            .formatted(
                context.started(),
                Instant.now(),
                execution.stage(),
                context.database(),
                context.text());
    Files.writeString(Path.of(context.settings().values().get(FILE)), line, CREATE, APPEND);
  }

  /** Without the times. */
  static String calls(Path file) throws IOException {
    return Files.readAllLines(file).stream()
        .map(line -> line.split(" ", 3)[2])
        .collect(Collectors.joining("\n"));
  }

  /** How many statements started before the one before them had ended. */
  static int overlaps(Path file) throws IOException {
    List<String> lines = Files.readAllLines(file);
    int count = 0;
    for (int i = 1; i < lines.size(); i++) {
      count += time(lines.get(i), 0).isBefore(time(lines.get(i - 1), 1)) ? 1 : 0;
    }
    return count;
  }

  private static Instant time(String line, int word) {
    return Instant.parse(line.split(" ", 3)[word]);
  }
}
