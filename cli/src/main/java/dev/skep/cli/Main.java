package dev.skep.cli;

import dev.skep.session.Engine;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** The entry point of {@code bin/skep}. */
public final class Main {
  private Main() {}

  @SuppressWarnings("SystemConsoleNull") // On Java 17 there is a console only on a terminal.
  public static void main(String[] arguments) {
    // System.out would hide a full disk or a closed pipe.
    OutputStream out = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16);
    PrintStream err =
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
    Streams streams = new Streams(System.in, out, err, System.console() != null);
    Engine engine = Engine.ofMachine();
    Invocation invocation = new Invocation(engine, streams, System.getenv(), engine::close);
    // On SIGINT and SIGTERM too, this cancels the statement and lets it clear up.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  try (engine) {
                    invocation.terminate();
                  }
                }));
    System.exit(invocation.run(arguments));
  }

  /** Where the log and the shell's history are kept. */
  static Path userFolder() {
    return Path.of(System.getProperty("user.home"), ".skep");
  }
}
