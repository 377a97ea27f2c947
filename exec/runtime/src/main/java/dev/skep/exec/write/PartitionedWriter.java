package dev.skep.exec.write;

import dev.skep.exec.block.BatchBuffer;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hands each row to its destination's file. Only so many files are open at once; the rows of other
 * destinations wait in buffers that can spill, by one digit of the destination's number, and each
 * buffer then gets a distributor of its own. Rows of one destination keep their order throughout.
 */
public final class PartitionedWriter implements BatchSink {
  private static final int DIGIT_BITS = 5;
  private static final int BUFFERS = 1 << DIGIT_BITS;

  /** Each buffer's pages are this part of a batch. */
  private static final int PAGE_DIVISOR = 8;

  /** What open files hold whatever the budget says may take this part of it. */
  private static final int BUDGET_DIVISOR = 6;

  private static final long BYTES_PER_FILE = 512 << 10;
  private static final long BYTES_PER_COLUMN = 12 << 10;

  /** A format's buffers hold a row in several stages of its encoding. */
  private static final int COPIES_OF_ROW = 4;

  private final Destinations destinations;
  private final TaskContext context;
  private final int depth;
  private long maxOpen;

  /** A row's lane is the number of its buffer, or BUFFERS plus that of its open file. */
  private final List<RowGatherer> files = new ArrayList<>();

  private final @Nullable BatchBuffer[] buffers = new BatchBuffer[BUFFERS];

  /** By destination, 0 unless it has an open file. */
  private int[] fileLanes = {};

  private int[] lanes = {};
  private int[] rows = {};

  public PartitionedWriter(Destinations destinations, TaskContext context) {
    this(destinations, context, 0);
  }

  private PartitionedWriter(Destinations destinations, TaskContext context, int depth) {
    this.destinations = destinations;
    this.context = context;
    this.depth = depth;
    this.maxOpen =
        context.settings().get(CoreSettings.ALWAYS_SPILL)
            ? 1
            : Math.max(1, context.settings().get(WriteSettings.OPEN_FILES));
  }

  @Override
  public void accept(Batch batch) {
    if (batch.size() == 0) {
      return;
    }
    context.checkCancelled();
    if (destinations.isSingle()) {
      if (files.isEmpty()) {
        open(0);
      }
      files.get(0).add(batch, null, 0, batch.size());
      return;
    }
    limitOpenFiles(batch);
    chooseLanes(batch);
    int[] ends = sortRowsByLane(batch.size());
    for (int lane = 0; lane < ends.length; lane++) {
      int start = lane == 0 ? 0 : ends[lane - 1];
      if (ends[lane] > start && lane < BUFFERS) {
        buffer(lane).add(batch, rows, start, ends[lane] - start);
      } else if (ends[lane] > start) {
        files.get(lane - BUFFERS).add(batch, rows, start, ends[lane] - start);
      }
    }
  }

  @Override
  public void finish() {
    files.forEach(RowGatherer::finish);
    files.clear();
    for (BatchBuffer buffer : buffers) {
      if (buffer != null) {
        PartitionedWriter next = new PartitionedWriter(destinations, context, depth + 1);
        buffer.forEach(next::accept);
        buffer.close();
        next.finish();
      }
    }
  }

  /** The limit only falls, so a destination whose rows wait never gets a file before them. */
  private void limitOpenFiles(Batch batch) {
    if (files.size() < maxOpen) {
      batch.forEachSlice(
          null,
          0,
          batch.size(),
          context.batchBytes(),
          (from, count, bytes) -> {
            long perFile =
                BYTES_PER_FILE + BYTES_PER_COLUMN * batch.width() + COPIES_OF_ROW * bytes / count;
            long affordable = context.environment().memory().limit() / BUDGET_DIVISOR / perFile;
            maxOpen = Math.max(1, Math.min(maxOpen, affordable));
          });
    }
  }

  private void chooseLanes(Batch batch) {
    if (lanes.length < batch.size()) {
      lanes = new int[batch.size()];
      rows = new int[batch.size()];
    }
    destinations.assign(batch, lanes);
    if (fileLanes.length < destinations.size()) {
      fileLanes = Arrays.copyOf(fileLanes, destinations.size());
    }
    for (int row = 0; row < batch.size(); row++) {
      int number = lanes[row];
      if (fileLanes[number] == 0 && files.size() < maxOpen) {
        fileLanes[number] = BUFFERS + files.size();
        open(number);
      }
      lanes[row] =
          fileLanes[number] != 0 ? fileLanes[number] : (number >> (DIGIT_BITS * depth)) % BUFFERS;
    }
  }

  /** A counting sort into {@code rows}. Returns where each lane's rows end. */
  private int[] sortRowsByLane(int size) {
    int[] next = new int[BUFFERS + files.size() + 1];
    for (int row = 0; row < size; row++) {
      next[lanes[row] + 1]++;
    }
    for (int lane = 1; lane < next.length; lane++) {
      next[lane] += next[lane - 1];
    }
    for (int row = 0; row < size; row++) {
      rows[next[lanes[row]]++] = row;
    }
    return next;
  }

  private BatchBuffer buffer(int lane) {
    BatchBuffer buffer = buffers[lane];
    if (buffer == null) {
      buffer =
          new BatchBuffer(
              destinations.rowTypes(), context.batchBytes() / PAGE_DIVISOR + 1, context);
      buffers[lane] = buffer;
    }
    return buffer;
  }

  private void open(int number) {
    List<DataType> stored = destinations.rowTypes().subList(0, destinations.storedColumns());
    files.add(new RowGatherer(stored, destinations.open(number), context));
  }
}
