package dev.skep.compiler.codegen;

import dev.skep.exec.function.NullResult;
import dev.skep.exec.function.ScalarFunction;
import dev.skep.exec.kernel.Resource;
import dev.skep.exec.value.Text;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Generates the call of a function's static method, by the conventions of {@link ScalarFunction}.
 */
record FunctionCall(
    Code code, ScalarFunction function, Map<Integer, Object> constants, List<Value> arguments) {
  Value generate() {
    String isNull = code.declare(boolean.class, "isNull", Value.anyNull(strictArguments()));
    Value result = Value.declare(code, function.resultType(), isNull);
    code.when(result.notNull(), () -> invokeInto(result));
    return result;
  }

  /**
   * Calls the method only where a shorter way does not apply. No argument may accept NULL.
   *
   * @param applies a condition that is safe to evaluate for NULLs too
   * @param shortcut generates the result's parts
   */
  Value unless(String applies, Supplier<List<String>> shortcut) {
    String isNull = Value.anyNull(arguments);
    if (applies.equals(Logic.TRUE)) {
      return new Value(function.resultType(), isNull, shortcut.get());
    }
    Value result =
        Value.declare(code, function.resultType(), code.declare(boolean.class, "isNull", isNull));
    code.when(
        applies,
        () -> result.assignParts(code, shortcut.get()),
        () -> code.when(result.notNull(), () -> invokeInto(result)));
    return result;
  }

  /** Calls the method and sets the result's variables. No strict argument may be NULL. */
  private void invokeInto(Value result) {
    Method method = function.method();
    List<String> passed = new ArrayList<>(states());
    Class<?>[] parameters = method.getParameterTypes();
    int first = passed.size();
    int fixed = parameters.length - first - (method.isVarArgs() ? 1 : 0);
    for (int i = 0; i < fixed; i++) {
      passed.add(argument(i, parameters[first + i]));
    }
    if (method.isVarArgs()) {
      Class<?> element = parameters[parameters.length - 1].getComponentType();
      passed.add(
          Boxes.array(
              code,
              element,
              IntStream.range(fixed, arguments.size())
                  .mapToObj(i -> argument(i, element))
                  .toList()));
    }
    String call =
        code.call(method.getDeclaringClass(), method.getName(), passed.toArray(String[]::new));
    if (function.isUserCode()) {
      call = guarded(method.getReturnType(), call);
    }
    if (method.getReturnType().isPrimitive()) {
      code.assign(result.value(), call);
    } else if (method.getReturnType() == String.class) {
      String string = code.declare(String.class, "string", call);
      Boxes.unboxInto(
          code, result, string + " == null ? null : " + code.call(Text.class, "of", string));
    } else {
      Boxes.unboxInto(code, result, call);
    }
    int nullResult = function.parameterTypes().indexOf(NullResult.class);
    if (nullResult >= 0) {
      code.line(result.isNull() + " |= " + passed.get(nullResult) + ".take();");
    }
  }

  /** A variable with the result of a call that may throw anything, checked exceptions too. */
  private String guarded(Class<?> type, String call) {
    String nothing =
        type == boolean.class
            ? "false"
            : "(" + code.name(type) + ") " + (type.isPrimitive() ? "0" : "null");
    String returned = code.declare(type, "returned", nothing);
    code.line(
        "try { %s = %s; } catch (Exception thrown) { throw %s.failure(thrown); }"
            .formatted(returned, call, code.constant(ScalarFunction.class, function)));
    return returned;
  }

  private List<Value> strictArguments() {
    return IntStream.range(0, arguments.size())
        .filter(i -> !function.acceptsNull(i))
        .mapToObj(arguments::get)
        .toList();
  }

  private List<String> states() {
    if (function.stateCount() == 0) {
      return List.of();
    }
    String states =
        code.resource(Object[].class, "states", new Resource.States(function, constants));
    return IntStream.range(0, function.stateCount())
        .mapToObj(
            i -> {
              Class<?> type = function.parameterTypes().get(i);
              return code.hoist(
                  type, "state", "(" + code.name(type) + ") " + states + "[" + i + "]");
            })
        .toList();
  }

  private String argument(int index, Class<?> parameter) {
    Value value = arguments.get(index);
    String type = code.name(parameter);
    if (parameter.isPrimitive()) {
      return "(" + type + ") " + (parameter == boolean.class ? value.value() : value.word());
    }
    Object constant = constants.get(index);
    if (constant != null) {
      return code.resource(
          parameter,
          "literal",
          new Resource.Constant(parameter == String.class ? constant.toString() : constant));
    }
    String present =
        parameter == String.class ? Boxes.box(code, value) + ".toString()" : Boxes.box(code, value);
    String cast = "(" + type + ") " + present;
    return function.acceptsNull(index)
        ? "(" + value.isNull() + " ? (" + type + ") null : " + cast + ")"
        : cast;
  }
}
