package dev.skep.exec.operator;

import dev.skep.exec.block.BatchBuffer;
import dev.skep.exec.function.Accumulator;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A DISTINCT aggregate over frames that start with their partition. If the partition's values might
 * not fit in memory, it finds the first row of each value by sorting, and aggregates those rows.
 */
final class GrowingDistinctState implements FrameAggregate.State {
  private static final int BYTES_PER_ROW = 200;

  private final DistinctState inMemory;
  private final Supplier<Accumulator> accumulators;
  private final List<Integer> columns;
  private final WindowRows rows;
  private final TaskContext context;
  private final ArgumentReader arguments;
  private final OperatorMemory allowance;
  private final BatchBuffer firstRows;
  private @Nullable Accumulator accumulator;
  private Batch page = new Batch(new Vector[0], 0);
  private int place;
  private long added;

  GrowingDistinctState(
      DistinctState inMemory,
      Supplier<Accumulator> accumulators,
      List<Integer> columns,
      WindowRows rows,
      TaskContext context) {
    this.inMemory = inMemory;
    this.accumulators = accumulators;
    this.columns = columns;
    this.rows = rows;
    this.context = context;
    this.arguments = new ArgumentReader(columns, rows);
    this.allowance = new OperatorMemory(context);
    this.firstRows = new BatchBuffer(List.of(PrimitiveType.BIGINT), context);
  }

  @Override
  public void startPartition(long start, long end) {
    inMemory.startPartition(start, end);
    accumulator = null;
    if (!allowance.permits((end - start) * (BYTES_PER_ROW + 2 * rows.meanBytes()))) {
      findFirstRows(start, end);
      accumulator = accumulators.get();
      added = 0;
    }
    allowance.hold(0);
  }

  @Override
  public @Nullable Object over(long start, long end) {
    if (accumulator == null) {
      return inMemory.over(start, end);
    }
    while (added < firstRows.rows() && nextFirstRow() < end) {
      accumulator.add(arguments.read(nextFirstRow()));
      added++;
      if (++place == page.size()) {
        loadPage(firstRows.pageOf(added));
      }
    }
    return accumulator.result();
  }

  private long nextFirstRow() {
    return ((LongVector) page.column(0)).values[place];
  }

  private void loadPage(int number) {
    page = firstRows.page(number);
    place = 0;
  }

  private void findFirstRows(long start, long end) {
    int width = columns.size();
    List<DataType> types = new ArrayList<>(columns.stream().map(rows.types()::get).toList());
    types.add(PrimitiveType.BIGINT);
    Sorter byNumber =
        new Sorter(List.of(PrimitiveType.BIGINT), SortColumn.grouping(List.of(0)), context);
    Step keepNumber =
        unused ->
            new ConsumingSink(
                batch -> byNumber.add(new Batch(new Vector[] {batch.column(width)}, batch.size())));
    BatchSink firstOfEach =
        new TopNStep(
                types, IntStream.range(0, width).boxed().toList(), List.of(), 1, false, keepNumber)
            .open(context);
    WindowRows.Cursor cursor = rows.cursor();
    for (long from = start; from < end; ) {
      Batch source = cursor.page(from);
      int skipped = cursor.place(from);
      int count = (int) Math.min(end - from, source.size() - skipped);
      firstOfEach.accept(numbered(source, from - skipped).copy(null, skipped, count));
      from += count;
    }
    firstOfEach.finish();
    firstRows.close();
    byNumber.drainTo(new ConsumingSink(firstRows::add));
    loadPage(0);
  }

  /** The arguments in a page, and then the rows' numbers. */
  private Batch numbered(Batch source, long pageStart) {
    LongVector numbers = new LongVector(PrimitiveType.BIGINT, source.size());
    Arrays.setAll(numbers.values, i -> pageStart + i);
    Vector[] vectors = new Vector[columns.size() + 1];
    Arrays.setAll(vectors, i -> i < columns.size() ? source.column(columns.get(i)) : numbers);
    return new Batch(vectors, source.size());
  }
}
