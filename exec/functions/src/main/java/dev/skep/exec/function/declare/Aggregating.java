package dev.skep.exec.function.declare;

import dev.skep.exec.function.Combiner;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Makes an aggregate of a public static method from {@link Signature} to {@link Aggregation}. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Aggregating {
  /** The main name and any synonyms, in lower case. */
  String[] name();

  String doc() default "";

  /** A call over a column x of 1, 2, 2, 5 and NULL, " = ", and what the CLI prints for it. */
  String example() default "";

  Combiner combiner() default Combiner.OPAQUE;
}
