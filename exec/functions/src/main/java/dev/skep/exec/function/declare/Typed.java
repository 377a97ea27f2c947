package dev.skep.exec.function.declare;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Gives one overload of a scalar function a type rule, for what its Java types cannot say. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Typed {
  /** A static method of the same class that takes the inferred {@link Signature} and refines it. */
  String value();
}
