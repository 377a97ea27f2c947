package dev.skep.hive.function;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.Argument;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.FunctionState;
import dev.skep.exec.function.ScalarFunction;
import dev.skep.exec.function.Traits;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.HadoopSettings;
import dev.skep.exec.type.DataType;
import dev.skep.hive.value.Inspectors;
import java.io.Serializable;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.mapred.JobConf;

/**
 * A user's class and what it is called with: all that a task needs to set the function up again.
 */
record UserCall(Class<?> implementation, List<Argument> arguments) implements Serializable {
  /** The class's name, which cannot be mistaken for that of a built-in function. */
  String name() {
    return implementation.getName();
  }

  List<DataType> types() {
    return arguments.stream().map(Argument::type).toList();
  }

  ObjectInspector[] inspectors() {
    return arguments.stream().map(Inspectors::of).toArray(ObjectInspector[]::new);
  }

  /** A scalar function that calls the static {@code call(state, Object...)} of {@code host}. */
  ScalarFunction scalar(Class<? extends FunctionState> host, DataType result) {
    UDFType declared = implementation.getAnnotation(UDFType.class);
    boolean deterministic = declared == null || (declared.deterministic() && !declared.stateful());
    return new ScalarFunction(
        name(),
        types(),
        result,
        Traits.assumed(deterministic),
        host,
        "call",
        List.of(host, Object[].class),
        this);
  }

  static UserCall of(CallSite site) {
    return (UserCall) Objects.requireNonNull(((ScalarFunction) site.function()).detail());
  }

  Object instantiate() throws ReflectiveOperationException {
    var constructor = implementation.getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  /** Hands the settings to an instance that asks for them; making a job's context is slow. */
  static void configure(Object instance, Settings settings, Consumer<MapredContext> configure)
      throws NoSuchMethodException {
    if (!instance
        .getClass()
        .getMethod("configure", MapredContext.class)
        .getDeclaringClass()
        .getName()
        .startsWith("org.apache.hadoop.hive.")) {
      configure.accept(
          MapredContext.init(true, new JobConf(HadoopSettings.configuration(settings))));
    }
  }

  /** Runs users' code, and names it in the error if it fails. */
  <T> T guard(Callable<T> work) {
    try {
      return work.call();
    } catch (Exception | LinkageError e) {
      Throwable cause =
          e instanceof InvocationTargetException ? Objects.requireNonNull(e.getCause()) : e;
      throw ErrorCode.USER_CODE_FAILED.raise(name(), cause).causedBy(cause);
    }
  }
}
