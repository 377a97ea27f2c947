package dev.skep.exec.local;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.memory.MemoryBudget.Reservation;
import dev.skep.exec.task.Exchange;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hands the blocks of running tasks to one reader, in the order of the tasks. Later tasks work
 * ahead until a window of memory is full. They then wait, and lend their places to other
 * statements, so a slow reader costs neither memory, disk nor threads.
 */
final class OrderedBlocks {
  private static final long MAX_WINDOW_BYTES = 64 << 20;
  private static final int WINDOW_DIVISOR = 8;

  /** Working further ahead pays only while the tasks, and not the reader, set the pace. */
  private static final long BUSY_READER_BYTES = 4 << 20;

  /** The task that is being read may queue this many blocks even when the window is full. */
  private static final int HEAD_BLOCKS = 2;

  /** A result within both limits is given only once it is whole, so a failure shows none of it. */
  private static final int SMALL_ROWS = 1000;

  private static final long SMALL_BYTES = 1 << 20;

  private final Workers.Lane lane;
  private final BooleanSupplier stopped;
  private final Reservation queued;
  private final long window;
  private final List<Deque<Batch>> queues;
  private final boolean[] ended;
  private int head;
  private boolean readerWaits;
  private long rows;
  private long bytes;

  /**
   * @param environment is cancelled when a task or the reader fails
   */
  OrderedBlocks(int tasks, Workers.Lane lane, TaskEnvironment environment) {
    this.lane = lane;
    this.stopped = environment.cancelled();
    this.queued = environment.memory().reservation();
    this.window = Math.min(MAX_WINDOW_BYTES, environment.memory().limit() / WINDOW_DIVISOR);
    this.queues = Stream.<Deque<Batch>>generate(ArrayDeque::new).limit(tasks).toList();
    this.ended = new boolean[tasks];
  }

  /** Where a task puts its blocks. */
  Exchange exchange(int task) {
    return new Exchange() {
      @Override
      public int partitions() {
        return 0;
      }

      @Override
      public void shuffle(int partition, int tag, Batch block) {
        throw new IllegalStateException("the last phase has no shuffle");
      }

      @Override
      public void store(Batch block) {
        add(task, block);
      }
    };
  }

  private void add(int task, Batch block) {
    if (!offer(task, block)) {
      lane.leave();
      try {
        put(task, block);
      } finally {
        lane.enter();
      }
    }
  }

  synchronized void end(int task) {
    ended[task] = true;
    notifyAll();
  }

  /** Returns after the last block of the last task. */
  void drainTo(BatchSink sink) {
    List<Batch> unsent = new ArrayList<>();
    try {
      for (Batch block = take(); block != null; block = take()) {
        rows += block.size();
        bytes += block.sizeInBytes();
        unsent.add(block);
        if (rows > SMALL_ROWS || bytes > SMALL_BYTES) {
          send(unsent, sink);
        }
      }
      send(unsent, sink);
    } finally {
      queued.close();
    }
  }

  long rows() {
    return rows;
  }

  long bytes() {
    return bytes;
  }

  private static void send(List<Batch> blocks, BatchSink sink) {
    for (int i = 0; i < blocks.size() && sink.wantsMore(); i++) {
      sink.accept(blocks.get(i));
    }
    blocks.clear();
  }

  private synchronized boolean offer(int task, Batch block) {
    checkStopped();
    Deque<Batch> queue = queues.get(task);
    long room = readerWaits ? window : Math.min(window, BUSY_READER_BYTES);
    boolean fits = task == head ? queue.size() < HEAD_BLOCKS : queued.bytes() < room;
    if (fits) {
      queue.add(block);
      queued.resize(queued.bytes() + block.sizeInBytes());
      notifyAll();
    }
    return fits;
  }

  private synchronized void put(int task, Batch block) {
    while (!offer(task, block)) {
      pause();
    }
  }

  private synchronized @Nullable Batch take() {
    while (head < queues.size()) {
      checkStopped();
      Batch block = queues.get(head).poll();
      if (block != null) {
        readerWaits = false;
        queued.resize(queued.bytes() - block.sizeInBytes());
        notifyAll();
        return block;
      } else if (ended[head]) {
        head++;
        notifyAll();
      } else {
        if (!readerWaits) {
          readerWaits = true;
          notifyAll();
        }
        pause();
      }
    }
    return null;
  }

  @SuppressWarnings("WaitNotInLoop") // The callers loop.
  private synchronized void pause() {
    try {
      wait(TaskGroup.POLL_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ErrorCode.CANCELLED.raise().causedBy(e);
    }
  }

  private void checkStopped() {
    if (stopped.getAsBoolean()) {
      throw ErrorCode.CANCELLED.raise();
    }
  }
}
