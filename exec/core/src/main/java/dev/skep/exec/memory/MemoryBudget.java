package dev.skep.exec.memory;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The memory that operators may hold. Each reserves before it grows, and spills when refused. An
 * engine has one budget, of which each running statement gets a {@link #share}.
 */
public final class MemoryBudget implements AutoCloseable {
  /** The rest of the heap is for readers' buffers, plans and the collector's elbow room. */
  private static final double HEAP_SHARE = 0.45;

  /**
   * Others give memory back only when they next grow. Meanwhile a newcomer may have this fraction
   * of its share beyond the limit, so that it does not spill row by row.
   */
  private static final int GUARANTEED_DIVISOR = 4;

  /** A batch this large has its full count of rows unless they are very long. */
  private static final long LARGEST_BATCH = 4 << 20;

  private static final int BATCHES_IN_BUDGET = 128;
  private static final int GRANTS_IN_BUDGET = 24;

  /** What a task needs to be worth running: its grants, its buffers and a few large values. */
  private static final long BYTES_PER_TASK = 48 << 20;

  private final long limit;
  private final @Nullable MemoryBudget whole;
  private final AtomicLong reserved = new AtomicLong();
  private final AtomicInteger holders = new AtomicInteger();
  private boolean closed;

  public MemoryBudget(long limit) {
    this(limit, null);
  }

  private MemoryBudget(long limit, @Nullable MemoryBudget whole) {
    this.limit = limit;
    this.whole = whole;
  }

  /** A budget for whoever has this JVM's heap to itself. */
  public static MemoryBudget ofHeap() {
    return new MemoryBudget((long) (Runtime.getRuntime().maxMemory() * HEAP_SHARE));
  }

  /**
   * One statement's part of this budget, which is divided evenly among the shares that hold any.
   */
  public MemoryBudget share() {

    return share(0);
  }

  /** A share that never exceeds {@code most}, unless that is 0. */
  public MemoryBudget share(long most) {

    return new MemoryBudget(most > 0 ? most : limit, this);
  }

  /** A share's limit falls and rises as other statements take memory and give it back. */
  public long limit() {
    return whole == null
        ? limit
        : Math.min(
            limit, whole.limit / Math.max(1, whole.holders.get() + (reserved() > 0 ? 0 : 1)));
  }

  /** The bytes at which a batch ends, however few its rows. */
  public long batchBytes() {
    return Math.max(1, Math.min(LARGEST_BATCH, limit() / BATCHES_IN_BUDGET));
  }

  /** What an operator may hold even when refused, so that it still works in useful steps. */
  public long grantedBytes() {
    return Math.min(LARGEST_BATCH, limit() / GRANTS_IN_BUDGET);
  }

  /** How many tasks should run at once: one for each core, as far as the budget goes. */
  public int parallelism() {
    return (int) Math.min(Runtime.getRuntime().availableProcessors(), mostTasks());
  }

  /** How many tasks the budget can feed at once. */
  public long mostTasks() {
    return Math.max(1, limit() / BYTES_PER_TASK);
  }

  public long reserved() {
    return reserved.get();
  }

  /** An empty reservation that may grow while the total stays within the limit. */
  public Reservation reservation() {
    return new Reservation(1);
  }

  /**
   * An empty reservation for data at rest, which is cheap to spill. It is refused once half the
   * budget is gone, and so leaves room for the operators that will read it.
   */
  public Reservation storageReservation() {
    return new Reservation(2);
  }

  /** Ends a share, and gives back whatever its reservations still hold. */
  @Override
  public synchronized void close() {
    add(-reserved.get());
    closed = true;
  }

  private synchronized boolean tryAdd(long more, int divisor) {
    long wanted = reserved.get() + more;
    long ceiling = limit() / divisor;
    boolean othersHoldTheRest = whole != null && whole.reserved() + more > whole.limit;
    if (more > 0 && wanted > (othersHoldTheRest ? ceiling / GUARANTEED_DIVISOR : ceiling)) {
      return false;
    }
    add(more);
    return true;
  }

  private synchronized void add(long more) {
    long before = reserved.getAndAdd(more);
    if (whole != null && !closed) {
      whole.reserved.addAndGet(more);
      whole.holders.addAndGet(Long.signum(before + more) - Long.signum(before));
    }
  }

  /** One holder's part of the budget. */
  public final class Reservation implements AutoCloseable {
    private final int divisor;
    private long bytes;

    private Reservation(int divisor) {
      this.divisor = divisor;
    }

    public synchronized long bytes() {
      return bytes;
    }

    /** Grows by {@code more} bytes, or returns false and stays as it is. */
    public synchronized boolean tryGrow(long more) {
      if (!tryAdd(more, divisor)) {
        return false;
      }
      bytes += more;
      return true;
    }

    public synchronized boolean tryResize(long total) {
      return tryGrow(total - bytes);
    }

    /** Records memory that the holder cannot do without, even beyond the limit. */
    public synchronized void resize(long total) {
      add(total - bytes);
      bytes = total;
    }

    /** Gives everything back. The reservation can be used again. */
    @Override
    public void close() {
      resize(0);
    }
  }
}
