package dev.skep.server.state;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.vector.Batch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a result into the pages that a client asks for. A small result can be read again. */
public final class ResultCursor {
  private static final long PAGE_BYTES = 4 << 20;
  private static final long REWIND_BYTES = 1 << 20;

  /** Gives between one and {@code most} rows, or null at the end and ever after. */
  interface RowSupplier {
    @Nullable Batch next(int most) throws InterruptedException;
  }

  /**
   * @param offset how many rows came before it
   * @param last whether it is known that no rows follow
   */
  public record Page(long offset, List<Batch> batches, boolean last) {}

  private final RowSupplier source;

  /** Rows that come before the source's next ones. */
  private final Deque<Batch> ahead = new ArrayDeque<>();

  /** All the rows that were given out, for as long as they are few. */
  private final List<Batch> behind = new ArrayList<>();

  private long givenBytes;
  private long offset;
  private volatile long heldBytes;
  private volatile boolean exhausted;

  ResultCursor(RowSupplier source) {
    this.source = source;
  }

  static ResultCursor of(Batch rows) {
    ResultCursor cursor = new ResultCursor(most -> null);
    if (rows.size() > 0) {
      cursor.ahead.add(rows);
      cursor.heldBytes = rows.sizeInBytes();
    }
    return cursor;
  }

  /** Waits until the page is full, because some clients take a short page for the last. */
  synchronized Page next(boolean fromStart, int rows) throws InterruptedException {
    if (fromStart) {
      rewind();
    }
    List<Batch> batches = new ArrayList<>();
    long start = offset;
    long bytes = 0;
    try {
      while (offset - start < rows && bytes < PAGE_BYTES) {
        Batch batch = take((int) (rows - (offset - start)));
        exhausted = batch == null;
        if (batch == null) {
          break;
        }
        batches.add(batch);
        offset += batch.size();
        bytes += batch.sizeInBytes();
      }
    } catch (SkepException e) {
      // The client cannot go on past the rows that are lost with this page.
      ahead.clear();
      givenBytes = Long.MAX_VALUE;
      throw e;
    }
    givenBytes += bytes;
    behind.addAll(batches);
    if (givenBytes > REWIND_BYTES) {
      behind.clear();
    }
    heldBytes =
        (behind.isEmpty() ? 0 : givenBytes) + ahead.stream().mapToLong(Batch::sizeInBytes).sum();
    return new Page(start, batches, exhausted);
  }

  boolean isExhausted() {
    return exhausted;
  }

  long heldBytes() {
    return heldBytes;
  }

  private @Nullable Batch take(int most) throws InterruptedException {
    Batch first = ahead.pollFirst();
    if (first == null) {
      return source.next(most);
    } else if (first.size() <= most) {
      return first;
    }
    ahead.addFirst(first.copy(null, most, first.size() - most));
    return first.copy(null, 0, most);
  }

  private void rewind() {
    if (offset > 0 && givenBytes > REWIND_BYTES) {
      throw ErrorCode.UNSUPPORTED.raise("going back to the first row after more than 1 MB of rows");
    }
    while (!behind.isEmpty()) {
      ahead.addFirst(behind.remove(behind.size() - 1));
    }
    givenBytes = 0;
    offset = 0;
  }
}
