package dev.skep.session.client;

import java.time.Duration;

/**
 * What bounds a {@link RunningStatement}.
 *
 * @param timeout how long it may work, without its waits for the reader; zero for no limit
 * @param maxRows the result ends after so many rows; zero for no limit
 * @param patience how long it waits for its reader in all, before rows go to a file
 * @param spillBytes the largest size of that file
 */
public record StatementLimits(Duration timeout, long maxRows, Duration patience, long spillBytes) {
  public static final StatementLimits NONE = new StatementLimits(Duration.ZERO, 0);

  public StatementLimits(Duration timeout, long maxRows) {
    this(timeout, maxRows, Duration.ofNanos(Long.MAX_VALUE), 4L << 30);
  }

  public StatementLimits withPatience(Duration to) {
    return new StatementLimits(timeout, maxRows, to, spillBytes);
  }

  public StatementLimits withSpillBytes(long to) {
    return new StatementLimits(timeout, maxRows, patience, to);
  }
}
