package dev.skep.cli;

import dev.skep.session.Engine;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** What a caller sees of the command, when it runs in this JVM. */
public record InProcessCommand(int status, String out, String err) {
  public static InProcessCommand run(List<String> arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    PrintStream messages = new PrintStream(err, true, StandardCharsets.UTF_8);
    Streams streams = new Streams(InputStream.nullInputStream(), out, messages, false);
    int status =
        new Invocation(Engine.embedded(), streams, Map.of()).run(arguments.toArray(String[]::new));
    return new InProcessCommand(
        status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
  }
}
