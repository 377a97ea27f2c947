package dev.skep.exec.function;

import dev.skep.exec.api.PublicApi;

/** Roughly how long one call of a function takes. */
@PublicApi
public enum Cost {
  /** A few instructions, such as arithmetic. */
  LOW(1),
  /** A pass over a string, or a new object. */
  MEDIUM(8),
  /** A regular expression, a parser, a digest or a cipher. */
  HIGH(40);

  private final int weight;

  Cost(int weight) {
    this.weight = weight;
  }

  /** As a multiple of reading one number from a column. */
  public int weight() {
    return weight;
  }
}
