package dev.skep.exec.function;

import dev.skep.exec.type.DataType;
import java.util.function.Supplier;

/**
 * An aggregate. Generated code keeps the state of count, sum, avg, min and max in its hash table
 * where their types allow; everything else, and every window frame, uses an {@link Accumulator}.
 */
public non-sealed interface AggregateFunction extends BoundFunction {
  /** The type in which a partial state crosses a shuffle. */
  DataType partialType();

  default Combiner combiner() {
    return Combiner.OPAQUE;
  }

  /** Called once per task; the supplier gives an empty accumulator for each group. */
  Supplier<Accumulator> accumulators(CallSite site);
}
