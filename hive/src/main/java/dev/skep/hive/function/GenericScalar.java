package dev.skep.hive.function;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.FunctionState;
import dev.skep.exec.function.ScalarFunction;
import dev.skep.exec.type.DataType;
import dev.skep.hive.value.HiveValues;
import dev.skep.hive.value.Inspectors;
import dev.skep.hive.value.ReusedWritables;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredObject;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.jspecify.annotations.Nullable;

/** One call site's instance of a {@link GenericUDF}. */
public final class GenericScalar implements FunctionState {
  private final UserCall call;
  private final GenericUDF function;
  private final ReusedWritables writables;
  private final DeferredObject[] deferred;
  private final ObjectInspector result;
  private final DataType resultType;

  public GenericScalar(CallSite site) {
    call = UserCall.of(site);
    writables = new ReusedWritables(call.types());
    deferred = new DeferredObject[call.arguments().size()];
    Arrays.setAll(deferred, DeferredArgument::new);
    function = call.guard(() -> (GenericUDF) call.instantiate());
    result =
        call.guard(
            () -> {
              UserCall.configure(function, site.settings(), function::configure);
              return function.initialize(call.inspectors());
            });
    resultType = site.function().resultType();
  }

  static ScalarFunction bind(UserCall call) throws ReflectiveOperationException, HiveException {
    return call.scalar(
        GenericScalar.class,
        Inspectors.type(((GenericUDF) call.instantiate()).initialize(call.inspectors())));
  }

  public static @Nullable Object call(GenericScalar state, @Nullable Object... arguments) {
    state.writables.fill(arguments);
    return state.call.guard(
        () ->
            HiveValues.fromHive(
                state.function.evaluate(state.deferred), state.result, state.resultType));
  }

  private final class DeferredArgument implements DeferredObject {
    private final int index;

    DeferredArgument(int index) {
      this.index = index;
    }

    @Override
    public void prepare(int version) {}

    @Override
    public @Nullable Object get() {
      return writables.get(index);
    }
  }
}
