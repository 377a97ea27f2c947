package dev.skep.session;

import java.util.ArrayList;
import java.util.List;

/** A session's queries that have started and whose turn has not come. Any thread may end them. */
final class EarlyRuns {
  private final List<EarlyRun> waiting = new ArrayList<>();

  synchronized void start(EarlyRun run, StatementThread thread, Runnable execution) {
    run.start(thread, execution);
    waiting.add(run);
  }

  /** Lets one commit or give its rows, and waits for its end. */
  void join(EarlyRun run) {
    synchronized (this) {
      if (!waiting.remove(run)) {
        run.state.scope.checkCancelled();
      }
    }
    run.join();
  }

  /** Returns, once they hold nothing any more, whether there were any. */
  synchronized boolean discardAll() {
    boolean any = !waiting.isEmpty();
    waiting.forEach(EarlyRun::giveUp);
    long deadline = System.nanoTime() + StatementThread.GRACE_NANOS;
    waiting.forEach(run -> run.discard(deadline));
    waiting.clear();
    return any;
  }

  synchronized void discard(EarlyRun run) {
    if (waiting.remove(run)) {
      run.giveUp();
      run.discard(System.nanoTime() + StatementThread.GRACE_NANOS);
    }
  }
}
