package dev.skep.exec.function.registry;

import dev.skep.exec.function.declare.Signature;
import java.io.Serializable;
import java.lang.reflect.Method;

/** A static method that takes a signature: a type rule, an aggregate or a table function. */
record Binder(Class<?> owner, String methodName) implements Serializable {
  Object apply(Signature call) {
    try {
      Method method = owner.getDeclaredMethod(methodName, Signature.class);
      method.setAccessible(true);
      return method.invoke(null, call);
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }
}
