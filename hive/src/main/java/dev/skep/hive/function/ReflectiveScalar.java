package dev.skep.hive.function;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.FunctionState;
import dev.skep.exec.function.ScalarFunction;
import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.hive.value.HiveValues;
import dev.skep.hive.value.Inspectors;
import dev.skep.hive.value.ReusedWritables;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters.Converter;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory.ObjectInspectorOptions;
import org.jspecify.annotations.Nullable;

/**
 * One call site's instance of an old-style UDF, whose {@code evaluate} is called by reflection.
 * Hive's own bridge would start its whole function registry, which takes seconds.
 */
public final class ReflectiveScalar implements FunctionState {
  private static final int UNSUITABLE = 1 << 16;

  /** Hive widens an argument as little as it can, in this order. */
  private static final List<Predicate<DataType>> WIDENING =
      List.of(
          PrimitiveType.TINYINT::equals,
          PrimitiveType.SMALLINT::equals,
          PrimitiveType.INT::equals,
          PrimitiveType.BIGINT::equals,
          DecimalType.class::isInstance,
          PrimitiveType.FLOAT::equals,
          PrimitiveType.DOUBLE::equals,
          DataType::isCharacter);

  private final UserCall call;
  private final Object function;
  private final Method method;
  private final List<Converter> converters = new ArrayList<>();
  private final ReusedWritables writables;

  /** The arguments that go to a primitive parameter, which cannot take a NULL. */
  private final BitSet primitives = new BitSet();

  private final ObjectInspector result;
  private final DataType resultType;

  public ReflectiveScalar(CallSite site) {
    call = UserCall.of(site);
    function = call.guard(call::instantiate);
    method = choose(call);
    method.setAccessible(true);
    writables = new ReusedWritables(call.types());
    for (DataType type : call.types()) {
      Type parameter = parameter(method, converters.size());
      primitives.set(converters.size(), parameter instanceof Class<?> raw && raw.isPrimitive());
      ObjectInspector given = Inspectors.writable(type);
      converters.add(
          ObjectInspectorConverters.getConverter(
              given, parameter == Object.class ? given : inspector(parameter)));
    }
    result = inspector(method.getGenericReturnType());
    resultType = site.function().resultType();
  }

  static ScalarFunction bind(UserCall call) {
    return call.scalar(
        ReflectiveScalar.class, Inspectors.type(inspector(choose(call).getGenericReturnType())));
  }

  public static @Nullable Object call(ReflectiveScalar state, @Nullable Object... arguments) {
    return state.call.guard(() -> state.evaluate(state.writables.fill(arguments)));
  }

  private @Nullable Object evaluate(@Nullable Object[] values) throws ReflectiveOperationException {
    for (int i = 0; i < values.length; i++) {
      values[i] = converters.get(i).convert(values[i]);
      if (values[i] == null && primitives.get(i)) {
        return null;
      }
    }
    @Nullable Object[] passed = values;
    if (method.isVarArgs()) {
      passed = Arrays.copyOf(values, method.getParameterCount());
      int fixed = passed.length - 1;
      Object rest =
          Array.newInstance(
              method.getParameterTypes()[fixed].getComponentType(), values.length - fixed);
      IntStream.range(fixed, values.length).forEach(i -> Array.set(rest, i - fixed, values[i]));
      passed[fixed] = rest;
    }
    return HiveValues.fromHive(method.invoke(function, passed), result, resultType);
  }

  private static Method choose(UserCall call) {
    List<DataType> types = call.types();
    return Stream.of(call.implementation().getMethods())
        .filter(method -> method.getName().equals("evaluate") && !method.isBridge())
        .filter(
            method ->
                method.isVarArgs()
                    ? types.size() >= method.getParameterCount() - 1
                    : types.size() == method.getParameterCount())
        .filter(method -> cost(method, types) < UNSUITABLE)
        .min(
            Comparator.<Method>comparingLong(method -> cost(method, types))
                .thenComparing(Method::isVarArgs)
                .thenComparing(Method::toString))
        .orElseThrow(
            () ->
                ErrorCode.WRONG_ARGUMENTS.raise(call.name(), "no evaluate method takes " + types));
  }

  private static long cost(Method method, List<DataType> types) {
    return IntStream.range(0, types.size())
        .mapToLong(i -> cost(types.get(i), parameter(method, i)))
        .sum();
  }

  private static int cost(DataType given, Type parameter) {
    if (parameter == Object.class) {
      return 2 * WIDENING.size();
    }
    DataType wanted = Inspectors.type(inspector(parameter));
    if (given.equals(wanted)) {
      return 0;
    }
    return Conversions.isImplicit(given, wanted)
        ? 1 + Math.abs(rank(wanted) - rank(given))
        : UNSUITABLE;
  }

  private static int rank(DataType type) {
    return (int) WIDENING.stream().takeWhile(step -> !step.test(type)).count();
  }

  private static Type parameter(Method method, int argument) {
    int last = method.getParameterCount() - 1;
    return method.isVarArgs() && argument >= last
        ? method.getParameterTypes()[last].getComponentType()
        : method.getGenericParameterTypes()[argument];
  }

  private static ObjectInspector inspector(Type type) {
    return ObjectInspectorFactory.getReflectionObjectInspector(type, ObjectInspectorOptions.JAVA);
  }
}
