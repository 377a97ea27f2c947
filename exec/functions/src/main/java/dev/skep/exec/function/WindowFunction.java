package dev.skep.exec.function;

import java.io.Serializable;

/** What is computed over a window. */
public sealed interface WindowFunction extends Serializable {
  /** The functions that exist only over a window. */
  enum Analytic implements WindowFunction {
    /** An int, like the next two. */
    ROW_NUMBER,
    RANK,
    DENSE_RANK,
    /** A double, like the next. */
    PERCENT_RANK,
    CUME_DIST,
    /** Takes the int number of buckets, and gives an int. */
    NTILE,
    /** Always takes a value, an int offset and a default of the value's type, like the next. */
    LEAD,
    LAG,
    FIRST_VALUE,
    LAST_VALUE
  }

  /** An aggregate over the frame. */
  record Aggregated(AggregateFunction function, boolean distinct) implements WindowFunction {
    @Override
    public String toString() {
      return function.name() + (distinct ? " DISTINCT" : "");
    }
  }
}
