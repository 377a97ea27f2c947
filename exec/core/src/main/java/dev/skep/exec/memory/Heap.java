package dev.skep.exec.memory;

import dev.skep.exec.error.ErrorCode;

/**
 * The limits of what cannot spill. They follow the heap and not the budget, which only decides when
 * to spill.
 */
public final class Heap {
  private static final long BYTES = Runtime.getRuntime().maxMemory();

  /** A value is copied a few times on its way through a task. */
  private static final long LARGEST_PIECE = BYTES / 4;

  private static final long LARGEST_STATE = BYTES / 2;

  /** The rest is for buffers that are bounded but not reserved, and for the collector. */
  private static final long LARGEST_TOTAL = BYTES * 7 / 10;

  private Heap() {}

  /** Refuses a value, or a piece of a file, that must lie in one array and is too large. */
  public static void checkPiece(long bytes, String what) {
    check(bytes, LARGEST_PIECE, what);
  }

  /** Refuses an operator's state that cannot be split and is too large. */
  public static void checkState(long bytes, String what) {
    check(bytes, LARGEST_STATE, what);
  }

  /** As {@link #checkState(long, String)}, while others have reserved some of the heap. */
  public static void checkState(long bytes, long others, String what) {
    check(bytes, Math.max(LARGEST_PIECE, Math.min(LARGEST_STATE, LARGEST_TOTAL - others)), what);
  }

  private static void check(long bytes, long limit, String what) {
    if (bytes > limit) {
      throw ErrorCode.OUT_OF_MEMORY.raise(
          "%s needs more than %s MB, the limit in a heap of %s MB; give Skep a larger SKEP_HEAP"
              .formatted(what, limit >> 20, BYTES >> 20));
    }
  }
}
