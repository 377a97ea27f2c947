package dev.skep.exec.function.registry;

import dev.skep.exec.function.Argument;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.FunctionState;
import dev.skep.exec.function.ScalarFunction;
import dev.skep.exec.function.Traits;
import dev.skep.exec.function.declare.CanFail;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks the overload of a scalar function that needs the mildest conversions. */
final class Overloads {
  private record Match(Method method, List<DataType> types, int cost) {}

  private Overloads() {}

  static ScalarFunction bind(Method annotated, Signature call) {
    Class<?> owner = annotated.getDeclaringClass();
    List<Method> overloads =
        Arrays.stream(owner.getMethods())
            .filter(method -> method.getName().equals(annotated.getName()))
            .sorted(Comparator.comparing(Method::toString))
            .toList();
    Match best = null;
    for (Method overload : overloads) {
      Match match = match(overload, call.arguments());
      if (match != null && (best == null || match.cost < best.cost)) {
        best = match;
      }
    }
    if (best == null) {
      throw call.refuse(
          "it takes %s, not %s"
              .formatted(
                  overloads.stream().map(Overloads::describe).collect(Collectors.joining(" or ")),
                  parenthesized(call.types().stream())));
    }
    Method method = best.method;
    DataType result = JavaTypes.exact(method.getGenericReturnType(), method);
    Signature bound =
        new Signature(
            call.name(),
            call.arguments(),
            best.types,
            Objects.requireNonNullElse(result, PrimitiveType.VOID),
            call.settings(),
            null);
    Typed rule = method.getAnnotation(Typed.class);
    if (rule != null) {
      bound = (Signature) new Binder(owner, rule.value()).apply(bound);
      if (!bound.arguments().equals(call.arguments())) {
        return bind(annotated, bound);
      }
    } else if (result == null) {
      throw call.refuse("the result type of " + method + " needs a @Typed rule");
    }
    return new ScalarFunction(
        call.name(),
        bound.types(),
        bound.resultType(),
        traits(annotated.getAnnotation(Scalar.class), method),
        owner,
        method.getName(),
        List.of(method.getParameterTypes()),
        bound.detail());
  }

  private static Traits traits(Scalar declared, Method overload) {
    return new Traits(
        declared.deterministic(),
        declared.canFail() || overload.isAnnotationPresent(CanFail.class),
        declared.cost(),
        declared.selectivity(),
        declared.valuesPerResult(),
        declared.intrinsic());
  }

  private static @Nullable Match match(Method method, List<Argument> arguments) {
    List<Parameter> parameters = argumentParameters(method);
    if (method.isVarArgs()
        ? arguments.size() < parameters.size() - 1
        : arguments.size() != parameters.size()) {
      return null;
    }
    List<DataType> types = new ArrayList<>();
    int cost = method.isVarArgs() ? 1 : 0;
    for (Argument argument : arguments) {
      Parameter parameter = parameters.get(Math.min(types.size(), parameters.size() - 1));
      JavaTypes.Fit fit = JavaTypes.fit(argument, parameter);
      if (fit == null) {
        return null;
      }
      types.add(fit.type());
      cost += fit.cost();
    }
    return new Match(method, List.copyOf(types), cost);
  }

  private static List<Parameter> argumentParameters(Method method) {
    return Arrays.stream(method.getParameters())
        .dropWhile(
            p -> p.getType() == CallSite.class || FunctionState.class.isAssignableFrom(p.getType()))
        .toList();
  }

  private static String describe(Method method) {
    return parenthesized(argumentParameters(method).stream().map(JavaTypes::describe));
  }

  private static String parenthesized(Stream<?> parts) {
    return parts.map(String::valueOf).collect(Collectors.joining(", ", "(", ")"));
  }
}
