package dev.skep.hive.function;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.TableFunction;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.StructType;
import dev.skep.hive.value.HiveValues;
import dev.skep.hive.value.Inspectors;
import dev.skep.hive.value.ReusedWritables;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.jspecify.annotations.Nullable;

/** A user's {@link GenericUDTF}. */
record HostedTableFunction(UserCall call, StructType resultType) implements TableFunction {
  static HostedTableFunction bind(UserCall call)
      throws ReflectiveOperationException, HiveException {
    return new HostedTableFunction(
        call, (StructType) Inspectors.type(initialize((GenericUDTF) call.instantiate(), call)));
  }

  @Override
  public String name() {
    return call.name();
  }

  @Override
  public List<DataType> argumentTypes() {
    return call.types();
  }

  @Override
  public boolean makesRowsAtTheEnd() {
    return true;
  }

  @Override
  public RowGenerator generator(CallSite site) {
    GenericUDTF function = call.guard(() -> (GenericUDTF) call.instantiate());
    ObjectInspector output =
        call.guard(
            () -> {
              UserCall.configure(function, site.settings(), function::configure);
              return initialize(function, call);
            });
    ReusedWritables writables = new ReusedWritables(call.types());
    List<@Nullable Object[]> rows = new ArrayList<>();
    function.setCollector(
        row ->
            rows.add(
                HiveValues.fromHive(row, output, resultType) instanceof List<?> fields
                    ? fields.toArray()
                    : new Object[resultType.fields().size()]));
    return new RowGenerator() {
      @Override
      public Iterator<@Nullable Object[]> generate(@Nullable Object[] arguments) {
        rows.clear();
        return call.guard(
            () -> {
              function.process(writables.fill(arguments));
              return rows.iterator();
            });
      }

      @Override
      public Iterator<@Nullable Object[]> finish() {
        rows.clear();
        return call.guard(
            () -> {
              function.close();
              return rows.iterator();
            });
      }
    };
  }

  private static ObjectInspector initialize(GenericUDTF function, UserCall call)
      throws HiveException {
    List<String> names =
        IntStream.range(0, call.arguments().size()).mapToObj(i -> "_col" + i).toList();
    return function.initialize(
        ObjectInspectorFactory.getStandardStructObjectInspector(names, List.of(call.inspectors())));
  }
}
