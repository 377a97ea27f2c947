package dev.skep.exec.function.declare;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a table function of a public static method from {@link Signature} to {@link Generation}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface TableGenerating {
  /** The main name and any synonyms, in lower case. */
  String[] name();

  String doc() default "";

  /** A call, " = ", and its rows, with ", " between columns and "; " between rows. */
  String example() default "";
}
