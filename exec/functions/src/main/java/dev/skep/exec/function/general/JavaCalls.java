package dev.skep.exec.function.general;

import static dev.skep.exec.type.PrimitiveType.BIGINT;
import static dev.skep.exec.type.PrimitiveType.BINARY;
import static dev.skep.exec.type.PrimitiveType.BOOLEAN;
import static dev.skep.exec.type.PrimitiveType.DOUBLE;
import static dev.skep.exec.type.PrimitiveType.FLOAT;
import static dev.skep.exec.type.PrimitiveType.INT;
import static dev.skep.exec.type.PrimitiveType.SMALLINT;
import static dev.skep.exec.type.PrimitiveType.STRING;
import static dev.skep.exec.type.PrimitiveType.TIMESTAMP;
import static dev.skep.exec.type.PrimitiveType.TINYINT;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.Cost;
import dev.skep.exec.function.FunctionState;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.permission.Permission;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.permission.RemoteSettings;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.TimeText;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.WeekFields;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Calls Java methods by name. */
public final class JavaCalls {
  private static final Map<DataType, Class<?>> CLASSES =
      Map.of(
          BOOLEAN,
          Boolean.class,
          TINYINT,
          Byte.class,
          SMALLINT,
          Short.class,
          INT,
          Integer.class,
          BIGINT,
          Long.class,
          FLOAT,
          Float.class,
          DOUBLE,
          Double.class,
          STRING,
          String.class,
          BINARY,
          byte[].class,
          TIMESTAMP,
          Timestamp.class);

  private JavaCalls() {}

  /** A timestamp with the methods that scripts call on Hive's. */
  public record Timestamp(LocalDateTime time) {
    public int getYear() {
      return time.getYear();
    }

    public int getMonth() {
      return time.getMonthValue();
    }

    public int getDay() {
      return time.getDayOfMonth();
    }

    public int getHours() {
      return time.getHour();
    }

    public int getMinutes() {
      return time.getMinute();
    }

    public int getSeconds() {
      return time.getSecond();
    }

    public int getNanos() {
      return time.get(ChronoField.NANO_OF_SECOND);
    }

    /** From 1 for Sunday. */
    public int getDayOfWeek() {
      return time.get(WeekFields.SUNDAY_START.dayOfWeek());
    }

    public long toEpochSecond() {
      return time.toEpochSecond(ZoneOffset.UTC);
    }

    public long toEpochMilli() {
      return time.toInstant(ZoneOffset.UTC).toEpochMilli();
    }

    @Override
    public String toString() {
      return TimeText.print(time);
    }
  }

  /** The method last called, and the object that it is called on. */
  public static final class Callee implements FunctionState {
    private final List<DataType> types;
    private List<String> names = List.of();
    private @Nullable Method method;
    private @Nullable Object receiver;

    public Callee(CallSite site) {
      types = site.function().argumentTypes();
    }

    private @Nullable Object call(@Nullable Object target, @Nullable Object[] arguments)
        throws ReflectiveOperationException {
      @Nullable Object[] converted = new Object[arguments.length];
      Arrays.setAll(converted, i -> toJava(arguments[i], types.get(i + 2)));
      return Objects.requireNonNull(method).invoke(target, converted);
    }
  }

  @Scalar(
      name = {"reflect", "java_method"},
      doc =
          "Calls method b of class a, static or on a new instance, and gives the result as a string.",
      example = "reflect('java.lang.Math', 'max', 2, 3) = 3",
      deterministic = false,
      cost = Cost.HIGH)
  @Typed("ofAllowedClass")
  public static @Nullable String reflect(
      CallSite site,
      Callee callee,
      String className,
      String methodName,
      @Nullable Object... arguments) {
    try {
      if (!callee.names.equals(List.of(className, methodName))) {
        Class<?> owner =
            Class.forName(className, true, Thread.currentThread().getContextClassLoader());
        callee.method = find(owner, methodName, callee.types);
        callee.receiver =
            Modifier.isStatic(callee.method.getModifiers())
                ? null
                : owner.getConstructor().newInstance();
        callee.names = List.of(className, methodName);
      }
      return String.valueOf(callee.call(callee.receiver, arguments));
    } catch (InvocationTargetException e) {
      site.warnings()
          .add("Java methods that threw gave NULL", () -> methodName + ": " + e.getCause());
      return null;
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      throw ErrorCode.USER_CODE_FAILED.raise(className + "." + methodName, e).causedBy(e);
    }
  }

  @Scalar(
      name = "reflect2",
      doc = "Calls method b of the Java object for a, and gives the result in its own type.",
      example = "reflect2('abc', 'indexOf', 'c') = 2",
      cost = Cost.HIGH)
  @Typed("returnType")
  public static @Nullable Object reflectOnValue(
      Callee callee, Object value, Text methodName, @Nullable Object... arguments) {
    try {
      if (callee.method == null) {
        callee.method = find(classOf(callee.types.get(0)), methodName.toString(), callee.types);
      }
      Object result = callee.call(toJava(value, callee.types.get(0)), arguments);
      return result instanceof String string
          ? Text.of(string)
          : result instanceof byte[] bytes ? Text.of(bytes) : result;
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      throw ErrorCode.USER_CODE_FAILED
          .raise(methodName, Objects.requireNonNullElse(e.getCause(), e))
          .causedBy(e);
    }
  }

  static Signature ofAllowedClass(Signature call) {
    if (!(call.arguments().get(0).value() instanceof Text name
        && RemoteSettings.lists(RemoteSettings.CLASSES, name.toString(), call.settings()))) {
      Permissions.of(call.settings()).require(Permission.REFLECT, "call reflect or java_method");
    }
    return call;
  }

  static Signature returnType(Signature call) {
    Permissions.of(call.settings()).require(Permission.REFLECT, "call reflect2");
    Class<?> returned =
        boxed(find(classOf(call.type(0)), call.constantString(1), call.types()).getReturnType());
    return call.returns(
        CLASSES.keySet().stream()
            .filter(type -> classOf(type) == returned)
            .findFirst()
            .orElseThrow(() -> call.refuse("no SQL type holds a " + returned.getName())));
  }

  /**
   * Of the methods that take the arguments after the first two, the one with the fewest Objects.
   */
  private static Method find(Class<?> owner, String name, List<DataType> callTypes) {
    List<DataType> types = callTypes.subList(2, callTypes.size());
    return Arrays.stream(owner.getMethods())
        .filter(
            method -> method.getName().equals(name) && !method.isBridge() && accepts(method, types))
        .min(
            Comparator.comparingInt(
                method -> Collections.frequency(List.of(method.getParameterTypes()), Object.class)))
        .orElseThrow(
            () ->
                ErrorCode.WRONG_ARGUMENTS.raise(
                    owner.getName() + "." + name, "no such method takes " + types));
  }

  private static boolean accepts(Method method, List<DataType> types) {
    Class<?>[] parameters = method.getParameterTypes();
    return parameters.length == types.size()
        && IntStream.range(0, parameters.length)
            .allMatch(i -> boxed(parameters[i]).isAssignableFrom(classOf(types.get(i))));
  }

  private static Class<?> boxed(Class<?> type) {
    return MethodType.methodType(type).wrap().returnType();
  }

  private static Class<?> classOf(DataType type) {
    return type.isCharacter()
        ? String.class
        : CLASSES.getOrDefault(type, type instanceof DecimalType ? BigDecimal.class : Object.class);
  }

  private static @Nullable Object toJava(@Nullable Object value, DataType type) {
    if (value instanceof Text text) {
      return type == BINARY ? text.toByteArray() : text.toString();
    }
    return value instanceof LocalDateTime time ? new Timestamp(time) : value;
  }
}
