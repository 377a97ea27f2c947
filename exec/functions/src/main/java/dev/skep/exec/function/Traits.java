package dev.skep.exec.function;

import java.io.Serializable;

/**
 * What the compiler knows of a scalar function. The annotation that declares the function explains
 * each part.
 */
public record Traits(
    boolean deterministic,
    boolean canFail,
    Cost cost,
    double selectivity,
    int valuesPerResult,
    Intrinsic intrinsic)
    implements Serializable {
  public static final double UNKNOWN_SELECTIVITY = 0.25;

  /** The safe assumptions about a function that declares nothing more. */
  public static Traits assumed(boolean deterministic) {
    return new Traits(deterministic, true, Cost.MEDIUM, UNKNOWN_SELECTIVITY, 0, Intrinsic.NONE);
  }
}
