package dev.skep.exec.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a type whose name, constants, nested types and public methods stay compatible in later
 * releases. Its constructors are Skep's own. Whatever lacks the mark may change in any release,
 * even if it is public. docs/public-api.txt lists the marked types and methods.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface PublicApi {
  /**
   * Narrows the promise to the methods of these names, and leaves out the nested types not named.
   */
  String[] only() default {};
}
