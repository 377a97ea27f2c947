package dev.skep.exec.function;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.type.DataType;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call of one public static method, made alike by generated code and by constant folding.
 *
 * <p>The method's leading parameters may be a {@link CallSite} or {@link FunctionState}s. Each
 * further one takes an argument, in one of these forms, and the result comes back in one of them:
 *
 * <ul>
 *   <li>a primitive, for a type in the LONG or DOUBLE layout: a date is its days, a short decimal
 *       its unscaled value;
 *   <li>{@code String}, for a character type;
 *   <li>the boxed form (see {@link DataType}) or a supertype; a decimal result has the result
 *       type's scale and fits its precision;
 *   <li>as varargs, an array of the boxed form, whose elements may be null.
 * </ul>
 *
 * A NULL argument makes the result NULL without a call, unless its parameter is {@code @Nullable}.
 * The method gives NULL by returning null, or through a {@link NullResult} parameter.
 *
 * @param parameterTypes the method's Java parameters, which tell it from its overloads
 * @param detail anything more that the method's state needs, such as a user's class name
 */
public record ScalarFunction(
    String name,
    List<DataType> argumentTypes,
    DataType resultType,
    Traits traits,
    Class<?> owner,
    String methodName,
    List<Class<?>> parameterTypes,
    @Nullable Serializable detail)
    implements BoundFunction {

  public boolean deterministic() {
    return traits.deterministic();
  }

  /** Whether the method is a user's, so that what it throws is no fault of Skep's. */
  public boolean isUserCode() {
    return !owner.getName().startsWith("dev.skep.");
  }

  /** False for a user's method, and for one that hosts a function written for Hive. */
  public boolean isBuiltIn() {
    return owner.getName().startsWith(ScalarFunction.class.getPackageName());
  }

  /** The error for what a user's method threw. */
  public SkepException failure(Throwable thrown) {
    return thrown instanceof SkepException known
        ? known
        : ErrorCode.USER_CODE_FAILED.raise(name, thrown).causedBy(thrown);
  }

  public Method method() {
    try {
      return owner.getMethod(methodName, parameterTypes.toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  /** How many leading parameters are state and not arguments. */
  public int stateCount() {
    return (int)
        parameterTypes.stream()
            .takeWhile(type -> type == CallSite.class || FunctionState.class.isAssignableFrom(type))
            .count();
  }

  /** The objects for the leading parameters, made once per call site. */
  public Object[] createStates(CallSite site) {
    Object[] states = new Object[stateCount()];
    for (int i = 0; i < states.length; i++) {
      Class<?> type = parameterTypes.get(i);
      try {
        states[i] =
            type == CallSite.class ? site : type.getConstructor(CallSite.class).newInstance(site);
      } catch (ReflectiveOperationException e) {
        throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
      }
    }
    return states;
  }

  /** Whether the method is called when this argument is NULL. */
  public boolean acceptsNull(int argument) {
    Method method = method();
    int parameter = stateCount() + argument;
    return (method.isVarArgs() && parameter >= parameterTypes.size() - 1)
        || method.getAnnotatedParameterTypes()[parameter].isAnnotationPresent(Nullable.class);
  }
}
