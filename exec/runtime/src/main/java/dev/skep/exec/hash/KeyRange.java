package dev.skep.exec.hash;

import dev.skep.exec.vector.LongVector;

/** The least and the greatest of some integer keys, to which several threads may add. */
final class KeyRange {
  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;

  void add(LongVector keys, int from, int to) {
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    for (int row = from; row < to; row++) {
      if (!keys.isNull(row)) {
        low = Math.min(low, keys.values[row]);
        high = Math.max(high, keys.values[row]);
      }
    }
    synchronized (this) {
      least = Math.min(least, low);
      greatest = Math.max(greatest, high);
    }
  }

  synchronized long least() {
    return least;
  }

  synchronized long greatest() {
    return greatest;
  }

  /** False if there are no keys. */
  synchronized boolean isNarrowerThan(long limit) {
    return least <= greatest && Long.compareUnsigned(greatest - least, limit) < 0;
  }
}
