package dev.skep.cli;

import static org.junit.Assert.assertEquals;

import dev.skep.session.Engine;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.rules.TemporaryFolder;

/** Runs the command in this JVM, on a warehouse in a temporary folder. */
public final class CommandRule extends TemporaryFolder {
  /** What a caller sees of a run. */
  public record Result(int status, String out, String err) {}

  final Map<String, String> environment = new HashMap<>();

  public Result run(String... arguments) {
    return runWithInput("", arguments);
  }

  /** The standard output of statements that must succeed. */
  public String sql(String statements) {
    Result result = run("-S", "-e", statements);
    assertEquals(result.err(), 0, result.status());
    return result.out();
  }

  public String file(String name, String text) throws IOException {
    Files.createDirectories(path(name).getParent());
    return Files.writeString(path(name), text).toString();
  }

  public Path path(String name) {
    return getRoot().toPath().resolve(name);
  }

  Result runWithInput(String input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Streams streams =
        new Streams(
            new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
            out,
            new PrintStream(err, true, StandardCharsets.UTF_8),
            false);
    int status =
        new Invocation(Engine.embedded(), streams, environment).run(withWarehouse(arguments));
    return new Result(
        status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
  }

  String[] withWarehouse(String... arguments) {
    return Stream.concat(
            Stream.of(
                "--hiveconf",
                "hive.metastore.warehouse.dir=" + path("warehouse"),
                "--hiveconf",
                "hive.log.dir=" + path("logs")),
            Stream.of(arguments))
        .toArray(String[]::new);
  }
}
