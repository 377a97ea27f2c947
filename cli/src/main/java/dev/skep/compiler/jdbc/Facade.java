package dev.skep.compiler.jdbc;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLSyntaxErrorException;
import org.jspecify.annotations.Nullable;

/**
 * JDBC's interfaces have some 600 methods, most of them for what Hive lacks. A facade passes a call
 * to its target's public method of the same signature, and refuses the others by name.
 */
record Facade(Object target) implements InvocationHandler {
  static <T> T of(Class<T> type, Object target) {
    return type.cast(
        Proxy.newProxyInstance(
            Facade.class.getClassLoader(), new Class<?>[] {type}, new Facade(target)));
  }

  static SQLException translate(SkepException error) {
    int number = error.code().number();
    return error.code().kind() == ErrorCode.Kind.EXECUTION
        ? new SQLException(error.describe(), "HY000", number, error)
        : new SQLSyntaxErrorException(error.describe(), "42000", number, error);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    return switch (method.getName()) {
      case "equals" -> proxy == arguments[0];
      case "isWrapperFor" -> ((Class<?>) arguments[0]).isInstance(proxy);
      case "unwrap" -> ((Class<?>) arguments[0]).cast(proxy);
      default -> forward(method, arguments);
    };
  }

  private @Nullable Object forward(Method method, Object[] arguments) throws Throwable {
    try {
      return target
          .getClass()
          .getMethod(method.getName(), method.getParameterTypes())
          .invoke(target, arguments);
    } catch (NoSuchMethodException e) {
      if (target instanceof EmbeddedResultSet rows && takesLabel(method)) {
        Class<?>[] types = method.getParameterTypes();
        types[0] = int.class;
        arguments[0] = rows.findColumn((String) arguments[0]);
        return forward(method.getDeclaringClass().getMethod(method.getName(), types), arguments);
      }
      String name = method.getDeclaringClass().getSimpleName() + "." + method.getName();
      throw new SQLFeatureNotSupportedException(name + " is not supported", e);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof SkepException error ? translate(error) : e.getCause();
    }
  }

  /** Each getter of a result set has a twin that takes the column's label for its number. */
  private static boolean takesLabel(Method method) {
    return method.getParameterCount() > 0 && method.getParameterTypes()[0] == String.class;
  }
}
