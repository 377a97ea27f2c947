package dev.skep.exec.function.aggregate;

import dev.skep.exec.function.Accumulator;
import dev.skep.exec.value.Text;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Combines the values that are not NULL, two at a time; a partial state is just another value. */
final class Fold implements Accumulator {
  private final BinaryOperator<Object> combiner;
  private @Nullable Object state;

  Fold(@Nullable Object initial, BinaryOperator<Object> combiner) {
    this.state = initial;
    this.combiner = combiner;
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    merge(arguments[0]);
  }

  @Override
  public void merge(@Nullable Object partial) {
    if (partial != null) {
      state = state == null ? partial : combiner.apply(state, partial);
    }
  }

  @Override
  public @Nullable Object partial() {
    return state;
  }

  @Override
  public @Nullable Object result() {
    return state;
  }

  @Override
  public long sizeInBytes() {
    return 64L + (state instanceof Text text ? text.length() : 0);
  }
}
