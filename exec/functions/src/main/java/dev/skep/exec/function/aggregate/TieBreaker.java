package dev.skep.exec.function.aggregate;

/**
 * The doubles of a {@link java.util.Random} with Hive's seed, by the generator that its contract
 * gives. Unlike that class, this can pass over many draws at once.
 */
final class TieBreaker {
  private static final long SEED = 31183;
  private static final long MULTIPLIER = 0x5DEECE66DL;
  private static final long ADDEND = 0xB;
  private static final long MASK = (1L << 48) - 1;

  private long state = SEED ^ MULTIPLIER;

  /** One of so many equal candidates, by reservoir sampling: a draw for each but the first. */
  int choose(int candidates) {
    int chosen = 0;
    for (int i = 1; i < candidates; i++) {
      double draw = ((next(26) << 27) + next(27)) * 0x1p-53;
      chosen = draw <= 1.0 / (i + 1) ? i : chosen;
    }
    return chosen;
  }

  /** A step is an affine map, which is squared for each bit of the count of steps. */
  void skip(long draws) {
    long multiplier = MULTIPLIER;
    long addend = ADDEND;
    for (long steps = 2 * draws; steps != 0; steps >>>= 1) {
      if ((steps & 1) != 0) {
        state = (state * multiplier + addend) & MASK;
      }
      addend *= multiplier + 1;
      multiplier *= multiplier;
    }
  }

  private long next(int bits) {
    state = (state * MULTIPLIER + ADDEND) & MASK;
    return state >>> (48 - bits);
  }
}
