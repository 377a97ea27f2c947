package dev.skep.exec.function;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Layout;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Text;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls a scalar function on boxed values, as generated code does on unboxed ones. */
public final class ScalarInvoker {
  private final ScalarFunction function;
  private final Method method;
  private final Object[] states;
  private final boolean[] acceptsNull;

  public ScalarInvoker(CallSite site) {
    function = (ScalarFunction) site.function();
    method = function.method();
    states = function.createStates(site);
    acceptsNull = new boolean[function.argumentTypes().size()];
    for (int i = 0; i < acceptsNull.length; i++) {
      acceptsNull[i] = function.acceptsNull(i);
    }
  }

  /** The boxed result, which may point into a buffer that the next call reuses. */
  public @Nullable Object invoke(@Nullable Object... arguments) {
    List<Class<?>> types = function.parameterTypes();
    @Nullable Object[] parameters = Arrays.copyOf(states, types.size());
    int fixed = types.size() - states.length - (method.isVarArgs() ? 1 : 0);
    for (int i = 0; i < fixed; i++) {
      Object argument = arguments[i];
      if (argument != null) {
        parameters[states.length + i] = unbox(argument, types.get(states.length + i));
      } else if (!acceptsNull[i]) {
        return null;
      }
    }
    if (method.isVarArgs()) {
      int last = types.size() - 1;
      Object rest = Array.newInstance(types.get(last).componentType(), arguments.length - fixed);
      System.arraycopy(arguments, fixed, rest, 0, arguments.length - fixed);
      parameters[last] = rest;
    }
    Object result = call(parameters);
    for (Object state : states) {
      if (state instanceof NullResult flag && flag.take()) {
        return null;
      }
    }
    return result == null ? null : box(result);
  }

  private @Nullable Object call(@Nullable Object[] parameters) {
    try {
      return method.invoke(null, parameters);
    } catch (ReflectiveOperationException e) {
      if (function.isUserCode() && e.getCause() instanceof Exception thrown) {
        throw function.failure(thrown);
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }

  private static Object unbox(Object value, Class<?> form) {
    if (form == String.class) {
      return value.toString();
    } else if (form == long.class) {
      return Boxing.low(value);
    } else if (form == int.class) {
      return (int) Boxing.low(value);
    }
    return value;
  }

  private Object box(Object result) {
    if (result instanceof String string) {
      return Text.of(string);
    } else if (!method.getReturnType().isPrimitive()) {
      return result;
    }
    DataType type = function.resultType();
    return type.layout() == Layout.DOUBLE
        ? Boxing.fromDouble(type, ((Number) result).doubleValue())
        : Boxing.fromLong(type, Boxing.low(result));
  }
}
