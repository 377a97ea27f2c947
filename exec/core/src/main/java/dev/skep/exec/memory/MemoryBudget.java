package dev.skep.exec.memory;

import java.util.concurrent.atomic.AtomicLong;

/** The memory that operators may hold. Each reserves before it grows, and spills when refused. */
public final class MemoryBudget {
  /** The rest of the heap is for readers' buffers, plans and the collector's elbow room. */
  private static final double HEAP_SHARE = 0.45;

  private static final MemoryBudget PROCESS =
      new MemoryBudget((long) (Runtime.getRuntime().maxMemory() * HEAP_SHARE));

  private final long limit;
  private final AtomicLong reserved = new AtomicLong();

  public MemoryBudget(long limit) {
    this.limit = limit;
  }

  public static MemoryBudget process() {
    return PROCESS;
  }

  public long limit() {
    return limit;
  }

  public long reserved() {
    return reserved.get();
  }

  /** An empty reservation that may grow while the total stays within the limit. */
  public Reservation reservation() {
    return new Reservation(limit);
  }

  /**
   * An empty reservation for data at rest, which is cheap to spill. It is refused once half the
   * budget is gone, and so leaves room for the operators that will read it.
   */
  public Reservation storageReservation() {
    return new Reservation(limit / 2);
  }

  /** One holder's share of the budget. */
  public final class Reservation implements AutoCloseable {
    private final long ceiling;
    private long bytes;

    private Reservation(long ceiling) {
      this.ceiling = ceiling;
    }

    public synchronized long bytes() {
      return bytes;
    }

    /** Grows by {@code more} bytes, or returns false and stays as it is. */
    public synchronized boolean tryGrow(long more) {
      if (reserved.addAndGet(more) > ceiling && more > 0) {
        reserved.addAndGet(-more);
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
      reserved.addAndGet(total - bytes);
      bytes = total;
    }

    /** Gives everything back. The reservation can be used again. */
    @Override
    public void close() {
      resize(0);
    }
  }
}
