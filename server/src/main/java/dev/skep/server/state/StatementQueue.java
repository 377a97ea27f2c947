package dev.skep.server.state;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.session.service.ServerSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;

/**
 * Starts operations in the order in which they came: one of each session at a time, and only so
 * many statements in all. Questions about the catalog wait only for their own session.
 */
final class StatementQueue {
  /** With less, the buffers that statements need even while they spill would fill the heap. */
  private static final long HEAP_PER_STATEMENT = 64 << 20;

  private static final long MOST_BY_DEFAULT = 100;

  private final Executor threads;
  private final long mostRunning;
  private final long mostWaiting;
  private final List<RemoteOperation> waiting = new ArrayList<>();
  private final Map<RemoteSession, RemoteOperation> running = new HashMap<>();
  private int statements;

  StatementQueue(Settings settings, Executor threads) {
    this.threads = threads;
    long stated = settings.get(ServerSettings.RUNNING_STATEMENTS);
    long byHeap = Runtime.getRuntime().maxMemory() / HEAP_PER_STATEMENT;
    mostRunning = stated > 0 ? stated : Math.max(2, Math.min(MOST_BY_DEFAULT, byHeap));
    mostWaiting = settings.get(ServerSettings.QUEUED_STATEMENTS);
  }

  /** Returns whether it has started at once. */
  synchronized boolean submit(RemoteOperation operation) {
    if (canStart(operation)) {
      start(operation);
      return true;
    } else if (operation instanceof StatementOperation && waiting.size() >= mostWaiting) {
      throw ErrorCode.SERVER_BUSY.raise(
          "its queue is full, with %d statements running and %d waiting (%s); please retry"
              .formatted(statements, waiting.size(), ServerSettings.QUEUED_STATEMENTS.key()));
    }
    operation.log().add("INFO", "Waiting in the queue, behind " + waiting.size() + " statements");
    waiting.add(operation);
    return false;
  }

  /** Returns whether it was still waiting. The caller then ends it. */
  synchronized boolean withdraw(RemoteOperation operation) {
    return waiting.remove(operation);
  }

  private boolean canStart(RemoteOperation operation) {
    return !running.containsKey(operation.owner)
        && (statements < mostRunning || !(operation instanceof StatementOperation));
  }

  private void start(RemoteOperation operation) {
    threads.execute(
        () -> {
          try {
            operation.run();
          } finally {
            leave(operation);
          }
        });
    running.put(operation.owner, operation);
    statements += operation instanceof StatementOperation ? 1 : 0;
  }

  private synchronized void leave(RemoteOperation operation) {
    running.remove(operation.owner);
    statements -= operation instanceof StatementOperation ? 1 : 0;
    operation.activity.touch();
    operation.owner.activity.touch();
    operation.ended.complete(System.currentTimeMillis());
    for (RemoteOperation next : List.copyOf(waiting)) {
      if (canStart(next)) {
        try {
          start(next);
          waiting.remove(next);
        } catch (RejectedExecutionException | OutOfMemoryError e) {
          next.stop(ErrorCode.SERVER_BUSY.raise("it can start no more threads").causedBy(e));
        }
      }
    }
  }
}
