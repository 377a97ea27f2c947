package dev.skep.exec.function.aggregate;

import dev.skep.exec.function.Accumulator;
import dev.skep.exec.function.declare.Aggregate;
import dev.skep.exec.function.declare.Aggregation;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Aggregates that gather values in an array. */
public final class Collecting {
  private Collecting() {}

  @Aggregate(
      name = "collect_list",
      doc = "An array of the values that are not NULL.",
      example = "sort_array(collect_list(x)) = [1,2,2,5]")
  public static Aggregation list(Signature call) {
    return collecting(call, () -> new ArrayList<>());
  }

  @Aggregate(
      name = "collect_set",
      doc = "An array of the distinct values that are not NULL.",
      example = "sort_array(collect_set(x)) = [1,2,5]")
  public static Aggregation set(Signature call) {
    return collecting(call, () -> new LinkedHashSet<>(4));
  }

  private static Aggregation collecting(Signature call, Supplier<Collection<Object>> empty) {
    DataType array = new ArrayType(call.expect(1).type(0));
    return new Aggregation(call.returns(array), array, site -> new Gathered(empty.get()));
  }

  private static final class Gathered implements Accumulator {
    private static final int ENTRY_BYTES = 40;

    private final Collection<Object> values;
    private long size = 128;

    Gathered(Collection<Object> values) {
      this.values = values;
    }

    @Override
    public void add(@Nullable Object[] arguments) {
      gather(arguments[0]);
    }

    @Override
    public void merge(@Nullable Object partial) {
      if (partial instanceof List<?> others) {
        others.forEach(this::gather);
      }
    }

    private void gather(@Nullable Object value) {
      if (value != null && values.add(value)) {
        size += ENTRY_BYTES + Values.sizeInBytes(value);
      }
    }

    @Override
    public Object partial() {
      return result();
    }

    @Override
    public Object result() {
      return new ArrayList<>(values);
    }

    @Override
    public long sizeInBytes() {
      return size;
    }
  }
}
