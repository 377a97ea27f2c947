package dev.skep.exec.function;

/**
 * How an aggregate combines its values. All kinds but the first skip NULL and ignore the order of
 * rows, and the compiler may keep their state in a hash table's entry or compute them in steps.
 */
public enum Combiner {
  /** Only the function's {@link Accumulator} knows. */
  OPAQUE,
  COUNT,
  SUM,
  /** A sum that is 0, not NULL, where there is no value. */
  SUM_OR_ZERO,
  MIN,
  MAX,
  MEAN,
  POPULATION_VARIANCE,
  SAMPLE_VARIANCE,
  POPULATION_DEVIATION,
  SAMPLE_DEVIATION;

  /** Whether a value that comes again changes nothing. */
  public boolean ignoresRepeats() {
    return this == MIN || this == MAX;
  }

  /** Whether the result follows from the count, the sum and perhaps the sum of squares. */
  public boolean isMoment() {
    return this == MEAN
        || this == POPULATION_VARIANCE
        || this == POPULATION_DEVIATION
        || isOfSample();
  }

  public boolean isOfSample() {
    return this == SAMPLE_VARIANCE || this == SAMPLE_DEVIATION;
  }

  public boolean isDeviation() {
    return this == POPULATION_DEVIATION || this == SAMPLE_DEVIATION;
  }
}
