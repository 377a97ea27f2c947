package dev.skep.exec.function.registry;

import dev.skep.exec.function.Accumulator;
import dev.skep.exec.function.AggregateFunction;
import dev.skep.exec.function.Argument;
import dev.skep.exec.function.BoundFunction;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.Combiner;
import dev.skep.exec.function.FunctionDefinition;
import dev.skep.exec.function.FunctionKind;
import dev.skep.exec.function.TableFunction;
import dev.skep.exec.function.declare.Aggregating;
import dev.skep.exec.function.declare.Aggregation;
import dev.skep.exec.function.declare.Generation;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.TableGenerating;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.StructType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** A function that an annotated method declares. */
record DeclaredFunction(
    FunctionKind kind, List<String> names, String doc, String example, Method method)
    implements FunctionDefinition {

  static List<FunctionDefinition> allIn(Class<?> owner) {
    List<FunctionDefinition> functions = new ArrayList<>();
    for (Method method : owner.getMethods()) {
      Scalar scalar = method.getAnnotation(Scalar.class);
      Aggregating aggregate = method.getAnnotation(Aggregating.class);
      TableGenerating table = method.getAnnotation(TableGenerating.class);
      if (scalar != null) {
        functions.add(
            of(FunctionKind.SCALAR, scalar.name(), scalar.doc(), scalar.example(), method));
      } else if (aggregate != null) {
        functions.add(
            of(
                FunctionKind.AGGREGATE,
                aggregate.name(),
                aggregate.doc(),
                aggregate.example(),
                method));
      } else if (table != null) {
        functions.add(of(FunctionKind.TABLE, table.name(), table.doc(), table.example(), method));
      }
    }
    functions.sort(Comparator.comparing(FunctionDefinition::name));
    return functions;
  }

  private static FunctionDefinition of(
      FunctionKind kind, String[] names, String doc, String example, Method method) {
    return new DeclaredFunction(kind, List.of(names), doc, example, method);
  }

  @Override
  public String name() {
    return names.get(0);
  }

  @Override
  public List<String> synonyms() {
    return names.subList(1, names.size());
  }

  @Override
  public BoundFunction bind(List<Argument> arguments, Settings settings) {
    Signature call = Signature.of(name(), List.copyOf(arguments), settings);
    if (kind == FunctionKind.SCALAR) {
      return Overloads.bind(method, call);
    }
    Binder binder = new Binder(method.getDeclaringClass(), method.getName());
    if (kind == FunctionKind.AGGREGATE) {
      Aggregation aggregation = (Aggregation) binder.apply(call);
      Signature bound = aggregation.signature();
      return new BoundAggregate(
          name(),
          bound.types(),
          bound.resultType(),
          aggregation.partialType(),
          method.getAnnotation(Aggregating.class).combiner(),
          binder,
          call.arguments());
    }
    Signature bound = ((Generation) binder.apply(call)).signature();
    return new BoundTable(
        name(), bound.types(), (StructType) bound.resultType(), binder, call.arguments());
  }

  /** Binds again in each task, since the method's lambdas can be neither compared nor shipped. */
  private record BoundAggregate(
      String name,
      List<DataType> argumentTypes,
      DataType resultType,
      DataType partialType,
      Combiner combiner,
      Binder binder,
      List<Argument> arguments)
      implements AggregateFunction {
    @Override
    public Supplier<Accumulator> accumulators(CallSite site) {
      Aggregation bound =
          (Aggregation) binder.apply(Signature.of(name, arguments, site.settings()));
      return () -> bound.accumulators().apply(site);
    }
  }

  private record BoundTable(
      String name,
      List<DataType> argumentTypes,
      StructType resultType,
      Binder binder,
      List<Argument> arguments)
      implements TableFunction {
    @Override
    public RowGenerator generator(CallSite site) {
      Generation bound = (Generation) binder.apply(Signature.of(name, arguments, site.settings()));
      return bound.generator().apply(site);
    }
  }
}
