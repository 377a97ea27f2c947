package dev.skep.exec.operator;

import dev.skep.exec.block.SpillFile;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Sorted runs on disk, and their stable merge. The merge works a batch at a time: of the runs'
 * current batches it finds the one that ends first, takes from each the rows up to that end, and
 * sorts these few. No row is compared or copied on its own.
 */
final class SortedRuns {
  private static final int MAX_FAN_IN = 128;

  /** The part of the budget that a merge's open batches may take. */
  private static final int BUDGET_DIVISOR = 8;

  /** The batches of the file from {@code first} up to {@code end}. */
  private record Run(int first, int end) {}

  private final List<DataType> types;
  private final List<SortColumn> keys;
  private final RowComparator comparator;
  private final TaskContext context;
  private final OperatorMemory allowance;
  private final SpillFile file;
  private final List<Run> runs = new ArrayList<>();
  private long largestBatch = 1;

  SortedRuns(List<DataType> types, List<SortColumn> keys, TaskContext context) {
    this.types = types;
    this.keys = keys;
    this.comparator = new RowComparator(keys);
    this.context = context;
    this.allowance = new OperatorMemory(context);
    this.file = new SpillFile(types, context);
  }

  boolean isEmpty() {
    return runs.isEmpty();
  }

  /** Adds the run that {@code source} pushes, which is sorted and not empty. */
  void add(Consumer<BatchSink> source) {
    int first = file.size();
    source.accept(
        new ConsumingSink(
            batch -> {
              largestBatch = Math.max(largestBatch, batch.sizeInBytes());
              file.add(batch);
            }));
    runs.add(new Run(first, file.size()));
  }

  /** Pushes all rows in order and forgets them. */
  void drainTo(BatchSink sink) {
    long affordable = context.environment().memory().limit() / BUDGET_DIVISOR / largestBatch;
    int fanIn = (int) Math.max(2, Math.min(MAX_FAN_IN, affordable));
    while (fanIn > 2 && !allowance.permits(2 * largestBatch * Math.min(fanIn, runs.size()))) {
      fanIn = (fanIn + 1) / 2;
    }
    allowance.hold(2 * largestBatch * Math.min(fanIn, runs.size()));
    while (runs.size() > fanIn) {
      List<Run> shorter = List.copyOf(runs);
      runs.clear();
      for (int from = 0; from < shorter.size(); from += fanIn) {
        List<Run> group = shorter.subList(from, Math.min(shorter.size(), from + fanIn));
        add(longer -> merge(group, longer));
      }
    }
    merge(runs, sink);
    runs.clear();
    file.close();
    allowance.hold(0);
  }

  private void merge(List<Run> group, BatchSink sink) {
    List<Reader> readers = new ArrayList<>(group.stream().map(Reader::new).toList());
    RowStore taken = new RowStore(types, context);
    while (!readers.isEmpty() && sink.wantsMore()) {
      int limiting = firstToEnd(readers);
      Batch limit = readers.get(limiting).batch;
      for (int i = 0; i < readers.size(); i++) {
        // Rows that equal the limit wait in the later runs, since the limiting run may have more.
        readers.get(i).takeUpTo(limit, i > limiting, taken);
      }
      if (!readers.get(limiting).advance()) {
        readers.remove(limiting);
      }
      if (taken.makesBatch() || readers.isEmpty()) {
        taken.emit(RadixSort.order(taken.rows(), keys), sink);
        taken.clear();
      }
    }
  }

  private int firstToEnd(List<Reader> readers) {
    int first = 0;
    for (int i = 1; i < readers.size(); i++) {
      Batch batch = readers.get(i).batch;
      Batch best = readers.get(first).batch;
      if (comparator.compare(batch, batch.size() - 1, best, best.size() - 1) < 0) {
        first = i;
      }
    }
    return first;
  }

  private final class Reader {
    private final int end;
    private int number;
    private Batch batch;
    private int position;

    Reader(Run run) {
      end = run.end();
      number = run.first();
      batch = file.read(number);
    }

    void takeUpTo(Batch limit, boolean exclusive, RowStore target) {
      int stop = comparator.search(batch, position, limit, limit.size() - 1, exclusive);
      target.add(batch, null, position, stop - position);
      position = stop;
    }

    boolean advance() {
      if (++number == end) {
        return false;
      }
      batch = file.read(number);
      position = 0;
      return true;
    }
  }
}
