package dev.skep.session;

import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The output of a statement that runs ahead of its turn. It keeps no rows: the first batch waits,
 * as for a slow reader, and so the query's tasks work ahead no further than they do for one.
 */
final class HeldOutput implements Output {
  private final Output real;
  private final Runnable awaitTurn;
  private final List<Runnable> held = new ArrayList<>();
  private volatile boolean released;
  private volatile @Nullable BatchSink sink;

  HeldOutput(Output real, Runnable awaitTurn) {
    this.real = real;
    this.awaitTurn = awaitTurn;
  }

  /** Passes on what was held back, and from now on everything. It precedes the turn. */
  synchronized void release() {
    held.forEach(Runnable::run);
    released = true;
  }

  @Override
  public BatchSink rows(ResultHeader header) {
    inTurn(() -> sink = real.rows(header));
    return new BatchSink() {
      @Override
      public void accept(Batch batch) {
        awaitSink().accept(batch);
      }

      @Override
      public boolean wantsMore() {
        return !released || awaitSink().wantsMore();
      }

      @Override
      public void finish() {
        awaitSink().finish();
      }
    };
  }

  @Override
  public long maxRows() {
    return real.maxRows();
  }

  @Override
  public void analyzed() {
    inTurn(real::analyzed);
  }

  @Override
  public void note(String message) {
    inTurn(() -> real.note(message));
  }

  @Override
  public void tasksDone(int job, boolean reducing, int done, int total) {
    if (released) {
      real.tasksDone(job, reducing, done, total);
    }
  }

  @Override
  public void vertices(List<String> vertices, boolean forLog) {
    if (released) {
      real.vertices(vertices, forLog);
    }
  }

  /** Not held back, because schedulers find in the log which applications to kill. */
  @Override
  public void submitted(int job, String applicationId, String trackingUrl) {
    real.submitted(job, applicationId, trackingUrl);
  }

  @Override
  public void finished(Outcome outcome) {
    real.finished(outcome);
  }

  private synchronized void inTurn(Runnable call) {
    if (released) {
      call.run();
    } else {
      held.add(call);
    }
  }

  private BatchSink awaitSink() {
    awaitTurn.run();
    return Objects.requireNonNull(sink);
  }
}
