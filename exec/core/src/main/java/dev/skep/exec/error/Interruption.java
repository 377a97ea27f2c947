package dev.skep.exec.error;

/**
 * The way out of a long loop that has no task context to ask, as in a function or a rule. A thread
 * that does not answer a cancellation promptly is interrupted.
 */
public final class Interruption {
  private Interruption() {}

  public static void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw ErrorCode.CANCELLED.raise();
    }
  }
}
