package dev.skep.cli;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;

/** One line on a terminal that follows the running job, and leaves no trace. */
final class ProgressBar {
  private static final int WIDTH = 30;

  /** With the time, this fits 80 columns; a line that wrapped could not be erased. */
  private static final int LINE_WIDTH = 68;

  private static final long TICK_MILLIS = 200;
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintStream terminal;
  private final boolean enabled;
  private long startNanos;
  private boolean hidden;

  /** What is on the terminal, but for the time; empty if nothing is. */
  private String drawn = "";

  ProgressBar(PrintStream terminal, boolean enabled) {
    this.terminal = terminal;
    this.enabled = enabled;
    if (enabled) {
      TimerTask tick =
          new TimerTask() {
            @Override
            public void run() {
              draw();
            }
          };
      new Timer("skep-progress", true).schedule(tick, TICK_MILLIS, TICK_MILLIS);
    }
  }

  synchronized void restart() {
    startNanos = System.nanoTime();
    hidden = false;
  }

  synchronized void show(int job, boolean reducing, int done, int total) {
    if (enabled && !hidden) {
      int filled = WIDTH * done / Math.max(1, total);
      drawn =
          String.format(
              Locale.ROOT,
              "Job %d %-6s [%s%s] %d/%d tasks",
              job,
              reducing ? "reduce" : "map",
              "=".repeat(filled),
              " ".repeat(WIDTH - filled),
              done,
              total);
      draw();
    }
  }

  /** Leaves out the first vertices that are done, and then the last, until the line fits. */
  synchronized void show(List<String> vertices) {
    if (enabled && !hidden) {
      List<String> shown = new ArrayList<>(vertices);
      while (shown.size() > 1 && String.join("  ", shown).length() > LINE_WIDTH) {
        shown.remove(shown.get(0).matches(".*: (\\d+)(\\(.*\\))?/\\1") ? 0 : shown.size() - 1);
      }
      drawn = String.join("  ", shown);
      draw();
    }
  }

  synchronized void erase() {
    if (!drawn.isEmpty()) {
      terminal.print(ERASE_LINE);
      terminal.flush();
      drawn = "";
    }
  }

  /** Makes way for the statement's rows. */
  synchronized void hide() {
    erase();
    hidden = true;
  }

  private synchronized void draw() {
    if (!drawn.isEmpty()) {
      double seconds = (System.nanoTime() - startNanos) / 1e9;
      terminal.print(String.format(Locale.ROOT, "%s%s  %.1f s", ERASE_LINE, drawn, seconds));
      terminal.flush();
    }
  }
}
