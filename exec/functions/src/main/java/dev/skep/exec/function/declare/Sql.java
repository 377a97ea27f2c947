package dev.skep.exec.function.declare;

import dev.skep.exec.type.PrimitiveType;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The SQL type of a parameter or result whose Java type suggests another: a date in an int. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.PARAMETER})
public @interface Sql {
  PrimitiveType value();
}
