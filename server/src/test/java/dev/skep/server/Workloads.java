package dev.skep.server;

/** Statements of a known size. */
public final class Workloads {
  /** Runs for hours unless it is stopped. */
  public static final String ENDLESS =
      "SELECT count(*) FROM (%1$s) a, (%1$s) b, (%1$s) c WHERE a.i + b.i < c.i"
          .formatted(numbers(20_000));

  private Workloads() {}

  /** A column i that counts from zero. */
  static String numbers(int count) {
    return "SELECT i FROM (SELECT posexplode(split(space(%d), ' ')) AS (i, s)) n"
        .formatted(count - 1);
  }
}
