package dev.skep.compiler.explain;

import java.time.Duration;
import java.util.Locale;

/** Measurements as people read them. */
public final class Figures {
  private Figures() {}

  public static String rows(long count) {
    return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? "row" : "rows");
  }

  public static String time(Duration time) {
    double millis = time.toNanos() / 1e6;
    return millis < 1000
        ? String.format(Locale.ROOT, millis < 10 ? "%.1f ms" : "%.0f ms", millis)
        : String.format(Locale.ROOT, "%,.2f s", millis / 1000);
  }

  public static String bytes(long count) {
    int unit = (63 - Long.numberOfLeadingZeros(Math.max(1, count))) / 10;
    return unit == 0
        ? count + " B"
        : String.format(
            Locale.ROOT, "%.1f %ciB", count / Math.pow(1024, unit), " KMGTPE".charAt(unit));
  }
}
