package dev.skep.exec.operator;

import dev.skep.exec.block.ValueCodec;
import dev.skep.exec.function.Accumulator;
import dev.skep.exec.function.AggregateFunction;
import dev.skep.exec.function.Combiner;
import dev.skep.exec.memory.Heap;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.StructType;
import dev.skep.exec.value.Text;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A DISTINCT aggregate over a moving frame. It counts how often each value is in the frame. A new
 * value is added to the accumulator; when one leaves, a count goes down and any other aggregate is
 * computed again from the values that remain.
 */
final class DistinctState implements FrameAggregate.State {
  private static final int ENTRY_BYTES = 96;

  private static final class Occurrences {
    final @Nullable Object[] arguments;
    long count;

    Occurrences(@Nullable Object[] arguments) {
      this.arguments = arguments;
    }
  }

  private final boolean counting;
  private final Supplier<Accumulator> accumulators;
  private final StructType keyType;
  private final ArgumentReader head;
  private final ArgumentReader tail;
  private final OperatorMemory allowance;
  private Map<Text, Occurrences> inFrame = new LinkedHashMap<>();
  private Accumulator accumulator;
  private long added;
  private long removed;
  private long bytes;

  DistinctState(
      AggregateFunction function,
      Supplier<Accumulator> accumulators,
      WindowStep.Call call,
      WindowRows rows,
      TaskContext context) {
    this.counting = function.combiner() == Combiner.COUNT;
    this.accumulators = accumulators;
    this.keyType =
        new StructType(
            call.arguments().stream().map(i -> new Field("", rows.types().get(i))).toList());
    this.head = new ArgumentReader(call.arguments(), rows);
    this.tail = new ArgumentReader(call.arguments(), rows);
    this.allowance = new OperatorMemory(context);
    this.accumulator = accumulators.get();
  }

  @Override
  public void startPartition(long start, long end) {
    inFrame = new LinkedHashMap<>();
    accumulator = accumulators.get();
    added = start;
    removed = start;
    bytes = 0;
  }

  @Override
  public @Nullable Object over(long start, long end) {
    for (; added < end; added++) {
      add(head.read(added));
    }
    int before = inFrame.size();
    for (; removed < start; removed++) {
      remove(tail.read(removed));
    }
    allowance.hold(bytes);
    Heap.checkState(bytes, "the frame of a DISTINCT window function");
    if (counting) {
      return (long) inFrame.size();
    }
    if (inFrame.size() < before) {
      accumulator = accumulators.get();
      inFrame.values().forEach(value -> accumulator.add(value.arguments));
    }
    return accumulator.result();
  }

  private void add(@Nullable Object[] arguments) {
    if (counting && Arrays.asList(arguments).contains(null)) {
      return;
    }
    Text key = keyOf(arguments);
    Occurrences value = inFrame.get(key);
    if (value == null) {
      value = new Occurrences(counting ? new Object[0] : arguments.clone());
      inFrame.put(key, value);
      bytes += ENTRY_BYTES + 2L * key.length();
      if (!counting) {
        accumulator.add(arguments);
      }
    }
    value.count++;
  }

  private void remove(@Nullable Object[] arguments) {
    Text key = keyOf(arguments);
    Occurrences value = inFrame.get(key);
    if (value != null && --value.count == 0) {
      inFrame.remove(key);
      bytes -= ENTRY_BYTES + 2L * key.length();
    }
  }

  private Text keyOf(@Nullable Object[] arguments) {
    return Text.of(ValueCodec.encodeKey(Arrays.asList(arguments), keyType));
  }
}
