package dev.skep.compiler.codegen;

import dev.skep.exec.function.Cost;
import dev.skep.exec.function.ScalarFunction;
import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.kernel.Resource;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.expression.Call;
import dev.skep.semantic.expression.Case;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Coalesce;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Generates the code of an expression at the current point of a loop. */
record ExpressionCompiler(Row row) {
  Value compile(Expression expression) {
    if (expression instanceof Column column) {
      return row.column(column);
    } else if (expression instanceof Literal literal) {
      return literal(literal);
    }
    return expression.deterministic()
        ? row.code().remember(expression, () -> compute(expression))
        : compute(expression);
  }

  private Value compute(Expression expression) {
    if (expression instanceof Call call) {
      return call(call);
    } else if (expression instanceof Cast cast) {
      return cast(cast);
    } else if (expression instanceof Case choice) {
      return choose(choice);
    } else if (expression instanceof Coalesce coalesce) {
      return coalesce(coalesce);
    }
    return new ConditionCompiler(row).compile(expression);
  }

  /** By reference, like all that users write; queries that differ in constants share a class. */
  private Value literal(Literal literal) {
    Code code = row.code();
    DataType type = literal.type();
    Object boxed = literal.value();
    if (boxed == null) {
      return Value.nullOf(type);
    } else if (boxed instanceof Boolean flag) {
      return Value.bool(Logic.FALSE, flag.toString());
    }
    String constant = code.resource(Object.class, "literal", new Resource.Constant(boxed));
    List<String> sources = Boxes.unbox(code, type, constant);
    List<Class<?>> partTypes = Value.partTypes(type);
    return new Value(
        type,
        Logic.FALSE,
        IntStream.range(0, sources.size())
            .mapToObj(i -> code.hoist(partTypes.get(i), "literal", sources.get(i)))
            .toList());
  }

  private Value call(Call call) {
    List<Value> arguments = row.evaluateAll(call.arguments());
    FunctionCall invocation =
        new FunctionCall(
            row.code(), call.function(), Literal.constantsAmong(call.arguments()), arguments);
    return oncePerEntry(
        call,
        call.function(),
        () -> new DecimalArithmetic(row.code()).inline(invocation).orElseGet(invocation::generate));
  }

  private Value cast(Cast cast) {
    Value input = compile(cast.input());
    if (input.type() == PrimitiveType.VOID) {
      return Value.nullOf(cast.type());
    }
    return new LosslessCasts(row.code())
        .inline(input, cast.type())
        .orElseGet(() -> checkedCast(cast, input));
  }

  private Value checkedCast(Cast cast, Value input) {
    ScalarFunction function = Conversions.cast(input.type(), cast.type());
    FunctionCall invocation =
        new FunctionCall(
            row.code(), function, Literal.constantsAmong(cast.children()), List.of(input));
    return oncePerEntry(
        cast,
        function,
        () -> new CheckedCasts(invocation).inline().orElseGet(invocation::generate));
  }

  /** A user's function sees every row, since many keep state without declaring it. */
  private Value oncePerEntry(Expression expression, ScalarFunction function, Supplier<Value> call) {
    boolean worthKeeping =
        function.traits().cost() != Cost.LOW
            && expression.type().layout() != Layout.OBJECT
            && function.isBuiltIn()
            && !expression.anyMatch(
                node -> node instanceof Call inner && !inner.function().isBuiltIn());
    return worthKeeping
        ? DictionaryCode.of(row, expression)
            .map(dictionary -> dictionary.call(expression.type(), call))
            .orElseGet(call)
        : call.get();
  }

  /** Flat rather than nested, so that thousands of branches can be cut into methods. */
  private Value choose(Case choice) {
    Code code = row.code();
    Value result = Value.declare(code, choice.type());
    String open = code.declare(boolean.class, "open", Logic.TRUE);
    String guard = Logic.TRUE;
    for (Case.Branch branch : choice.branches()) {
      code.when(
          guard,
          () ->
              code.when(
                  row.test(branch.condition()),
                  () -> {
                    result.assign(code, compile(branch.result()));
                    code.assign(open, Logic.FALSE);
                  }));
      guard = open;
    }
    code.when(open, () -> result.assign(code, compile(choice.otherwise())));
    return result;
  }

  private Value coalesce(Coalesce coalesce) {
    Code code = row.code();
    Value result = Value.declare(code, coalesce.type());
    for (Expression operand : coalesce.operands()) {
      code.when(result.isNull(), () -> result.assign(code, compile(operand)));
    }
    return result;
  }
}
