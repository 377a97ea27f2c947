package dev.skep.compiler.cli;

import java.io.PrintStream;
import java.util.Locale;

/** One line on a terminal that follows the running job, and leaves no trace. */
final class ProgressBar {
  private static final int WIDTH = 30;
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintStream terminal;
  private final boolean enabled;
  private long startNanos;
  private boolean hidden;
  private boolean drawn;

  ProgressBar(PrintStream terminal, boolean enabled) {
    this.terminal = terminal;
    this.enabled = enabled;
  }

  synchronized void restart() {
    startNanos = System.nanoTime();
    hidden = false;
  }

  synchronized void show(int job, boolean reducing, int done, int total) {
    if (enabled && !hidden) {
      int filled = WIDTH * done / Math.max(1, total);
      terminal.printf(
          Locale.ROOT,
          "%sJob %d %-6s [%s%s] %d/%d tasks  %.1f s",
          ERASE_LINE,
          job,
          reducing ? "reduce" : "map",
          "=".repeat(filled),
          " ".repeat(WIDTH - filled),
          done,
          total,
          (System.nanoTime() - startNanos) / 1e9);
      terminal.flush();
      drawn = true;
    }
  }

  synchronized void erase() {
    if (drawn) {
      terminal.print(ERASE_LINE);
      terminal.flush();
      drawn = false;
    }
  }

  /** Makes way for the statement's rows. */
  synchronized void hide() {
    erase();
    hidden = true;
  }
}
