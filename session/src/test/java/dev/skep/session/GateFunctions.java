package dev.skep.session;

import dev.skep.exec.function.declare.Scalar;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/** A user's function by which a test holds a statement at a known place. */
public final class GateFunctions {
  static final String DECLARATION =
      "CREATE TEMPORARY FUNCTION gate AS '" + GateFunctions.class.getName() + "';";

  private GateFunctions() {}

  /** Makes the file GATE.reached and waits, deaf to interrupts, until GATE.open exists. */
  @Scalar(name = "gate", doc = "Gives the value once the gate is open.")
  public static int gate(int value, String gate) {
    touch(gate + ".reached");
    while (!new File(gate + ".open").exists()) {
      Thread.interrupted();
      LockSupport.parkNanos(1_000_000);
    }
    return value;
  }

  static void awaitReached(Path gate) throws InterruptedException {
    while (!Files.exists(Path.of(gate + ".reached"))) {
      Thread.sleep(5);
    }
  }

  static void open(Path gate) {
    touch(gate + ".open");
  }

  private static void touch(String file) {
    try {
      new File(file).createNewFile();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
