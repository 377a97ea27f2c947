package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.LoggerFactory;

/**
 * A query that computes ahead of its turn, on a thread of its own. Until {@link #join} it neither
 * commits nor gives a row, so it can always be discarded and run anew.
 */
final class EarlyRun {
  final StatementState state;
  private final HeldOutput output;
  private volatile Future<?> work = CompletableFuture.completedFuture(null);
  private volatile boolean givenUp;
  private boolean adopted;

  EarlyRun(ExpandedStatement statement, Output real, StatementScope ofSession) {
    StatementScope scope = new StatementScope(() -> givenUp || ofSession.isCancelled());
    Turn turn = Turn.later();
    output = new HeldOutput(real, () -> turn.await(scope));
    state = new StatementState(statement.settings(), output, scope, turn);
  }

  /** Uses the thread for this one piece of work. */
  void start(StatementThread thread, Runnable execution) {
    try (thread) {
      work =
          thread.submit(
              () -> {
                try {
                  execution.run();
                } catch (RuntimeException | Error e) {
                  giveUpUnlessAdopted();
                  throw e;
                }
              });
    }
  }

  /** Whether it has failed or was discarded before its turn. */
  boolean isGivenUp() {
    return givenUp;
  }

  /** From here on its failure is the statement's. Returns false if it has been given up. */
  synchronized boolean tryAdopt() {
    adopted = !givenUp;
    return adopted;
  }

  /** Gives it its turn and waits for its end. The caller closes the scope. */
  void join() {
    try {
      output.release();
      state.turn.give();
      work.get();
    } catch (ExecutionException e) {
      throw Failures.explain(Objects.requireNonNull(e.getCause()));
    } catch (InterruptedException abandoned) {
      work.cancel(true);
      throw ErrorCode.CANCELLED.raise().causedBy(abandoned);
    } finally {
      if (!state.turn.hasCome()) {
        giveUp();
        discard(System.nanoTime() + StatementThread.GRACE_NANOS);
      }
    }
  }

  void giveUp() {
    givenUp = true;
  }

  /**
   * After {@link #giveUp}, frees its locks and files.
   *
   * @param deadline by {@link System#nanoTime}, at which its thread is abandoned
   */
  void discard(long deadline) {
    try {
      work.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException | TimeoutException endedOrStuck) {
      // Whatever went wrong will go wrong again if the statement gets its turn.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    boolean unused = state.scope.tryAbandon();
    clear();
    work.cancel(true);
  }

  private synchronized void giveUpUnlessAdopted() {
    if (!adopted) {
      givenUp = true;
      clear();
    }
  }

  private synchronized void clear() {
    try {
      state.scope.close();
    } catch (SkepException e) {
      LoggerFactory.getLogger(EarlyRun.class).warn("a discarded statement left files behind", e);
    }
  }
}
