package dev.skep.exec.local;

import dev.skep.exec.user.Impersonation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * An engine's task threads. A free place goes to the statement that has the fewest tasks running. A
 * statement with none running never waits, so a short query does not queue behind long tasks.
 */
public final class Workers implements AutoCloseable {
  /** A pipeline is a chain of calls, as deep as the query is long. Untouched pages cost nothing. */
  private static final long STACK_BYTES = 256L << 20;

  /** Tasks that wait for places. */
  interface Backlog {
    /** The next task, or null if none may start now. Called under the workers' lock. */
    @Nullable Runnable poll();

    /** No thread could be had for the task that was last polled. */
    void refuse(Throwable cause);
  }

  private final int count;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(null, work, "skep-task", STACK_BYTES);
            thread.setDaemon(true);
            return thread;
          });

  /** Those that have a backlog. */
  private final List<Lane> lanes = new ArrayList<>();

  private int taken;

  public Workers(int count) {
    this.count = count;
  }

  /** How many tasks of one statement run at once. */
  public int count() {
    return count;
  }

  @Override
  public void close() {
    threads.shutdown();
  }

  /** The places of one statement, which all its jobs share. */
  final class Lane {
    private final List<Backlog> backlogs = new ArrayList<>();
    private final Impersonation user = Impersonation.current();
    private int running;

    int width() {
      return count;
    }

    /** Starts the tasks as places come free. Each must {@link #leave} its place once. */
    void add(Backlog backlog) {
      synchronized (Workers.this) {
        if (backlogs.isEmpty()) {
          lanes.add(this);
        }
        backlogs.add(backlog);
        dispatch();
      }
    }

    void remove(Backlog backlog) {
      synchronized (Workers.this) {
        if (backlogs.remove(backlog) && backlogs.isEmpty()) {
          lanes.remove(this);
        }
      }
    }

    /** Gives up a place, because its task has ended, waits for the client or is abandoned. */
    void leave() {
      synchronized (Workers.this) {
        running--;
        taken--;
        dispatch();
      }
    }

    /** Takes a place at once, even if none is free. */
    void enter() {
      synchronized (Workers.this) {
        running++;
        taken++;
      }
    }

    private boolean startOne() {
      for (Backlog backlog : backlogs) {
        Runnable task = backlog.poll();
        if (task != null) {
          try {
            threads.execute(user.around(task));
            enter();
          } catch (RejectedExecutionException | OutOfMemoryError e) {
            backlog.refuse(e);
          }
          return true;
        }
      }
      return false;
    }
  }

  private void dispatch() {
    List<Lane> candidates = new ArrayList<>(lanes);
    while (!candidates.isEmpty()) {
      Lane neediest = candidates.get(0);
      for (Lane lane : candidates) {
        neediest = lane.running < neediest.running ? lane : neediest;
      }
      if (taken >= count && neediest.running > 0) {
        return;
      } else if (!neediest.startOne()) {
        candidates.remove(neediest);
      }
    }
  }
}
