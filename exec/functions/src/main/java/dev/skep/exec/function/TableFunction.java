package dev.skep.exec.function;

import dev.skep.exec.type.StructType;
import java.util.Collections;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** A function that makes rows, such as explode. */
public non-sealed interface TableFunction extends BoundFunction {
  @Override
  StructType resultType();

  RowGenerator generator(CallSite site);

  /**
   * Whether {@link RowGenerator#finish} must be called, which keeps the function out of fused
   * loops.
   */
  default boolean makesRowsAtTheEnd() {
    return false;
  }

  /** Makes rows of boxed values. Each row is used up before the next is asked for. */
  interface RowGenerator {
    /**
     * The rows for one input row. The arguments may be null and stay valid while these are read.
     */
    Iterator<@Nullable Object[]> generate(@Nullable Object[] arguments);

    /** The rows that follow the task's last input row. */
    default Iterator<@Nullable Object[]> finish() {
      return Collections.emptyIterator();
    }
  }
}
