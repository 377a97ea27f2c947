package dev.skep.compiler.optimizer.aggregate;

import dev.skep.compiler.optimizer.analysis.Aggregates;
import dev.skep.exec.function.Accumulator;
import dev.skep.exec.function.AggregateFunction;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Values;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.AggregateCall;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The aggregate that gives the one value that is not NULL, of a type that has no maximum. */
record OnlyValue(DataType resultType) implements AggregateFunction {
  /** A call that picks a group's only value. */
  static AggregateCall of(Column column) {
    DataType type = column.type();
    return type.isNumeric() || type.isCharacter()
        ? Aggregates.call("max", column)
        : AggregateCall.of(new OnlyValue(type), List.of(column));
  }

  @Override
  public String name() {
    return "only_value";
  }

  @Override
  public List<DataType> argumentTypes() {
    return List.of(resultType);
  }

  @Override
  public DataType partialType() {
    return resultType;
  }

  @Override
  public Supplier<Accumulator> accumulators(CallSite site) {
    return Holder::new;
  }

  private static final class Holder implements Accumulator {
    private @Nullable Object value;
    private long size;

    @Override
    public void add(@Nullable Object[] arguments) {
      merge(arguments[0]);
    }

    @Override
    public void merge(@Nullable Object partial) {
      if (partial != null) {
        value = partial;
        size = Values.sizeInBytes(partial);
      }
    }

    @Override
    public @Nullable Object partial() {
      return value;
    }

    @Override
    public @Nullable Object result() {
      return value;
    }

    @Override
    public long sizeInBytes() {
      return Accumulator.super.sizeInBytes() + size;
    }
  }
}
