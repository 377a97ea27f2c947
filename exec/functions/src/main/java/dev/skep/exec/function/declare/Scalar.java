package dev.skep.exec.function.declare;

import dev.skep.exec.api.PublicApi;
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
@PublicApi
public @interface Scalar {
  /** The main name and any synonyms, in lower case. */
  String[] name();

  String doc() default "";

  /** A call, " = ", and what the CLI prints for it. */
  String example() default "";

  boolean deterministic() default true;
}
