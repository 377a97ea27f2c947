package dev.skep.exec.block;

import dev.skep.exec.memory.MemoryBudget.Reservation;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Rows that are kept to be read again, in memory as far as the budget allows and on disk beyond.
 * They lie in pages of at most {@link Batch#ROWS} rows, and of bounded bytes.
 */
public final class BatchBuffer implements AutoCloseable {
  /** Held whatever the budget says, so that rows that only pass through never touch the disk. */
  private static final int GRANTED_PAGES = 2;

  private sealed interface Page {}

  private record Held(Batch batch, long bytes) implements Page {}

  /** Readers that stand in one page share its decoded rows. */
  private static final class Spilled implements Page {
    private final int number;
    private WeakReference<@Nullable Batch> decoded = new WeakReference<>(null);

    Spilled(int number) {
      this.number = number;
    }

    synchronized Batch read(SpillFile file) {
      Batch batch = decoded.get();
      if (batch == null) {
        batch = file.read(number);
        decoded = new WeakReference<>(batch);
      }
      return batch;
    }
  }

  private final List<DataType> types;
  private final TaskContext context;
  private final long pageBytes;
  private final boolean alwaysSpill;
  private final Reservation reservation;
  private final SpillFile file;
  private final List<Page> pages = new ArrayList<>();

  /** The number of each page's first row. */
  private final List<Long> firstRows = new ArrayList<>();

  private int discarded;
  private Batch tail;
  private long tailBytes;
  private long rows;
  private long addedBytes;
  private long held;

  public BatchBuffer(List<DataType> types, TaskContext context) {
    this(types, context.batchBytes(), context);
  }

  public BatchBuffer(List<DataType> types, long pageBytes, TaskContext context) {
    this.pageBytes = pageBytes;
    this.types = types;
    this.context = context;
    this.alwaysSpill = context.settings().get(CoreSettings.ALWAYS_SPILL);
    this.reservation = context.closeAtEnd(context.environment().memory().storageReservation());
    this.file = new SpillFile(types, context);
    this.tail = Batch.allocate(types, 0);
  }

  /** Copies the batch's rows. */
  public void add(Batch batch) {
    add(batch, null, 0, batch.size());
  }

  /** Copies rows that are chosen as in {@link Vector#copyFrom}. */
  public void add(Batch batch, int @Nullable [] selected, int from, int count) {
    for (int done = 0; done < count; ) {
      int taken = Math.min(count - done, Batch.ROWS - tail.size());
      batch.forEachSlice(
          selected,
          from + done,
          taken,
          pageBytes,
          (start, length, bytes) -> append(batch, selected, start, length, bytes));
      done += taken;
    }
  }

  /** All the rows added since the buffer was made or closed. */
  public long rows() {
    return rows;
  }

  /** What those rows would take in memory. */
  public long bytes() {
    return addedBytes;
  }

  /** Ends the page that is being filled. */
  public synchronized void seal() {
    if (tail.size() > 0) {
      storeTail(0);
    }
  }

  /** Lends the pages in order. Once adding has ended, several threads may do this at once. */
  public void forEach(Consumer<Batch> action) {
    seal();
    for (int i = discarded; i < discarded + pages.size(); i++) {
      context.checkCancelled();
      action.accept(page(i));
    }
  }

  /**
   * A page by its number from 0, or the one being filled. It stays valid and must not be changed.
   */
  public Batch page(int number) {
    if (number == discarded + pages.size()) {
      return tail;
    }
    Page page = pages.get(number - discarded);
    return page instanceof Held kept ? kept.batch() : ((Spilled) page).read(file);
  }

  /** The number of the page that holds a row, where rows count from 0. */
  public int pageOf(long row) {
    if (row >= rows - tail.size()) {
      return discarded + pages.size();
    }
    int found = Collections.binarySearch(firstRows, row);
    return discarded + (found >= 0 ? found : -found - 2);
  }

  public long firstRow(int page) {
    return page == discarded + pages.size() ? rows - tail.size() : firstRows.get(page - discarded);
  }

  /** Frees the pages below a number. The others keep their numbers. */
  public void discardBefore(int number) {
    List<Page> front = pages.subList(0, Math.max(0, number - discarded));
    for (Page page : front) {
      held -= page instanceof Held kept ? kept.bytes() : 0;
    }
    reservation.resize(held);
    discarded += front.size();
    firstRows.subList(0, front.size()).clear();
    front.clear();
  }

  /** Empties the buffer, which can be used again. */
  @Override
  public void close() {
    pages.clear();
    firstRows.clear();
    tailBytes = 0;
    discarded = 0;
    rows = 0;
    addedBytes = 0;
    held = 0;
    tail = Batch.allocate(types, 0);
    reservation.close();
    file.close();
  }

  private void append(Batch batch, int @Nullable [] selected, int from, int count, long bytes) {
    tail.append(batch, selected, from, count);
    tailBytes += bytes;
    addedBytes += bytes;
    rows += count;
    if (tailBytes >= pageBytes) {
      storeTail(0);
    } else if (tail.size() == Batch.ROWS) {
      storeTail(Batch.ROWS);
    }
  }

  private void storeTail(int nextCapacity) {
    firstRows.add(rows - tail.size());
    tailBytes = 0;
    long bytes = tail.sizeInBytes();
    if (!alwaysSpill && (held + bytes <= GRANTED_PAGES * pageBytes || reservation.tryGrow(bytes))) {
      held += bytes;
      reservation.resize(held);
      pages.add(new Held(tail, bytes));
    } else {
      pages.add(new Spilled(file.size()));
      file.add(tail);
    }
    tail = Batch.allocate(types, nextCapacity);
  }
}
