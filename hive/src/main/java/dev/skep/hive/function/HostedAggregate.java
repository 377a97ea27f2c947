package dev.skep.hive.function;

import dev.skep.exec.function.Accumulator;
import dev.skep.exec.function.AggregateFunction;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.type.DataType;
import dev.skep.hive.value.HiveValues;
import dev.skep.hive.value.Inspectors;
import dev.skep.hive.value.ReusedWritables;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.exec.UDAF;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.AbstractAggregationBuffer;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.AggregationBuffer;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.Mode;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver2;
import org.apache.hadoop.hive.ql.udf.generic.SimpleGenericUDAFParameterInfo;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * A user's UDAF. Hive fixes an evaluator's mode when it starts, while an {@link Accumulator} learns
 * only from its calls what is wanted. So rows go through PARTIAL1, partial states through PARTIAL2,
 * and a result is always made from a partial state by FINAL.
 */
@SuppressWarnings("deprecation") // Users' jars are full of the older kinds.
record HostedAggregate(UserCall call, DataType partialType, DataType resultType)
    implements AggregateFunction {
  /** A guess, for buffers that do not tell their size. */
  private static final int BUFFER_BYTES = 256;

  private record Stage(GenericUDAFEvaluator evaluator, ObjectInspector output) {}

  static HostedAggregate bind(UserCall call) throws ReflectiveOperationException, HiveException {
    DataType partial = Inspectors.type(evaluator(call).init(Mode.PARTIAL1, call.inspectors()));
    return new HostedAggregate(
        call,
        partial,
        Inspectors.type(
            evaluator(call)
                .init(Mode.FINAL, new ObjectInspector[] {Inspectors.writable(partial)})));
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
  public Supplier<Accumulator> accumulators(CallSite site) {
    Stage adding = stage(Mode.PARTIAL1, site);
    Stage merging = stage(Mode.PARTIAL2, site);
    Stage finishing = stage(Mode.FINAL, site);
    ReusedWritables writables = new ReusedWritables(call.types());
    return () ->
        new Accumulator() {
          private Stage stage = adding;
          private @Nullable AggregationBuffer buffer;
          private long addedBytes;

          @Override
          public void add(@Nullable Object[] arguments) {
            feed(adding, writables.fill(arguments));
          }

          @Override
          public void merge(@Nullable Object partial) {
            feed(merging, new Object[] {HiveValues.toWritable(partial, partialType)});
          }

          @Override
          public @Nullable Object partial() {
            return call.guard(
                () ->
                    HiveValues.fromHive(
                        stage.evaluator().terminatePartial(buffer()), stage.output(), partialType));
          }

          @Override
          public @Nullable Object result() {
            Object partial = HiveValues.toWritable(partial(), partialType);
            return call.guard(
                () -> {
                  AggregationBuffer last = finishing.evaluator().getNewAggregationBuffer();
                  finishing.evaluator().merge(last, partial);
                  return HiveValues.fromHive(
                      finishing.evaluator().terminate(last), finishing.output(), resultType);
                });
          }

          @Override
          public long sizeInBytes() {
            return BUFFER_BYTES + addedBytes;
          }

          private void feed(Stage chosen, @Nullable Object[] values) {
            stage = chosen;
            addedBytes =
                call.guard(
                    () -> {
                      chosen.evaluator().aggregate(buffer(), values);
                      return buffer instanceof AbstractAggregationBuffer sized
                          ? Math.max(0, sized.estimate())
                          : 0;
                    });
          }

          private AggregationBuffer buffer() throws HiveException {
            if (buffer == null) {
              buffer = stage.evaluator().getNewAggregationBuffer();
            }
            return buffer;
          }
        };
  }

  private Stage stage(Mode mode, CallSite site) {
    return call.guard(
        () -> {
          GenericUDAFEvaluator evaluator = evaluator(call);
          UserCall.configure(evaluator, site.settings(), evaluator::configure);
          return new Stage(
              evaluator,
              evaluator.init(
                  mode,
                  mode == Mode.PARTIAL1
                      ? call.inspectors()
                      : new ObjectInspector[] {Inspectors.writable(partialType)}));
        });
  }

  private static GenericUDAFEvaluator evaluator(UserCall call)
      throws ReflectiveOperationException, HiveException {
    Object instance = call.instantiate();
    GenericUDAFResolver resolver =
        instance instanceof UDAF old ? new GenericUDAFBridge(old) : (GenericUDAFResolver) instance;
    return resolver instanceof GenericUDAFResolver2 newer
        ? newer.getEvaluator(
            new SimpleGenericUDAFParameterInfo(call.inspectors(), false, false, false))
        : resolver.getEvaluator(
            call.types().stream().map(Inspectors::typeInfo).toArray(TypeInfo[]::new));
  }
}
