package dev.skep.exec.function.aggregate;

import dev.skep.exec.function.Accumulator;
import dev.skep.exec.function.declare.Aggregating;
import dev.skep.exec.function.declare.Aggregation;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Values;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Aggregates that gather values in an array. */
public final class Collecting {
  private Collecting() {}

  @Aggregating(
      name = "collect_list",
      doc = "An array of the values that are not NULL.",
      example = "sort_array(collect_list(x)) = [1,2,2,5]")
  public static Aggregation list(Signature call) {
    return collecting(call, false);
  }

  @Aggregating(
      name = "collect_set",
      doc = "An array of the distinct values that are not NULL.",
      example = "sort_array(collect_set(x)) = [1,2,5]")
  public static Aggregation set(Signature call) {
    return collecting(call, true);
  }

  private static Aggregation collecting(Signature call, boolean distinct) {
    DataType array = new ArrayType(call.expect(1).type(0));
    return new Aggregation(call.returns(array), array, site -> new Gathered(distinct));
  }

  /** Most groups hold a few values, so a hash set is made only when searching them gets slow. */
  private static final class Gathered implements Accumulator {
    private static final int MOST_SEARCHED = 8;
    private static final int INDEX_ENTRY_BYTES = 40;
    private static final Object[] NONE = {};

    private final boolean distinct;
    private Object[] values = NONE;
    private int count;
    private @Nullable Set<Object> index;
    private long size = 80;

    Gathered(boolean distinct) {
      this.distinct = distinct;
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
      if (value == null || (distinct && !isNew(value))) {
        return;
      }
      if (count == values.length) {
        values = Arrays.copyOf(values, Math.max(4, 2 * count));
      }
      values[count++] = value;
      size += Long.BYTES + (index == null ? 0 : INDEX_ENTRY_BYTES) + Values.sizeInBytes(value);
    }

    private boolean isNew(Object value) {
      if (index == null && count == MOST_SEARCHED) {
        index = new HashSet<>(result());
      }
      if (index != null) {
        return index.add(value);
      }
      for (int i = 0; i < count; i++) {
        if (values[i].equals(value)) {
          return false;
        }
      }
      return true;
    }

    @Override
    public Object partial() {
      return result();
    }

    @Override
    public List<Object> result() {
      return Arrays.asList(Arrays.copyOf(values, count));
    }

    @Override
    public long sizeInBytes() {
      return size;
    }
  }
}
