package dev.skep.exec.hash;

import dev.skep.exec.error.ErrorCode;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets the tasks that wait for something help to build it. One thread leads and cuts each phase
 * into pieces, which it shares with whoever has come to {@link #help}. It starts no threads.
 */
public final class SharedWork {
  private IntConsumer piece = number -> {};
  private int count;
  private int started;
  private int running;
  private boolean ended;
  private @Nullable Throwable failure;

  /** Runs the pieces of a phase, and returns when all have ended. Throws the first failure. */
  public void forEach(int pieces, IntConsumer action) {
    synchronized (this) {
      piece = action;
      count = pieces;
      started = 0;
      if (pieces > 1) {
        notifyAll();
      }
    }
    runPieces();
    awaitPieces();
  }

  /** Runs pieces until the leader calls {@link #end}. */
  public void help() {
    while (awaitWork()) {
      runPieces();
    }
  }

  public synchronized void end() {
    ended = true;
    notifyAll();
  }

  private void runPieces() {
    while (true) {
      IntConsumer action;
      int number;
      synchronized (this) {
        if (!hasWork()) {
          return;
        }
        action = piece;
        number = started++;
        running++;
      }
      Throwable thrown = null;
      try {
        action.accept(number);
      } catch (RuntimeException | Error e) {
        thrown = e;
      }
      endPiece(thrown);
    }
  }

  private synchronized void endPiece(@Nullable Throwable thrown) {
    failure = failure == null ? thrown : failure;
    if (--running == 0) {
      notifyAll();
    }
  }

  private synchronized boolean hasWork() {
    return started < count && failure == null && !ended;
  }

  private synchronized boolean awaitWork() {
    while (!ended && !hasWork()) {
      pause();
    }
    return !ended;
  }

  private synchronized void awaitPieces() {
    while (running > 0) {
      pause();
    }
    if (failure instanceof RuntimeException exception) {
      throw exception;
    } else if (failure instanceof Error error) {
      throw error;
    }
  }

  @SuppressWarnings("WaitNotInLoop") // The callers loop.
  private synchronized void pause() {
    try {
      wait();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ErrorCode.CANCELLED.raise().causedBy(e);
    }
  }
}
