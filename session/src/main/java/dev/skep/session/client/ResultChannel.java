package dev.skep.session.client;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.session.ResultHeader;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Carries one result from its statement's thread to a reader's. A full queue holds the statement
 * back, until the reader fetches, has held it back for too long in all, or releases it.
 */
final class ResultChannel implements BatchSink, AutoCloseable {
  private final RowQueue queue;
  private final long patienceNanos;
  private final Runnable whenFull;
  private long rowsWanted;

  /** When the reader last kept up or completed a queue's worth, and its fetches since. */
  private long lastStride = System.nanoTime();

  private long rowsOfStride;
  private long bytesOfStride;
  private long waitedNanos;
  private @Nullable Long waitingSince;
  private boolean released;
  private boolean ended;
  private boolean closed;
  private @Nullable SkepException failure;

  ResultChannel(ResultHeader header, StatementLimits limits, Runnable whenFull) {
    this.queue = new RowQueue(header, limits.spillBytes());
    this.patienceNanos = limits.patience().toNanos();
    this.rowsWanted = limits.maxRows() == 0 ? Long.MAX_VALUE : limits.maxRows();
    this.whenFull = whenFull;
  }

  ResultHeader header() {
    return queue.header();
  }

  @Override
  public void accept(Batch batch) {
    if (batch.size() > 0 && wantsMore() && put(batch)) {
      whenFull.run();
    }
  }

  @Override
  public synchronized boolean wantsMore() {
    return rowsWanted > 0;
  }

  /** The reader hears of the end only from {@link #end}, once the statement's outcome is known. */
  @Override
  public void finish() {}

  synchronized void end(@Nullable SkepException cause) {
    ended = true;
    failure = cause;
    notifyAll();
  }

  synchronized long heldBytes() {
    return queue.heldBytes();
  }

  synchronized long fileBytes() {
    return queue.fileBytes();
  }

  synchronized void release() {
    released = true;
    notifyAll();
  }

  /** How long the reader has held the statement back. */
  synchronized Duration waited() {
    return Duration.ofNanos(
        waitedNanos + (waitingSince == null ? 0 : System.nanoTime() - waitingSince));
  }

  synchronized @Nullable Batch take(int most) throws InterruptedException {
    while (true) {
      Batch batch = queue.poll(most);
      if (batch != null) {
        countFetched(batch);
        notifyAll();
        return batch;
      } else if (failure != null) {
        throw failure;
      } else if (ended && closed) {
        throw ErrorCode.CANCELLED.raise();
      } else if (ended) {
        return null;
      }
      wait();
    }
  }

  /** Drops the rows that wait, and refuses further ones. */
  @Override
  public synchronized void close() {
    closed = true;
    notifyAll();
    queue.close();
  }

  private void countFetched(Batch batch) {
    rowsOfStride += batch.size();
    bytesOfStride += batch.sizeInBytes();
    if (RowQueue.fillMemory(rowsOfStride, bytesOfStride)) {
      beginStride();
    }
  }

  private void beginStride() {
    lastStride = System.nanoTime();
    rowsOfStride = 0;
    bytesOfStride = 0;
  }

  /** Returns whether the queue is now full. */
  private synchronized boolean put(Batch batch) {
    awaitRoom(batch);
    if (closed || ended) {
      throw ErrorCode.CANCELLED.raise();
    }
    int count = (int) Math.min(batch.size(), rowsWanted);
    rowsWanted -= count;
    queue.add(batch.copy(null, 0, count));
    notifyAll();
    return queue.isFull();
  }

  private void awaitRoom(Batch batch) {
    long began = System.nanoTime();
    waitingSince = began;
    if (!queue.isFull()) {
      beginStride();
    }
    try {
      while (queue.isFull() && !released && !closed && !ended && patienceLeft(batch) > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, patienceLeft(batch));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ErrorCode.CANCELLED.raise().causedBy(e);
    } finally {
      waitedNanos += System.nanoTime() - began;
      waitingSince = null;
    }
  }

  /**
   * Once the file is full, waiting is better than failing, for as long as the reader makes strides.
   * One that trickles would keep the statement's locks for ever.
   */
  private long patienceLeft(Batch batch) {
    return patienceNanos
        - (queue.fileHasRoomFor(batch) ? waited().toNanos() : System.nanoTime() - lastStride);
  }
}
