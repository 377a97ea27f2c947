package dev.skep.exec.function.declare;

import dev.skep.exec.api.PublicApi;
import dev.skep.exec.function.Cost;
import dev.skep.exec.function.Intrinsic;
import dev.skep.exec.function.Traits;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a public static method, with its public overloads, a scalar function. {@link
 * ScalarFunction} says how it is called.
 *
 * <p>SQL types follow from the Java ones, or from {@link Sql}. {@code BigDecimal}, {@code Number},
 * {@code List<?>}, {@code Map<?, ?>} and {@code Object} take an argument of their kind in its own
 * type; a method that returns one needs {@link Typed}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@PublicApi(only = {"name", "doc", "example", "deterministic", "canFail", "cost", "selectivity"})
public @interface Scalar {
  /** The main name and any synonyms, in lower case. */
  String[] name();

  String doc() default "";

  /** A call, " = ", and what the CLI prints for it. */
  String example() default "";

  /** False if two calls with the same arguments may differ, or have an effect. */
  boolean deterministic() default true;

  /**
   * False promises that no arguments make a call raise an error or a warning, short of exhausting
   * memory. The optimizer may then move the call ahead of a condition that guards it.
   */
  boolean canFail() default true;

  Cost cost() default Cost.MEDIUM;

  /** For a predicate, the share of rows for which it is typically true. */
  double selectivity() default Traits.UNKNOWN_SELECTIVITY;

  /**
   * How many consecutive values of the first argument share a result; 0 if results have no runs.
   */
  int valuesPerResult() default 0;

  Intrinsic intrinsic() default Intrinsic.NONE;
}
